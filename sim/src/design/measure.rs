//! The figures of an [`Analysis`] by name, so that they can be tested, compared and checked alike.

use shell_sprint_engine::Colour;

use super::{Analysis, CardKind, Measured};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A fraction of 1.
    Share,
    /// Points gained or lost.
    Points,
    /// So many in a game.
    Count,
}

impl Measure {
    pub const PACE: [Self; 6] =
        [Self::Turns, Self::Stalls, Self::Passes, Self::Reshuffles, Self::LeadChanges, Self::HalfTime];

    /// The seats and then the colours.
    pub fn fairness(players: usize) -> impl Iterator<Item = Self> {
        (0..players).map(Self::Seat).chain(Colour::ALL.map(Self::Colour))
    }

    pub fn luck_and_skill(analysis: &Analysis) -> impl Iterator<Item = Self> + use<> {
        std::iter::once(Self::Luck).chain((0..analysis.skill.len()).map(Self::Skill))
    }

    /// Every measure, with those of these cards.
    pub fn all(analysis: &Analysis, kinds: &[CardKind]) -> Vec<Self> {
        let cards = [Self::Value, Self::Unplayable].into_iter().flat_map(|measure| kinds.iter().copied().map(measure));
        Self::fairness(analysis.players())
            .chain(Self::PACE)
            .chain(Self::luck_and_skill(analysis))
            .chain(cards)
            .collect()
    }

    /// `None` if the analysis has no such seat, card or pair of players.
    pub fn of(self, analysis: &Analysis) -> Option<Measured> {
        Some(match self {
            Self::Seat(seat) => analysis.seats.get(seat)?.fortune.win_rate,
            Self::Colour(colour) => analysis.colours[colour.index()].fortune.win_rate,
            Self::Turns => analysis.turns,
            Self::Stalls => analysis.stall_rate,
            Self::Passes => analysis.pass_rate,
            Self::Reshuffles => analysis.reshuffles,
            Self::LeadChanges => analysis.lead_changes,
            Self::HalfTime => analysis.half_time_leader_wins,
            Self::Luck => analysis.deal_decides,
            Self::Skill(place) => analysis.skill.get(place)?.gain,
            Self::Value(kind) => analysis.card(kind)?.value,
            Self::Unplayable(kind) => analysis.card(kind)?.unplayable,
        })
    }

    pub fn unit(self) -> Unit {
        match self {
            Self::Turns | Self::Reshuffles | Self::LeadChanges => Unit::Count,
            Self::Skill(_) | Self::Value(_) => Unit::Points,
            _ => Unit::Share,
        }
    }

    /// Its name for programs, which is its field's in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Seat(_) => "seat_win_rate",
            Self::Colour(_) => "colour_win_rate",
            Self::Turns => "turns",
            Self::Stalls => "stall_rate",
            Self::Passes => "pass_rate",
            Self::Reshuffles => "reshuffles",
            Self::LeadChanges => "lead_changes",
            Self::HalfTime => "half_time_leader_wins",
            Self::Luck => "deal_decides",
            Self::Skill(_) => "skill_gain",
            Self::Value(_) => "card_value",
            Self::Unplayable(_) => "card_unplayable",
        }
    }

    /// What it is a measure of: a seat's number, a colour, a card, the weaker bot, or `game`.
    pub fn subject(self, analysis: &Analysis) -> String {
        match self {
            Self::Seat(seat) => seat.to_string(),
            Self::Colour(colour) => colour.to_string(),
            Self::Skill(place) => analysis.skill[place].among.clone(),
            Self::Value(kind) | Self::Unplayable(kind) => kind.to_string(),
            _ => "game".into(),
        }
    }

    /// Its name in a table.
    pub fn label(self, analysis: &Analysis) -> String {
        let subject = self.subject(analysis);
        match self {
            Self::Seat(_) => format!("seat {subject} wins"),
            Self::Colour(_) => format!("{subject} wins"),
            Self::Turns => "turns".into(),
            Self::Stalls => "games stalled".into(),
            Self::Passes => "turns passed".into(),
            Self::Reshuffles => "reshuffles".into(),
            Self::LeadChanges => "lead changes".into(),
            Self::HalfTime => "half-time leader wins".into(),
            Self::Luck => "the deal decides".into(),
            Self::Skill(_) => format!("gain among {subject}"),
            Self::Value(_) => format!("{subject} value"),
            Self::Unplayable(_) => format!("{subject} unplayable"),
        }
    }
}
