//! The kinds of decision that a review counts points for.

use shell_sprint_engine::{Card, Rules};

use super::habits::HABITS;

/// Points are counted in millionths.
pub(super) const FINE: f64 = 1e6;
/// By the third of the track that the leading turtle is in.
pub(super) const STAGES: [&str; 3] = ["early", "middle", "late"];

pub(super) fn stage_of(rules: &Rules, leading_field: u8) -> usize {
    usize::from(3 * leading_field / (rules.cabbage() + 1))
}

/// To follow one of the [`HABITS`] whenever possible, in one stage of the race or in all.
#[derive(Clone, Copy)]
pub(super) struct Advice {
    pub habit: usize,
    pub stage: Option<usize>,
}

impl Advice {
    pub const COUNT: usize = HABITS.len() * (STAGES.len() + 1);

    pub fn index(self) -> usize {
        self.habit * (STAGES.len() + 1) + self.stage.unwrap_or(STAGES.len())
    }
}

/// A kind of decision, and the points that are counted for it. Unless it says otherwise, those are what it lost.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    All,
    /// The judge's move was made.
    Agreed,
    Stage(usize),
    /// The bot ended the game and the judge would not have, or the reverse.
    Ended(bool),
    /// By the kind of card, with red for every colour: such a card was played, the judge would play one, and it would but another was played.
    Played(Card),
    Wanted(Card),
    Missed(Card),
    /// The bot could have followed the advice and did not. The points are what following it would have gained.
    Ignored(Advice),
    /// The bot followed the advice by choice. No points are counted.
    Followed(Advice),
}

impl Kind {
    const FIRST_ADVICE: usize = 7 + 3 * Card::KINDS;
    pub const COUNT: usize = Self::FIRST_ADVICE + 2 * Advice::COUNT;

    pub fn index(self) -> usize {
        match self {
            Self::All => 0,
            Self::Agreed => 1,
            Self::Ended(by_the_bot) => 2 + usize::from(by_the_bot),
            Self::Stage(stage) => 4 + stage,
            Self::Played(card) => 7 + 3 * card.index(),
            Self::Wanted(card) => 8 + 3 * card.index(),
            Self::Missed(card) => 9 + 3 * card.index(),
            Self::Ignored(advice) => Self::FIRST_ADVICE + 2 * advice.index(),
            Self::Followed(advice) => Self::FIRST_ADVICE + 2 * advice.index() + 1,
        }
    }
}
