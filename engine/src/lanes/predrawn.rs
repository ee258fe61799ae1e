//! The first draws of a batch's games. Until the pile runs out, its cards come in one order whatever is played, so they
//! are drawn once for all the ways in which the games are played.

use super::dice::VectorKeys;
use super::layout::{BIAS, DECK_KINDS, NO_CARD};
use super::openings::{DeckCodes, Openings};
use super::pile::Pile;
use super::vector::Vector;
use super::{BATCH, Plane};

/// Games cannot change lanes while their cards are pre-drawn, and on the default track they begin to end about now.
const MOST_DRAWS: usize = 32;

#[repr(C, align(64))]
pub(super) struct PredrawnCards {
    /// The cards, in the order in which they are drawn.
    cards: [Plane<u8>; MOST_DRAWS],
    /// The pile that is left after them all.
    pile: [Plane<u8>; DECK_KINDS],
    pub draws: usize,
}

impl PredrawnCards {
    #[inline(always)]
    pub fn blank() -> Self {
        Self { cards: [[0; BATCH]; MOST_DRAWS], pile: [[0; BATCH]; DECK_KINDS], draws: 0 }
    }

    /// Draws for up to this many turns.
    #[inline(always)]
    pub fn draw_ahead<V: Vector>(&mut self, deck: &DeckCodes, openings: &Openings, pile: &mut Pile<V>, turns: usize) {
        let sizes = &openings.pile[deck.kinds.len() - 1][..openings.len];
        let smallest = sizes.iter().fold(u8::MAX, |smallest, size| smallest.min(size ^ BIAS));
        self.draws = turns.min(smallest.into()).min(MOST_DRAWS);
        let mut cards = [V::splat(NO_CARD); MOST_DRAWS];
        for first in (0..openings.len).step_by(V::LANES) {
            pile.shuffles = VectorKeys::load(&openings.shuffles, first);
            pile.load(deck, &openings.pile, first);
            pile.draw_many(deck, &mut cards[..self.draws]);
            for (plane, card) in self.cards.iter_mut().zip(&cards[..self.draws]) {
                card.store(&mut plane[first..]);
            }
            pile.store(deck, &mut self.pile, first);
        }
    }

    /// The card that the lanes from `first` on draw in a turn, counted from the opening. A pass draws none, so a game
    /// that has had some is behind. In a game that passes now, the card means nothing.
    #[inline(always)]
    pub fn card<V: Vector>(&self, first: usize, turn: usize, passes: V, most_passes: usize) -> V {
        let mut card = V::load(&self.cards[turn][first..]);
        for behind in 1..most_passes.min(turn) + 1 {
            let earlier = V::load(&self.cards[turn - behind][first..]);
            card = V::select(passes.equals(V::splat(behind as u8)), earlier, card);
        }
        card
    }

    /// Fills in the pile that is left after as many turns as there are draws.
    #[inline(always)]
    pub fn hand_over<V: Vector>(
        &self,
        deck: &DeckCodes,
        first: usize,
        passes: V,
        most_passes: usize,
        pile: &mut Pile<V>,
    ) {
        pile.load(deck, &self.pile, first);
        for (later, plane) in self.cards[..self.draws].iter().rev().take(most_passes).enumerate() {
            let is_undrawn = passes.above(V::splat(later as u8));
            pile.put_back(deck, V::select(is_undrawn, V::load(&plane[first..]), V::splat(NO_CARD)));
        }
    }
}
