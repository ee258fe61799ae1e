//! What the checks found.

use std::time::Duration;

use serde::Serialize;

/// How one check came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// Nothing was wrong.
    Ok,
    /// It breaks the protocol under the rules that were asked for.
    Fault,
    /// It is worth mending, but the bot can play.
    Warning,
    /// It was not tried, since the bot does not answer.
    Skipped,
}

/// What went wrong in a check.
#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    /// What the bot did, and the remedy.
    pub cause: String,
    /// The messages that show it.
    pub evidence: Option<String>,
}

/// One thing that the bot was tried on.
#[derive(Clone, Debug, Serialize)]
pub struct Check {
    /// Such as `a pass in the history`.
    pub name: String,
    /// How it came out.
    pub result: Grade,
    /// The legal moves that the bot made in it.
    pub moves: u64,
    /// The first thing that went wrong, if anything did.
    pub problem: Option<Problem>,
}

/// What `check-bot` found.
#[derive(Clone, Debug, Default)]
pub struct CheckResults {
    /// The checks, in the order in which they were made.
    pub checks: Vec<Check>,
    /// The ordinary games that the bot played to their end.
    pub games: u64,
    /// Whether the same seeds gave the same moves, if that was tried.
    pub repeats: Option<bool>,
    /// The time of each move at the main table.
    pub times: Vec<Duration>,
    /// How long an outside bot took to answer `hello`.
    pub start_up: Option<Duration>,
}

/// How long a bot takes.
#[derive(Serialize)]
pub struct TimesInSeconds {
    /// The median time of a move.
    pub median: f64,
    /// The mean time of a move.
    pub mean: f64,
    /// The longest time of a move.
    pub slowest: f64,
    /// The time that an outside bot took to start.
    pub start_up: Option<f64>,
}

impl CheckResults {
    /// The number of checks that came out so.
    pub fn count(&self, grade: Grade) -> u64 {
        self.checks.iter().filter(|check| check.result == grade).count() as u64
    }

    /// Whether no check found a fault. Warnings do not count.
    pub fn passed(&self) -> bool {
        self.count(Grade::Fault) == 0
    }

    /// A summary of the times, unless the bot made no move.
    pub fn times_in_seconds(&self) -> Option<TimesInSeconds> {
        let mut times: Vec<f64> = self.times.iter().map(Duration::as_secs_f64).collect();
        times.sort_by(f64::total_cmp);
        Some(TimesInSeconds {
            slowest: *times.last()?,
            median: times[times.len() / 2],
            mean: times.iter().sum::<f64>() / times.len() as f64,
            start_up: self.start_up.map(|time| time.as_secs_f64()),
        })
    }
}
