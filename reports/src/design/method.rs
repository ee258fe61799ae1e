//! The notes that end each report: what was played, and what it takes to be a finding.

use shell_sprint_sim::design::{Analysis, Standards, Subject};

use crate::words::{counted, grouped};
use crate::{Format, Report};

fn percent(share: f64) -> String {
    Format::Percent.number(share, 1).replace(".0%", "%")
}

/// A distance between two rates.
pub(super) fn points(share: f64) -> String {
    let number = percent(share).replace('%', "");
    format!("{number} percentage point{}", if number == "1" { "" } else { "s" })
}

/// Comes before any figure.
pub(super) fn warnings(report: &mut Report, subject: &Subject, faults: u64) {
    if subject.bot.cheat {
        report.note(format!("{} is a cheat: it is told every role.", subject.bot.name));
    }
    if faults > 0 {
        report.note(format!(
            "{} forfeited {} by faults, which lowers every rate.",
            subject.bot.name,
            counted(faults, "seat")
        ));
    }
}

/// `each` says what had this many games, if there were several.
pub(super) fn games(report: &mut Report, subject: &Subject, analysis: &Analysis, each: &str) {
    report.note(format!(
        "Played{each}: {}, {} of them followed turn by turn, and {} more for {}luck and skill.",
        counted(analysis.games, "game"),
        grouped(analysis.watched_games),
        grouped(analysis.extra_games),
        if analysis.cards.iter().any(|card| card.value.observed().is_some()) { "card values, " } else { "" }
    ));
    let trainings = subject.trainings.map(|trainings| {
        format!(
            " {} was trained {trainings} times for each deck, and the intervals allow for that noise.",
            subject.player
        )
    });
    report.note(format!("± is a 95% interval.{}", trainings.unwrap_or_default()));
}

pub(super) fn standards(report: &mut Report, standards: &Standards, with_changes: bool) {
    report.note(format!(
        "A finding is real: over all {} figures tested, the chance of any false one is at most {}. And it is large \
         enough to matter: a win rate that is {} off the fair one, a card worth {:.2} points either way, stalls in over {} of \
         games, passes on over {} of turns, a card that is unplayable over {} of the time, a half-time leader who wins \
         over {}, or a deal that decides over {}.",
        grouped(standards.tests as u64),
        percent(standards.error_rate),
        points(standards.edge),
        standards.card_value,
        percent(standards.stall_rate),
        percent(standards.pass_rate),
        percent(standards.unplayable),
        percent(standards.half_time_leader_wins),
        percent(standards.deal_decides),
    ));
    if with_changes {
        report.note(format!(
            "A change matters from {} turn, {} in another count, {} in a win rate, {} in stalls, {} in another rate, \
             or {:.2} points of score.",
            standards.turns_change,
            standards.count_change,
            points(standards.edge),
            points(standards.stall_rate),
            points(standards.rate_change),
            standards.points_change,
        ));
    }
}
