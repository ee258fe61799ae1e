//! Drawing and discarding, in lanes.

use super::dice::Streams;
use super::layout::{BIAS, Deck, NO_CARD};
use super::vector::{Mask, Vector};
use crate::Card;

/// Kinds are taken this many at a time, for fewer loop instructions. The deck is padded to fit.
pub(super) const STRIDE: usize = 4;
pub(super) const KINDS: usize = Card::KINDS.next_multiple_of(STRIDE);
/// Discards matter only at a reshuffle, so they wait and are counted this many at a time.
const WAITING: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Piles<V> {
    pub shuffles: Streams<V>,
    /// Running totals. Those of the padding are the least there is, so that no card is ever drawn from it.
    pub pile: [V; KINDS],
    pub discards: [V; KINDS],
    /// One less than the code of each card that is not yet in `discards`.
    waiting: [V; WAITING],
    pub waiting_len: usize,
}

impl<V: Vector> Piles<V> {
    #[inline(always)]
    pub fn blank(shuffles: Streams<V>) -> Self {
        let empty = V::splat(BIAS);
        Self { shuffles, pile: [empty; KINDS], discards: [empty; KINDS], waiting: [empty; WAITING], waiting_len: 0 }
    }

    /// Discards `played` and picks a place in the pile, in the lanes that are `drawing`. In the others, `played` must be
    /// `NO_CARD`, and the place is beyond any pile.
    #[inline(always)]
    pub fn discard_and_pick(&mut self, codes: &[V], turns: usize, played: V, drawing: V::Mask) -> V {
        let empty = V::splat(BIAS);
        let last = (codes.len() - 1).min(KINDS - 1);
        self.waiting[self.waiting_len % WAITING] = played - V::splat(1);
        self.waiting_len += 1;
        let reshuffling = drawing & self.pile[last].equals(empty);
        if self.waiting_len == WAITING || reshuffling.any() {
            self.count_discards(codes);
        }
        if reshuffling.any() {
            for (pile, discards) in self.pile[..=last].iter_mut().zip(&mut self.discards) {
                *pile = V::select(reshuffling, *discards, *pile);
                *discards = V::select(reshuffling, empty, *discards);
            }
        }
        V::select(drawing, self.shuffles.below(turns, self.pile[last] ^ empty) ^ empty, V::splat(i8::MAX as u8))
    }

    #[inline(always)]
    fn count_discards(&mut self, codes: &[V]) {
        for unused in &mut self.waiting[self.waiting_len.min(WAITING)..] {
            *unused = V::splat(NO_CARD);
        }
        let waiting = self.waiting;
        for (discards, code) in self.discards.iter_mut().zip(codes) {
            let mut total = *discards;
            for below_card in waiting {
                total = total.plus_one(code.above(below_card));
            }
            *discards = total;
        }
        self.waiting_len = 0;
    }

    /// Draws the card at a biased place in the pile, or `NO_CARD` if that is beyond it.
    #[inline(always)]
    pub fn draw(&mut self, deck: &Deck, place: V) -> V {
        let mut from_end = V::splat(0);
        for totals in self.pile.as_chunks_mut::<STRIDE>().0.iter_mut().take(deck.codes.len().div_ceil(STRIDE)) {
            for total in totals {
                let holds_it = total.above(place);
                *total = total.minus_one(holds_it);
                from_end = from_end.plus_one(holds_it);
            }
        }
        let [first, second, third] = &deck.codes_from_end;
        let later = V::select(from_end.above(V::splat(31)), from_end.look_up(third), from_end.look_up(second));
        V::select(from_end.above(V::splat(15)), later, from_end.look_up(first))
    }
}

/// Takes `played` out of a sorted hand and sorts `drawn` in. Either may be `NO_CARD`.
#[inline(always)]
pub(super) fn replace<V: Vector>(hand: &mut [V], played: V, drawn: V) {
    let mut carried = drawn;
    for slot in 0..hand.len() {
        let next = if slot + 1 < hand.len() { hand[slot + 1] } else { V::splat(NO_CARD) };
        let kept = V::select(played.above(hand[slot]), hand[slot], next);
        hand[slot] = kept.min(carried);
        carried = kept.max(drawn);
    }
}
