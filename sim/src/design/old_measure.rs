//! The measures of the first release as an enum, which cannot grow. [`MeasureKey`] has taken its place.
#![allow(deprecated, missing_docs)]

use serde::Serialize;
use shell_sprint_engine::Colour;

use super::measures::wording::About;
use super::{Analysis, CardKind, MeasureKey, Measured, Unit};

#[doc(hidden)]
#[deprecated(note = "it lacks measures that were added later: use `MeasureKey`")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Its win rate.
    Seat(usize),
    /// Its owner's win rate.
    Colour(Colour),
    Turns,
    Stalls,
    Passes,
    Reshuffles,
    LeadChanges,
    HalfTime,
    Luck,
    /// The gain at this place in [`Analysis::skill`].
    Skill(usize),
    Value(CardKind),
    Unplayable(CardKind),
}

impl From<Measure> for MeasureKey {
    fn from(measure: Measure) -> Self {
        match measure {
            Measure::Seat(seat) => Self::new("seat_win_rate", About::Seat(seat)),
            Measure::Colour(colour) => Self::new("colour_win_rate", About::Colour(colour)),
            Measure::Turns => Self::new("turns", About::Game),
            Measure::Stalls => Self::new("stall_rate", About::Game),
            Measure::Passes => Self::new("pass_rate", About::Game),
            Measure::Reshuffles => Self::new("reshuffles", About::Game),
            Measure::LeadChanges => Self::new("lead_changes", About::Game),
            Measure::HalfTime => Self::new("half_time_leader_wins", About::Game),
            Measure::Luck => Self::new("deal_decides", About::Game),
            Measure::Skill(place) => Self::new("skill_gain", About::Skill(place)),
            Measure::Value(kind) => Self::card_value(kind),
            Measure::Unplayable(kind) => Self::new("card_unplayable", About::Card(kind)),
        }
    }
}

impl Measure {
    pub const PACE: [Self; 6] =
        [Self::Turns, Self::Stalls, Self::Passes, Self::Reshuffles, Self::LeadChanges, Self::HalfTime];

    pub fn fairness(players: usize) -> impl Iterator<Item = Self> {
        (0..players).map(Self::Seat).chain(Colour::ALL.map(Self::Colour))
    }

    pub fn luck_and_skill(analysis: &Analysis) -> impl Iterator<Item = Self> + use<> {
        std::iter::once(Self::Luck).chain((0..analysis.skill.len()).map(Self::Skill))
    }

    pub fn all(analysis: &Analysis, kinds: &[CardKind]) -> Vec<Self> {
        MeasureKey::all(analysis, kinds).into_iter().filter_map(Self::for_key).collect()
    }

    fn for_key(key: MeasureKey) -> Option<Self> {
        let candidates = match key.about {
            About::Game => Self::PACE.into_iter().chain([Self::Luck]).collect(),
            About::Seat(seat) => vec![Self::Seat(seat)],
            About::Colour(colour) => vec![Self::Colour(colour)],
            About::Skill(place) => vec![Self::Skill(place)],
            About::Card(kind) => vec![Self::Value(kind), Self::Unplayable(kind)],
            About::Player(_) => Vec::new(),
        };
        candidates.into_iter().find(|&measure| MeasureKey::from(measure) == key)
    }

    pub fn of(self, analysis: &Analysis) -> Option<Measured> {
        MeasureKey::from(self).of(analysis)
    }

    pub fn unit(self) -> Unit {
        MeasureKey::from(self).unit()
    }

    pub fn key(self) -> &'static str {
        MeasureKey::from(self).name()
    }

    pub fn subject(self, analysis: &Analysis) -> String {
        MeasureKey::from(self).subject(analysis)
    }

    pub fn label(self, analysis: &Analysis) -> String {
        MeasureKey::from(self).label(analysis)
    }
}

#[doc(hidden)]
#[deprecated(note = "use `Difference`")]
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    #[serde(skip)]
    pub of: Measure,
    pub measure: &'static str,
    pub subject: String,
    pub difference: Measured,
    pub found: bool,
}

impl Change {
    pub(super) fn new(key: MeasureKey, difference: Measured, found: bool, subject: &str) -> Option<Self> {
        Some(Self { of: Measure::for_key(key)?, measure: key.name(), subject: subject.to_owned(), difference, found })
    }
}
