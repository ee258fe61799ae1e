//! The report of `run`.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::tournament::{Performance, Results, StrategyResult};

use crate::comparison::league;
use crate::parts::{Breakdown, DOTS, by_seat_and_colour, length_chart, length_table, note_cheat};
use crate::words::{self, counted};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table, beliefs, leaders};

const PLACES: [&str; 5] = ["1st", "2nd", "3rd", "4th", "5th"];

/// The report of `run`.
pub fn report(results: &Results) -> Report {
    let series = results.series.map(|games| format!(" in series of {games}")).unwrap_or_default();
    let mut report = Report::new(format!(
        "{}{series} at {} players, seed {}",
        counted(results.games, "game"),
        results.players,
        results.seed
    ));
    describe(&mut report, results);

    let mut ranking: Vec<&StrategyResult> = results.strategies.iter().collect();
    let merit =
        |strategy: &StrategyResult| (strategy.performance.seats_played > 0).then_some(strategy.performance.points.mean);
    ranking.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
    leaders::add(&mut report, results);
    let strategies: Vec<_> =
        ranking.iter().map(|strategy| (strategy.identity.marked_name(), &strategy.performance)).collect();
    report.chart(intervals("Points a game", Format::Decimal, &strategies, results.par.points, |scores| scores.points));
    report.chart(intervals("Win rate", Format::Percent, &strategies, results.par.win_rate, |scores| scores.win_rate));
    report.table(strategy_table(results, &ranking));
    report.table(places(results, &strategies));
    league::add(&mut report, results);

    let seats = results.seats.iter().map(|seat| (seat.seat, &seat.performance));
    let colours = results.colours.iter().map(|colour| (colour.colour, &colour.performance));
    for Breakdown { key, title, rows } in &by_seat_and_colour(seats, colours) {
        report.chart(intervals(&format!("Win rate by {key}"), Format::Percent, rows, results.par.win_rate, |scores| {
            scores.win_rate
        }));
        report.table(scores(results, key, format!("{key}s"), title, rows));
    }
    beliefs::add(&mut report, &ranking);
    lengths(&mut report, results);
    report.note("± is a 95% interval, with the deal as its unit. Par is the score of equal players.");
    report
}

fn describe(report: &mut Report, results: &Results) {
    report.note(words::rules(&results.rules));
    if let Some(rounding) = words::rounding(results.games_asked, results.games, results.games / results.deals.max(1)) {
        report.note(rounding);
    }
    if results.deals < results.line_ups {
        let played = words::grouped(results.deals);
        let all = words::grouped(results.line_ups);
        let advice = leaders::for_more_games(results);
        report.note(format!("Only {played} of the {all} line-ups have played. {advice} so that all do."));
    }
    for strategy in &results.strategies {
        note_cheat(report, &strategy.identity);
        if strategy.faults > 0 {
            report.note(format!(
                "{} forfeited {} by faults.",
                strategy.identity.name,
                counted(strategy.faults, "game")
            ));
        }
    }
}

fn intervals(
    title: &str,
    format: Format,
    rows: &[(String, &Performance)],
    par: f64,
    measure: fn(&Performance) -> Estimate,
) -> Chart {
    let rows = rows
        .iter()
        .map(|(name, scores)| (name.clone(), vec![(scores.seats_played > 0).then(|| measure(scores))]))
        .collect();
    Chart {
        title: title.to_owned(),
        caption: DOTS.to_owned(),
        format,
        figure: Figure::Intervals { series: Vec::new(), rows, reference: Some(("par".to_owned(), par)) },
    }
}

fn place_columns(players: usize) -> impl Iterator<Item = Column> {
    (0..players).map(|place| Column::estimates(format!("place_{}", place + 1), PLACES[place], Format::Percent))
}

/// Nothing is shown for what never played.
fn observed(scores: &Performance, estimates: impl IntoIterator<Item = Estimate>) -> impl Iterator<Item = Cell> {
    estimates.into_iter().map(|estimate| (scores.seats_played > 0).then_some(estimate).into())
}

fn scores(results: &Results, key: &str, name: String, title: &str, rows: &[(String, &Performance)]) -> Table {
    let mut columns = vec![
        Column::new(key, key, Format::Text),
        Column::new("seats_played", "", Format::Count).csv_only(),
        Column::estimates("win_rate", "win rate", Format::Percent),
        Column::estimates("points", "points", Format::Decimal),
    ];
    let mut par = vec!["par".into(), Cell::Empty, results.par.win_rate.into(), results.par.points.into()];
    if let Some(points) = results.par.series_points {
        columns.push(Column::estimates("series_win_rate", "series won", Format::Percent));
        columns.push(Column::estimates("series_points", "series points", Format::Decimal));
        par.extend([results.par.win_rate.into(), points.into()]);
    }
    columns.extend(place_columns(results.players).map(Column::csv_only));
    let row = |(name, scores): &(String, &Performance)| {
        let estimates = [Some(scores.win_rate), Some(scores.points), scores.series_win_rate, scores.series_points];
        let estimates = observed(scores, estimates.into_iter().flatten().chain(scores.places.iter().copied()));
        [name.as_str().into(), scores.seats_played.into()].into_iter().chain(estimates).collect()
    };
    Table { rows: rows.iter().map(row).collect(), footer: vec![par], ..Table::new(name, title, columns) }
}

fn strategy_table(results: &Results, ranking: &[&StrategyResult]) -> Table {
    let rows: Vec<_> = ranking.iter().map(|strategy| (strategy.identity.name.clone(), &strategy.performance)).collect();
    let mut table = scores(results, "strategy", "strategies".to_owned(), "Strategies, best first", &rows);
    let any_cheat = ranking.iter().any(|strategy| strategy.identity.cheat);
    let cheat = Column::new("cheat", "cheat", Format::Text);
    table.columns.extend([
        Column::new("faults", "", Format::Count).csv_only(),
        if any_cheat { cheat } else { cheat.csv_only() },
    ]);
    for (row, strategy) in table.rows.iter_mut().zip(ranking) {
        row.extend([strategy.faults.into(), if strategy.identity.cheat { "yes" } else { "no" }.into()]);
    }
    table
}

fn places(results: &Results, strategies: &[(String, &Performance)]) -> Table {
    let columns =
        std::iter::once(Column::new("strategy", "strategy", Format::Text)).chain(place_columns(results.players));
    let row = |(name, scores): &(String, &Performance)| {
        std::iter::once(name.as_str().into()).chain(observed(scores, scores.places.iter().copied())).collect()
    };
    Table { rows: strategies.iter().map(row).collect(), ..Table::new("places", "Places taken", columns.collect()) }
}

fn lengths(report: &mut Report, results: &Results) {
    if results.games == 0 {
        return;
    }
    let turns = Format::Decimal.estimate(results.turns);
    report.note(format!("A game took {turns} turns, and {} stalled.", counted(results.stalled, "game")));
    report.chart(length_chart(vec![("games".to_owned(), results.lengths.clone())]));
    report.table(length_table(&results.lengths));
}
