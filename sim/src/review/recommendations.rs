//! What a bot should change first.

use serde::Serialize;
use shell_sprint_engine::Rules;

use super::habits::HABITS;
use super::kinds::{DecisionKind, HabitAdvice};
use super::tally::BotTally;
use crate::race_stage::{RACE_STAGES, stage_of_field};

/// A smaller gain, in points a game, is not worth a recommendation.
const LEAST_POINTS: f64 = 0.01;
/// Sixty pieces of advice are tried, so a gain must be this many times its margin: about 3 standard errors.
const LEAST_MARGINS: f64 = 1.6;
/// Advice for the whole race is simpler, and is given if it gains this share of what that for one stage does.
const SHARE_FOR_WHOLE_RACE: f64 = 0.8;
/// A bot hoards a kind of card if it passes one up this many times as often as it plays one.
const HOARDING: u64 = 4;
const MOST_RECOMMENDATIONS: usize = 4;

/// A change that would gain a bot points.
#[derive(Clone, Debug, Serialize)]
pub struct Recommendation {
    /// `card`, `turtle`, `landing`, `riding` or `ending`.
    pub kind: &'static str,
    /// The kind of move, such as `backward` or `carrier`.
    pub subject: &'static str,
    /// `prefer` or `avoid`.
    pub advice: &'static str,
    /// `early`, `middle` or `late`, unless it holds for the whole race.
    pub stage: Option<&'static str>,
    /// The points a game that the judge expects from following it. Two recommendations may count the same decision.
    pub points: f64,
    /// What to do, and why.
    pub text: String,
}

/// The changes that would gain most, the best first.
pub(super) fn recommendations(tally: &BotTally, rules: &Rules) -> Vec<Recommendation> {
    let sure_gain = |advice: HabitAdvice| {
        let gain = tally.points(DecisionKind::Ignored(advice), rules);
        let is_sure = gain.mean >= LEAST_POINTS && gain.mean > LEAST_MARGINS * gain.margin();
        // A card that the bot plays sooner or later gains little from being played sooner.
        let is_hoarded =
            tally.decisions(DecisionKind::Ignored(advice)) > HOARDING * tally.decisions(DecisionKind::Followed(advice));
        (is_sure && (is_hoarded || HABITS[advice.habit].kind != "card")).then_some((advice, gain.mean))
    };
    let merit = |&(advice, gain): &(HabitAdvice, f64)| gain * advice.stage.map_or(1.0, |_| SHARE_FOR_WHOLE_RACE);
    let best_for = |habit: usize| {
        let stages = (0..RACE_STAGES.len()).map(Some).chain([None]);
        stages.filter_map(|stage| sure_gain(HabitAdvice { habit, stage })).max_by(|a, b| merit(a).total_cmp(&merit(b)))
    };
    let mut best: Vec<(HabitAdvice, f64)> = (0..HABITS.len()).filter_map(best_for).collect();
    best.sort_by(|a, b| b.1.total_cmp(&a.1));
    best.into_iter()
        .take(MOST_RECOMMENDATIONS)
        .map(|(advice, gain)| recommendation(tally, rules, advice, gain))
        .collect()
}

fn recommendation(tally: &BotTally, rules: &Rules, advice: HabitAdvice, points: f64) -> Recommendation {
    let habit = &HABITS[advice.habit];
    let times = tally.decisions(DecisionKind::Ignored(advice)) as f64 / tally.games.n as f64;
    let when = advice.stage.map_or("Whenever it can".to_owned(), |stage| {
        let mut fields = (0..=rules.cabbage()).filter(|&field| stage_of_field(rules, field) == stage);
        let first = fields.next().unwrap_or_default();
        let fields = fields.next_back().map_or(format!("field {first}"), |last| format!("fields {first} to {last}"));
        format!("With the leading turtle on {fields}, whenever it can")
    });
    let (verb, lapse) = if habit.prefer { ("make", "passes one up") } else { ("avoid", "makes one by choice") };
    let (description, decimals) = (habit.description, if times < 1.0 { 2 } else { 1 });
    let text = format!(
        "{when}, it should {verb} a move that {description}. It {lapse} {times:.decimals$} times a game, and the judge \
         puts the cost at {points:.2} points."
    );
    let (stage, advice) = (advice.stage.map(|stage| RACE_STAGES[stage]), if habit.prefer { "prefer" } else { "avoid" });
    Recommendation { kind: habit.kind, subject: habit.subject, advice, stage, points, text }
}
