//! A custom card counts at the inputs of the standard one that is most like it, so that the network knows roughly what it
//! is before it has adapted. [Its own inputs](super::custom) then learn how it differs.

use shell_sprint_engine::{Card, Rules, Target};

/// A standard card for each card of some rules. It has room for any byte, so that no index has to be checked.
pub struct StandIns([Card; 256]);

impl StandIns {
    pub fn of(rules: &Rules) -> Self {
        let mut cards = [Card::STANDARD[0]; _];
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
}
