//! How fast games are played, against the baseline or against another run.

use serde_json::Value;

use crate::rows::{Measure, NONE, ROWS, Row, Run};
use crate::timing::{self, Ratio, Timing};
use crate::{Filter, interfaces};

pub fn print(is_wanted: Filter) {
    timing::print_heading(&["Run", "Speed", "Ratio", "Range", "Pairs", "Target"]);
    ROWS.iter().filter(|row| is_wanted(row.0)).for_each(print_row);
}

fn print_row(&(name, run, against, measure, target): &Row) {
    let moves_a_second = |it: &Timing| it.games_a_second() * it.results["mean_turns"].as_f64().unwrap_or(f64::NAN);
    let ratio = Ratio::of(|| {
        let (theirs, ours) = (time(against), time(run));
        let ratio = match measure {
            Measure::Games => ours.games_a_second() / theirs.games_a_second(),
            Measure::Moves => moves_a_second(&ours) / moves_a_second(&theirs),
            Measure::Cost => theirs.games_a_second() / ours.games_a_second(),
            Measure::WholeCost => theirs.games_a_second() * ours.seconds,
        };
        (ratio, ours)
    });
    let bound = if matches!(measure, Measure::Cost | Measure::WholeCost) { "at most " } else { "" };
    let speed = match measure {
        Measure::WholeCost => format!("{:.3} s{}", ratio.found.seconds, margins(&ratio.found.results)),
        _ => format!("{:.0} games a second", ratio.found.games_a_second()),
    };
    let target = if target == NONE { String::new() } else { format!("{bound}{target}") };
    println!("| {name} | {speed} | {ratio} | {target} |");
}

fn time(run: Run) -> Timing {
    timing::run(match run {
        Run::Product(line) => interfaces::command_line(line),
        Run::PlugIn(line) => interfaces::with_plug_ins(line),
        Run::Baseline(arguments) => interfaces::baseline(arguments),
        Run::Slowest(runs) => {
            let timings = runs.iter().map(|&run| time(run));
            return timings.min_by(|a, b| a.games_a_second().total_cmp(&b.games_a_second())).expect("there are runs");
        }
    })
}

/// How precise a study is, if these are the results of one.
fn margins(results: &Value) -> String {
    let study = results["variants"].get(0).unwrap_or(results);
    let widest = |rows: &str, figure: &str| {
        let margin = |row: &Value| Some((row[figure]["high"].as_f64()? - row[figure]["low"].as_f64()?) / 2.0);
        study[rows].as_array()?.iter().filter_map(margin).reduce(f64::max)
    };
    let text = |(seats, cards): (f64, f64)| {
        format!(", seats to ±{:.2} percentage points, cards to ±{cards:.3}", 100.0 * seats)
    };
    widest("seats", "win_rate").zip(widest("cards", "value")).map(text).unwrap_or_default()
}
