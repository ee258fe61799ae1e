//! Outside bots' move times, which differ from run to run, and so stand under `run` in the JSON.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use shell_sprint_bots::exec::{Activity, MoveTimes};
use shell_sprint_reports::{terminal, words};

/// Each bot's move times.
pub fn of(activities: &BTreeMap<String, Activity>) -> BTreeMap<String, MoveTimes> {
    activities.iter().map(|(name, activity)| (name.clone(), activity.times.clone())).collect()
}

/// Adds them in seconds, if any outside bot has made a move.
pub fn add_to(results: &mut Value, bots: &BTreeMap<String, MoveTimes>) {
    let row = |(name, times): (&String, &MoveTimes)| {
        let [median, p99, longest] =
            [times.quantile(0.5), times.quantile(0.99), times.longest()].map(|it| it.as_secs_f64());
        json!({ "name": name, "moves": times.moves(), "median": median, "p99": p99, "longest": longest })
    };
    let rows: Vec<Value> = timed(bots).map(row).collect();
    if !rows.is_empty() {
        results["run"]["move_times"] = rows.into();
    }
}

/// A line for each bot that made a move, to follow a report in the terminal.
pub fn as_text(bots: &BTreeMap<String, MoveTimes>) -> String {
    let line =
        |(name, times): (&String, &MoveTimes)| terminal::wrapped(&format!("{name}: {}", words::move_times(times)), 2);
    let lines: String = timed(bots).map(line).collect();
    if lines.is_empty() { lines } else { format!("\nMove times\n{lines}") }
}

fn timed(bots: &BTreeMap<String, MoveTimes>) -> impl Iterator<Item = (&String, &MoveTimes)> {
    bots.iter().filter(|(_, times)| times.moves() > 0)
}
