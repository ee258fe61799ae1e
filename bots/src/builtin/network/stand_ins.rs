//! The network has inputs for the standard cards alone. A custom card counts as the standard one that is most like it.
//!
//! That concerns only the hand, the unseen cards and a move's evidence. The board after a move is always the true one.

use shell_sprint_engine::{Card, Move, Rules, Target};

/// A standard card for each card of some rules.
pub struct StandIns([Card; Card::KINDS]);

impl StandIns {
    pub fn of(rules: &Rules) -> Self {
        let mut cards = [Card::STANDARD[0]; Card::KINDS];
        for card in rules.cards() {
            let target = if card.target() == Target::Leader { Target::Rainbow } else { card.target() };
            // A card of 0 steps brings the end no nearer, and in that it is like a backward one.
            let steps = match rules.effect(card).steps {
                0 => -1,
                steps => steps.max(-2),
            };
            cards[card.index()] =
                Card::standard(target, steps).expect("a standard card has this target and these steps");
        }
        Self(cards)
    }

    #[inline(always)]
    pub fn card(&self, card: Card) -> Card {
        self.0[card.index()]
    }

    #[inline(always)]
    pub fn play(&self, play: Move) -> Move {
        Move { card: self.card(play.card), ..play }
    }
}
