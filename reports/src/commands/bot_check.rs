//! The report of `check-bot`.

use shell_sprint_engine::Rules;
use shell_sprint_sim::bot_check::{Check, CheckResults, Grade, TimesInSeconds};

use crate::game::quoted;
use crate::terminal::wrapped;
use crate::words::{self, counted};
use crate::{Column, Report, Table, row};

/// One mistake often fails many checks, so only the first few are shown with their messages.
const SHOWN_IN_FULL: usize = 3;

/// The verdict, and a row for each check.
pub fn report(results: &CheckResults, bot: &str, rules: &Rules, players: usize, seed: u64) -> Report {
    let mut report = Report::new(format!("Checking {bot} at {players} players, seed {seed}"));
    report.note(words::rules(rules));
    let moves = counted(results.checks.iter().map(|check| check.moves).sum(), "move");
    let verdict = match results.count(Grade::Fault) {
        0 => format!("No fault in {moves}"),
        faults => format!("It faulted in {faults} of {}", counted(results.checks.len() as u64, "check")),
    };
    report.answer(match results.count(Grade::Warning) {
        0 => format!("{verdict}."),
        warnings => format!("{verdict}, with {}.", counted(warnings, "warning")),
    });
    if let Some(TimesInSeconds { median, mean, slowest, start_up }) = results.times_in_seconds() {
        let [median, mean, slowest] = [median, mean, slowest].map(duration);
        report.answer(format!("It thinks for {mean} a move (median {median}, slowest {slowest})."));
        if let Some(time) = start_up {
            report.answer(format!("It takes {} to start.", duration(time)));
        }
    }
    match results.repeats {
        Some(true) => report.answer("It repeats itself: the same seed gives the same move."),
        Some(false) => report.answer("It does not repeat itself for the same seed."),
        None => {}
    }
    let columns = [Column::text("check"), Column::count("moves"), Column::text("result"), Column::csv("problem")];
    let row = |Check { name, result, moves, problem }: &Check| {
        row![name, *moves, format!("{result:?}").to_lowercase(), problem.as_ref().map(|problem| &problem.cause)]
    };
    report.table(Table::new("checks", "Checks", columns).with_rows(results.checks.iter().map(row)));
    if results.count(Grade::Skipped) > 0 {
        report.note("Checks were skipped because the bot does not answer. Mend what is below first.");
    }
    report
}

/// Each problem, faults first.
pub fn problems(results: &CheckResults) -> String {
    let graded = |grade| results.checks.iter().filter(move |check| check.result == grade);
    let checks = graded(Grade::Fault).chain(graded(Grade::Warning));
    let mut text = String::new();
    for (place, (check, problem)) in checks.filter_map(|check| Some((check, check.problem.as_ref()?))).enumerate() {
        text += &format!("\n{}", wrapped(&format!("{:?} in \"{}\": {}", check.result, check.name, problem.cause), 0));
        if let Some(evidence) = problem.evidence.as_ref().filter(|_| place < SHOWN_IN_FULL) {
            text += &quoted("", evidence);
        }
    }
    text
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", (seconds * 1e6).ceil()),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
