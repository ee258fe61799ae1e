//! What a winner costs: its length and the worth of skill in it, beside those of the rules that the search began from.

use serde::Serialize;

use crate::design::measures::wording::About;
use crate::design::{Analysis, MeasureKey, Measured, StudyBot};

/// One figure of a winner, beside that of the starting rules. Points are on the starting rules' scale.
#[derive(Clone, Debug, Serialize)]
pub struct Cost {
    /// Which figure it is.
    pub measure: MeasureKey,
    /// What it is [about](MeasureKey::subject).
    pub subject: String,
    /// The table size.
    pub players: usize,
    /// The figure with the starting rules.
    pub before: Measured,
    /// The figure with the winner.
    pub after: Measured,
    /// `after` less `before`.
    pub difference: Measured,
}

/// The figures that are compared, whatever the goals.
pub(super) fn measures(bot: &StudyBot) -> Vec<MeasureKey> {
    let skills = (0..bot.skill_pairs().len()).map(|place| MeasureKey::new("skill_gain", About::Skill(place)));
    std::iter::once(MeasureKey::new("turns", About::Game)).chain(skills).collect()
}

pub(super) fn costs(bot: &StudyBot, start: &Analysis, winner: &Analysis) -> Vec<Cost> {
    let cost = |measure: MeasureKey| {
        let (before, after) = (measure.of(start)?, measure.at_stakes(winner, start.stakes())?);
        let (subject, players) = (measure.subject(winner), winner.players());
        Some(Cost { measure, subject, players, before, after, difference: after.less(&before) })
    };
    measures(bot).into_iter().filter_map(cost).collect()
}
