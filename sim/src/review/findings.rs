//! What a bot should change first.

use serde::Serialize;

use super::habits::HABITS;
use super::tally::{BotTally, FINE, Kind, STAGES};
use crate::notation::Notation;

/// A smaller loss, in points a game, is no finding.
const LEAST_POINTS: f64 = 0.01;
/// Mistakes must lean one way by this many standard errors.
const LEAST_LEAN: f64 = 3.0;
const LEAST_DECISIONS: u64 = 30;
const MOST_FINDINGS: usize = 4;

/// A way in which a bot errs again and again.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// `card`, `turtle`, `ending` or `stage`.
    pub kind: &'static str,
    /// Such as `backward` or `late`.
    pub subject: &'static str,
    /// The points a game that such mistakes lose. Two findings may count the same decision.
    pub points: f64,
    /// A sentence or two.
    pub text: String,
    /// What findings are ordered by: the points, as far as they are down to a bias.
    #[serde(skip)]
    weight: f64,
}

/// The weightiest first.
pub(super) fn findings(tally: &BotTally) -> Vec<Finding> {
    let of_habits = (0..HABITS.len()).filter_map(|habit| of_habit(tally, habit));
    let mut findings: Vec<Finding> =
        of_habits.chain((0..STAGES.len()).filter_map(|stage| of_stage(tally, stage))).collect();
    findings.retain(|finding| finding.points >= LEAST_POINTS);
    findings.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    findings.truncate(MOST_FINDINGS);
    findings
}

fn points(tally: &BotTally, kind: Kind) -> f64 {
    tally.lost(kind).x as f64 / FINE / tally.games.n as f64
}

fn percent(share: f64) -> String {
    Notation::Percent.number(share, usize::from(share > 0.0 && share < 0.01))
}

/// A bot that merely errs makes such a move wrongly about as often as it wrongly leaves it out.
fn of_habit(tally: &BotTally, place: usize) -> Option<Finding> {
    let [both, extra, missed, neither] = [[true, true], [true, false], [false, true], [false, false]]
        .map(|fits| tally.decisions(Kind::Habit(place, fits)) as f64);
    if (extra - missed).abs() <= LEAST_LEAN * (extra + missed).sqrt() {
        return None;
    }
    let is_too_often = extra > missed;
    let points = points(tally, Kind::Habit(place, [is_too_often, !is_too_often]));
    let chances = both + extra + missed + neither;
    let [own, judges] = [both + extra, both + missed].map(|count| count / chances);
    let habit = &HABITS[place];
    let deed = habit.deed;
    let claim = match is_too_often {
        true if own == 1.0 => {
            format!("It {deed} whenever it can, where the judge does in {} of such turns.", percent(judges))
        }
        false if own == 0.0 => {
            format!(
                "It never {deed} by choice, where the judge does in {} of the turns that allow it.",
                percent(judges)
            )
        }
        _ => format!(
            "It {deed} too {}: in {} of the turns that allow it, where the judge does in {}.",
            if is_too_often { "often" } else { "seldom" },
            percent(own),
            percent(judges)
        ),
    };
    // It is 1 for a bot that never makes the move, or always does.
    let bias = if is_too_often { 1.0 - (1.0 - own) / (1.0 - judges) } else { 1.0 - own / judges };
    let text = format!("{claim} That loses {points:.2} points a game.");
    Some(Finding { kind: habit.kind, subject: habit.subject, points, text, weight: points * bias * bias })
}

/// More is at stake late in a race, so each stage is measured against what moves at random would lose in it.
fn of_stage(tally: &BotTally, stage: usize) -> Option<Finding> {
    let lost = points(tally, Kind::Stage(stage));
    let at_stake = points(tally, Kind::AtStake(stage));
    let all_at_stake: f64 = (0..STAGES.len()).map(|stage| points(tally, Kind::AtStake(stage))).sum();
    let here = lost / at_stake;
    let elsewhere = (points(tally, Kind::All) - lost) / (all_at_stake - at_stake);
    let decisions = tally.decisions(Kind::Stage(stage));
    let are_enough = decisions.min(tally.decisions(Kind::All) - decisions) >= LEAST_DECISIONS;
    let bias = 1.0 - elsewhere.max(0.0) / here;
    let when = ["early in", "in the middle of", "late in"][stage];
    let text = format!(
        "It plays worst {when} the race: it loses {} of what moves at random would there, and {} elsewhere. That is \
         {lost:.2} points a game.",
        percent(here),
        percent(elsewhere.max(0.0))
    );
    (are_enough && here.is_finite() && bias >= 0.5).then(|| Finding {
        kind: "stage",
        subject: STAGES[stage],
        points: lost,
        text,
        weight: lost * bias * bias,
    })
}
