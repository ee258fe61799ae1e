//! What the checks found, and how it is shown.

use std::time::Duration;

use serde::Serialize;
use shell_sprint_engine::Rules;
use shell_sprint_reports::game::quoted;
use shell_sprint_reports::terminal::wrapped;
use shell_sprint_reports::words::{self, counted};
use shell_sprint_reports::{Column, Format, Report, Table};

/// One mistake often fails many checks, so only the first few are shown with their messages.
const SHOWN_IN_FULL: usize = 3;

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
    /// With the remedy.
    pub cause: String,
    /// The messages that show it.
    pub evidence: Option<String>,
}

impl Problem {
    pub(super) fn new(cause: &str) -> Self {
        Self { cause: cause.to_owned(), evidence: None }
    }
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

/// What [`CheckBot`](super::CheckBot) found.
#[derive(Clone, Debug, Default)]
pub struct CheckResults {
    /// In the order in which they were made.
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

/// In seconds.
#[derive(Serialize)]
pub(super) struct Thinking {
    median: f64,
    mean: f64,
    slowest: f64,
    start_up: Option<f64>,
}

impl CheckResults {
    fn count(&self, grade: Grade) -> u64 {
        self.checks.iter().filter(|check| check.result == grade).count() as u64
    }

    /// Whether no check found a fault. Warnings do not count.
    pub fn passed(&self) -> bool {
        self.count(Grade::Fault) == 0
    }

    pub(super) fn thinking(&self) -> Option<Thinking> {
        let mut times: Vec<f64> = self.times.iter().map(Duration::as_secs_f64).collect();
        times.sort_by(f64::total_cmp);
        Some(Thinking {
            slowest: *times.last()?,
            median: times[times.len() / 2],
            mean: times.iter().sum::<f64>() / times.len() as f64,
            start_up: self.start_up.map(|time| time.as_secs_f64()),
        })
    }

    pub(super) fn report(&self, bot: &str, rules: &Rules, players: usize, seed: u64) -> Report {
        let mut report = Report::new(format!("Checking {bot} at {players} players, seed {seed}"));
        report.note(words::rules(rules));
        let moves = counted(self.checks.iter().map(|check| check.moves).sum(), "move");
        let verdict = match self.count(Grade::Fault) {
            0 => format!("No fault in {moves}"),
            faults => format!("It faulted in {faults} of {}", counted(self.checks.len() as u64, "check")),
        };
        report.answer(match self.count(Grade::Warning) {
            0 => format!("{verdict}."),
            warnings => format!("{verdict}, with {}.", counted(warnings, "warning")),
        });
        if let Some(Thinking { median, mean, slowest, start_up }) = self.thinking() {
            let [median, mean, slowest] = [median, mean, slowest].map(span);
            report.answer(format!("It thinks for {mean} a move (median {median}, slowest {slowest})."));
            if let Some(time) = start_up {
                report.answer(format!("It takes {} to start.", span(time)));
            }
        }
        match self.repeats {
            Some(true) => report.answer("It repeats itself: the same seed gives the same move."),
            Some(false) => report.answer("It does not repeat itself for the same seed."),
            None => {}
        }
        let columns = vec![
            Column::new("check", "check", Format::Text),
            Column::new("moves", "moves", Format::Count),
            Column::new("result", "result", Format::Text),
            Column::new("problem", "problem", Format::Text).csv_only(),
        ];
        let mut table = Table::new("checks", "Checks", columns);
        for Check { name, result, moves, problem } in &self.checks {
            let result = format!("{result:?}").to_lowercase();
            let cause = problem.as_ref().map(|problem| &*problem.cause);
            table.rows.push(vec![name.as_str().into(), (*moves).into(), result.into(), cause.into()]);
        }
        report.table(table);
        if self.count(Grade::Skipped) > 0 {
            report.note("Checks were skipped because the bot does not answer. Mend what is below first.");
        }
        report
    }

    /// Each problem, faults first.
    pub(super) fn details(&self) -> String {
        let graded = |grade| self.checks.iter().filter(move |check| check.result == grade);
        let checks = graded(Grade::Fault).chain(graded(Grade::Warning));
        let mut text = String::new();
        for (place, (check, problem)) in checks.filter_map(|check| Some((check, check.problem.as_ref()?))).enumerate() {
            text +=
                &format!("\n{}", wrapped(&format!("{:?} in \"{}\": {}", check.result, check.name, problem.cause), 0));
            if let Some(evidence) = problem.evidence.as_ref().filter(|_| place < SHOWN_IN_FULL) {
                text += &quoted("", evidence);
            }
        }
        text
    }
}

fn span(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", (seconds * 1e6).ceil()),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
