//! The report of `run`.

mod beliefs;
mod head_to_head;
mod leaders;

use shell_sprint_sim::Estimate;
use shell_sprint_sim::tournament::{Performance, StrategyResult, TournamentResults};

use crate::parts::{
    Breakdown, DOTS, by_seat_and_colour, length_chart, length_table, note_cheat, note_forfeits, note_rounding,
};
use crate::words::{self, PLACES, counted};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table, row};

/// The name and the scores of each strategy, seat or colour.
type Rows<'a> = [(String, &'a Performance)];

/// The report of `run`.
pub fn report(results: &TournamentResults) -> Report {
    let (games, series) = (counted(results.games, "game"), words::in_series(results.series));
    let mut report = Report::new(format!("{games}{series} at {} players, seed {}", results.players, results.seed));
    describe(&mut report, results);

    let mut ranking: Vec<&StrategyResult> = results.strategies.iter().collect();
    let merit =
        |strategy: &StrategyResult| (strategy.performance.seats_played > 0).then_some(strategy.performance.points.mean);
    ranking.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
    leaders::add(&mut report, results);
    let strategies: Vec<_> =
        ranking.iter().map(|strategy| (strategy.identity.marked_name(), &strategy.performance)).collect();
    let win_rates =
        |title: &str, rows: &Rows| intervals(title, Format::Percent, rows, results.par.win_rate, |it| it.win_rate);
    report.chart(intervals("Points a game", Format::Decimal, &strategies, results.par.points, |it| it.points));
    report.chart(win_rates("Win rate", &strategies));
    report.table(strategy_table(results, &ranking));
    report.table(places(results, &strategies));
    head_to_head::add(&mut report, results);

    let seats = results.seats.iter().map(|seat| (seat.seat, &seat.performance));
    let colours = results.colours.iter().map(|colour| (colour.colour, &colour.performance));
    for Breakdown { key, title, rows } in &by_seat_and_colour(seats, colours) {
        report.chart(win_rates(&format!("Win rate by {key}"), rows));
        report.table(scores(results, key, format!("{key}s"), title, rows));
    }
    beliefs::add(&mut report, &ranking);
    lengths(&mut report, results);
    report.note("± is a 95% interval, with the deal as its unit. Par is the score of equal players.");
    report
}

fn describe(report: &mut Report, results: &TournamentResults) {
    report.note(words::rules(&results.rules));
    note_rounding(report, results.games_asked, results.games, results.games / results.deals.max(1));
    if results.deals < results.line_ups {
        let played = words::grouped(results.deals);
        let all = words::grouped(results.line_ups);
        let advice = leaders::for_more_games(results);
        report.note(format!("Only {played} of the {all} line-ups have played. {advice} so that all do."));
    }
    for strategy in &results.strategies {
        note_cheat(report, &strategy.identity);
        note_forfeits(report, &strategy.identity.name, strategy.faults, "");
    }
}

fn intervals(title: &str, format: Format, rows: &Rows, par: f64, measure: fn(&Performance) -> Estimate) -> Chart {
    let rows = rows.iter().map(|(name, scores)| (name.clone(), (scores.seats_played > 0).then(|| measure(scores))));
    Chart::new(title, DOTS, format, Figure::intervals(rows, Some(("par", par))))
}

fn place_columns(players: usize) -> impl Iterator<Item = Column> {
    (0..players).map(|place| Column::estimates(format!("place_{}", place + 1), PLACES[place], Format::Percent))
}

/// Nothing is shown for what never played.
fn observed(scores: &Performance, estimates: impl IntoIterator<Item = Estimate>) -> impl Iterator<Item = Cell> {
    estimates.into_iter().map(|estimate| (scores.seats_played > 0).then_some(estimate).into())
}

fn scores(results: &TournamentResults, key: &str, name: String, title: &str, rows: &Rows) -> Table {
    let mut columns =
        vec![Column::text(key), Column::csv("seats_played"), Column::rate("win_rate"), Column::mean("points")];
    let mut par = row!["par", Cell::Empty, results.par.win_rate, results.par.points];
    if let Some(points) = results.par.series_points {
        columns.push(Column::estimates("series_win_rate", "series won", Format::Percent));
        columns.push(Column::mean("series_points"));
        par.extend(row![results.par.win_rate, points]);
    }
    columns.extend(place_columns(results.players).map(Column::csv_only));
    let row = |(name, scores): &(String, &Performance)| {
        let estimates = [Some(scores.win_rate), Some(scores.points), scores.series_win_rate, scores.series_points];
        row![name, scores.seats_played; observed(scores, estimates.into_iter().flatten().chain(scores.places.clone()))]
    };
    Table { rows: rows.iter().map(row).collect(), footer: vec![par], ..Table::new(name, title, columns) }
}

fn strategy_table(results: &TournamentResults, ranking: &[&StrategyResult]) -> Table {
    let rows: Vec<_> = ranking.iter().map(|strategy| (strategy.identity.name.clone(), &strategy.performance)).collect();
    let mut table = scores(results, "strategy", "strategies".to_owned(), "Strategies, best first", &rows);
    let any_cheat = ranking.iter().any(|strategy| strategy.identity.cheat);
    table.columns.extend([Column::csv("faults"), if any_cheat { Column::text("cheat") } else { Column::csv("cheat") }]);
    for (row, strategy) in table.rows.iter_mut().zip(ranking) {
        row.extend(row![strategy.faults, if strategy.identity.cheat { "yes" } else { "no" }]);
    }
    table
}

fn places(results: &TournamentResults, strategies: &Rows) -> Table {
    let rows = strategies.iter().map(|(name, scores)| row![name; observed(scores, scores.places.clone())]);
    let table = Table::new("places", "Places taken", [Column::text("strategy")]);
    table.with_columns(place_columns(results.players)).with_rows(rows)
}

fn lengths(report: &mut Report, results: &TournamentResults) {
    if results.games == 0 {
        return;
    }
    let turns = Format::Decimal.estimate(results.turns);
    report.note(format!("A game took {turns} turns, and {} stalled.", counted(results.stalled, "game")));
    report.chart(length_chart([("games".into(), results.lengths.clone())]));
    report.table(length_table(&results.lengths));
}
