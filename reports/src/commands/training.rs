//! The report of `train`.

use shell_sprint_sim::training::{CurvePoint, TrainingResults};

use crate::parts::note_cheat;
use crate::words::{self, counted};
use crate::{Column, Format, Report, Table, row};

const BAR_WIDTH: f64 = 24.0;

/// The learning curve, and what it comes to. `usage` says how to play with the weights.
pub fn report(results: &TrainingResults, usage: &str) -> Report {
    let opponents =
        results.against.as_ref().map_or("by self-play".into(), |bot| format!("against {}", bot.marked_name()));
    let TrainingResults { players, seed, games, curve, among, .. } = results;
    let mut report =
        Report::new(format!("Trained {opponents} for {} at {players} players, seed {seed}", counted(*games, "game")));
    report.note(words::rules(&results.rules));
    results.against.iter().for_each(|bot| note_cheat(&mut report, bot));
    if let [first, .., last] = &curve[..] {
        report.answer(answer(results, first, last));
    }
    if let Some(games) = results.kept_after_games {
        report.answer(kept(games));
    }
    let columns = [
        Column::new("games", "after games", Format::Count),
        Column::mean("points"),
        Column::rate("win_rate"),
        Column::csv("measured_games"),
        Column::new("curve", "", Format::Text),
    ];
    let means = || curve.iter().map(|point| point.points.mean);
    // A margin at each end keeps noise from looking like learning.
    let margin = curve.iter().map(|point| point.points.margin()).fold(f64::EPSILON, f64::max);
    let least = means().fold(f64::INFINITY, f64::min) - 2.0 * margin;
    let span = means().fold(least, f64::max) + 2.0 * margin - least;
    let row = |point: &CurvePoint| {
        let bar = "#".repeat(((point.points.mean - least) / span * BAR_WIDTH).ceil() as usize);
        row![point.games, point.points, point.win_rate, point.measured_games, bar]
    };
    let table = Table::new("curve", format!("The learning curve: one seat among {among}"), columns);
    let footer = vec![row!["par", results.par.points, results.par.win_rate]];
    report.table(Table { footer, ..table.with_rows(curve.iter().map(row)) });
    report.note("± is a 95% interval, on deals that it has not learned from.");
    report.note(usage);
    report
}

fn answer(results: &TrainingResults, first: &CurvePoint, last: &CurvePoint) -> String {
    let TrainingResults { among, par, .. } = results;
    let [before, now] = [first, last].map(|point| Format::Decimal.estimate(point.points));
    let score =
        format!("Among {among} it scores {now} points a game, where par is {:.2}. It began at {before}.", par.points);
    let gain = last.points.low - par.points;
    match results.against {
        Some(_) if last.points.low > par.points => {
            format!("{score} So {among} can be exploited for at least {gain:.3} points a game.")
        }
        Some(_) => format!("{score} It found no way to exploit {among}, though a longer training might."),
        None => score,
    }
}

/// Says which earlier network the file holds.
fn kept(games: u64) -> String {
    match games {
        0 => "No later network was shown to be stronger, so the file plays as the starting weights do.".into(),
        _ => format!(
            "The file plays as the network did after {}. No later one was shown to beat the starting weights.",
            counted(games, "game")
        ),
    }
}
