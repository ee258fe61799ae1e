//! Which cards the players may be holding, to judge by the cards that they have played.

use arrayvec::ArrayVec;
use shell_sprint_engine::{Card, Rules};

/// A number for each kind in the deck, in the deck's order.
pub(super) type ByKind<T> = ArrayVec<T, { Card::KINDS }>;

#[derive(Clone)]
pub(super) struct CardCount {
    /// Cards that missed the last shuffle, and so are in some hand.
    held: ByKind<u8>,
    /// Cards that were in the last shuffle and have not been played since.
    shuffled: ByKind<u8>,
    discards: ByKind<u8>,
    in_hands: usize,
    in_pile: usize,
}

impl CardCount {
    pub fn new(rules: &Rules, players: usize) -> Self {
        let shuffled: ByKind<u8> = rules.deck().kinds().map(|(_, count)| count).collect();
        let none: ByKind<u8> = shuffled.iter().map(|_| 0).collect();
        let in_hands = players * rules.hand();
        Self { held: none.clone(), discards: none, shuffled, in_hands, in_pile: rules.deck().len() - in_hands }
    }

    /// Follows one card to the discards, and the draw that replaces it.
    pub fn played(&mut self, kind: usize) {
        let source = if self.held[kind] > 0 { &mut self.held } else { &mut self.shuffled };
        source[kind] -= 1;
        self.discards[kind] += 1;
        if self.in_pile == 0 {
            for ((held, shuffled), discards) in self.held.iter_mut().zip(&mut self.shuffled).zip(&mut self.discards) {
                *held += std::mem::replace(shuffled, std::mem::take(discards));
                self.in_pile += usize::from(*shuffled);
            }
        }
        self.in_pile -= 1;
    }

    /// The chance that a card in a hand is of each kind.
    pub fn chances(&self) -> ByKind<f32> {
        let total = |counts: &[u8]| counts.iter().map(|&count| f32::from(count)).sum::<f32>();
        let drawn = (self.in_hands as f32 - total(&self.held)) / total(&self.shuffled).max(1.0);
        let expected = self
            .held
            .iter()
            .zip(&self.shuffled)
            .map(|(&held, &shuffled)| f32::from(held) + drawn * f32::from(shuffled));
        expected.map(|cards| cards / self.in_hands as f32).collect()
    }
}
