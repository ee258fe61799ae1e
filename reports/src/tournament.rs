//! The report of `run`.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::tournament::{Performance, Results, StrategyResult};

use crate::comparison::league;
use crate::parts::{Breakdown, DOTS, by_seat_and_colour, length_chart, length_table, note_cheat};
use crate::words::{self, counted};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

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
    if let [best, _, ..] = ranking[..]
        && best.performance.seats_played > 0
    {
        let points = Format::Decimal.estimate(best.performance.points);
        report.answer(format!(
            "{} scored the most: {points} points a game, where par is {:.2}.",
            best.identity.marked_name(),
            results.par.points
        ));
    }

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
    inference(&mut report, &ranking);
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
        report.note(format!("Only {played} of the {all} line-ups have played. Raise --games so that all do."));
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

fn inference(report: &mut Report, ranking: &[&StrategyResult]) {
    let whose = || vec![Column::new("strategy", "strategy", Format::Text), Column::new("stage", "stage", Format::Text)];
    let mut stages =
        Table::new("inference", "Reading the opponents' roles (a blind guess names 25%, at a loss of 1.39)", whose());
    stages.columns.extend([
        Column::new("readings", "", Format::Count).csv_only(),
        Column::estimates("accuracy", "role named", Format::Percent),
        Column::estimates("log_loss", "log loss", Format::Decimal),
        Column::estimates("true_at_80", "80% claims true", Format::Percent),
    ]);
    let mut calibration = Table { title: None, ..Table::new("calibration", "", whose()) };
    calibration.columns.extend([
        Column::new("about", "about", Format::Percent),
        Column::new("claims", "claims", Format::Count),
        Column::new("mean_claimed", "claimed", Format::Percent),
        Column::estimates("came_true", "came true", Format::Percent),
    ]);
    for (strategy, stage) in
        ranking.iter().flat_map(|strategy| strategy.inference.iter().map(move |stage| (strategy, stage)))
    {
        let row = |cells: [Cell; 4]| {
            [strategy.identity.name.as_str().into(), stage.stage.into()].into_iter().chain(cells).collect()
        };
        let at_80 = stage.calibration.iter().find(|bin| bin.about == 0.8).map(|bin| bin.came_true);
        stages.rows.push(row([stage.readings.into(), stage.accuracy.into(), stage.log_loss.into(), at_80.into()]));
        for bin in &stage.calibration {
            calibration.rows.push(row([
                bin.about.into(),
                bin.claims.into(),
                bin.mean_claimed.into(),
                bin.came_true.into(),
            ]));
        }
    }
    if !stages.rows.is_empty() {
        report.table(stages);
        report.table(calibration);
    }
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
