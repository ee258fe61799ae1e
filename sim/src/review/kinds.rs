//! The kinds of decision that a review counts points for.

use shell_sprint_engine::{Card, Rules};

use super::habits::HABITS;
use crate::race_stage::RACE_STAGES;

/// To follow one of the [`HABITS`] whenever possible, in one stage of the race or in all.
#[derive(Clone, Copy)]
pub(super) struct HabitAdvice {
    pub habit: usize,
    pub stage: Option<usize>,
}

impl HabitAdvice {
    pub const COUNT: usize = HABITS.len() * (RACE_STAGES.len() + 1);

    pub fn index(self) -> usize {
        self.habit * (RACE_STAGES.len() + 1) + self.stage.unwrap_or(RACE_STAGES.len())
    }
}

/// A kind of decision, and the points that are counted for it. Unless it says otherwise, those are what it lost.
#[derive(Clone, Copy)]
pub(super) enum DecisionKind {
    All,
    /// The judge's move was made.
    Agreed,
    Stage(usize),
    /// The bot ended the game and the judge would not have, or the reverse.
    Ended(bool),
    /// The bot played this kind of card. Here and below, a red card stands for those of every colour.
    Played(Card),
    /// The judge would have played this kind.
    Wanted(Card),
    /// The judge would have played this kind, and the bot played another.
    Missed(Card),
    /// The bot could have followed the advice and did not. The points are what following it would have gained.
    Ignored(HabitAdvice),
    /// The bot followed the advice by choice. No points are counted.
    Followed(HabitAdvice),
}

impl DecisionKind {
    const FIRST_ADVICE: usize = 7;
    const FIRST_CARD: usize = Self::FIRST_ADVICE + 2 * HabitAdvice::COUNT;

    /// The number of indices that are in use under these rules.
    pub fn count(rules: &Rules) -> usize {
        rules.cards().last().map_or(Self::FIRST_CARD, |card| Self::Missed(card).index() + 1)
    }

    pub fn index(self) -> usize {
        match self {
            Self::All => 0,
            Self::Agreed => 1,
            Self::Ended(by_the_bot) => 2 + usize::from(by_the_bot),
            Self::Stage(stage) => 4 + stage,
            Self::Played(card) => Self::FIRST_CARD + 3 * card.index(),
            Self::Wanted(card) => Self::FIRST_CARD + 3 * card.index() + 1,
            Self::Missed(card) => Self::FIRST_CARD + 3 * card.index() + 2,
            Self::Ignored(advice) => Self::FIRST_ADVICE + 2 * advice.index(),
            Self::Followed(advice) => Self::FIRST_ADVICE + 2 * advice.index() + 1,
        }
    }
}
