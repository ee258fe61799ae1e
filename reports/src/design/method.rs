//! The notes that end each report: what was played, and what it takes to be a finding.

use shell_sprint_sim::design::{Analysis, MeasureKey, StudyHeader, TRAININGS_FOR_TESTS, Thresholds};
use shell_sprint_sim::notation::{percent, percentage_points};

use crate::Report;
use crate::parts::note_cheat;
use crate::words::{counted, grouped};

/// Notes what the reader should know of the players before trusting any figure.
pub(super) fn warnings(report: &mut Report, subject: &StudyHeader, faults: u64) {
    note_cheat(report, &subject.bot);
    if let Some(cheat) = subject.table_bots.iter().find(|bot| bot.cheat && **bot != subject.bot) {
        note_cheat(report, cheat);
    }
    if !subject.table_bots.is_empty() {
        report.note(format!("Card values, luck and skill come from games with {} in every seat.", subject.player));
    }
    if subject.weak && subject.table_bots.is_empty() {
        report.note(format!(
            "{} is a weak player, so these figures may not hold for good ones. Leave out --bot to ask a strong one.",
            subject.player
        ));
    }
    if subject.is_outdated {
        report.warn(
            "These are the saved games of an earlier version of the bot, and the intervals may not allow for how good \
             players differ. For today's players, run it again with another --out.",
        );
    }
    if faults > 0 {
        report.note(format!(
            "{} forfeited {} by faults, which lowers the win rates and the points.",
            if subject.table_bots.is_empty() { &subject.bot.name } else { "The bots" },
            counted(faults, "seat")
        ));
    }
}

/// Notes the pace that the figures in minutes assume.
pub(super) fn minutes(report: &mut Report, analysis: &Analysis) {
    let seconds = analysis.seconds_per_turn;
    report.note(format!("Minutes are counted at {seconds} seconds a turn. --seconds-per-turn changes that."));
}

/// Notes the games and trainings behind `analysis`. If there were several analyses, `each` says what each was of.
pub(super) fn games(report: &mut Report, subject: &StudyHeader, analysis: &Analysis, each: &str) {
    report.note(format!(
        "Played{each}: {}, {} of them followed turn by turn, and {} more for other measures, such as luck and skill.",
        counted(analysis.games, "game"),
        grouped(analysis.watched_games),
        grouped(analysis.extra_games),
    ));
    let trainings = subject.trainings.map(|trainings| {
        let learner = if subject.table_bots.is_empty() { &subject.player } else { "Each bot that learns" };
        let allowance = if subject.is_panel && !subject.is_outdated {
            "as unlike good players, and an interval is where the figure of another such player would lie"
        } else {
            "and the intervals allow for that noise"
        };
        format!(" {learner} was trained {trainings} times for each deck, {allowance}.")
    });
    report.note(format!("± is a 95% interval.{}", trainings.unwrap_or_default()));
    if subject.trainings.is_some_and(|trainings| trainings < TRAININGS_FOR_TESTS) {
        report.note(format!(
            "With fewer than {TRAININGS_FOR_TESTS} --trainings their noise is only roughly known, and a false finding \
             is likelier than the next note says."
        ));
    }
}

pub(super) fn standards(report: &mut Report, standards: &Thresholds, with_changes: bool) {
    let mut thresholds = MeasureKey::thresholds(standards);
    if let Some(last) = thresholds.last_mut() {
        last.insert_str(0, "or ");
    }
    report.note(format!(
        "A finding is real: over the {} figures tested at a table size, the chance of any false one is at most {}. And \
         its whole interval is past a threshold: {}.",
        grouped(standards.tests as u64),
        percent(standards.error_rate),
        thresholds.join(", "),
    ));
    if with_changes {
        report.note(format!(
            "A change that is real is reported from an estimate of {} turn, {} in another count, {} in a win rate, {} in stalls, {} in another rate, \
             or {:.2} points of score.",
            standards.turns_change,
            standards.count_change,
            percentage_points(standards.edge),
            percentage_points(standards.stall_rate),
            percentage_points(standards.rate_change),
            standards.points_change,
        ));
    }
}
