//! Drawing and discarding, in lanes.

use super::layout::{BIAS, Deck, NO_CARD, Streams};
use super::vector::{Mask, Vector};
use super::{BATCH, Plane};
use crate::Card;
use crate::chance::{STRIDE, bounded};

impl Streams {
    /// Lanes `first..` of these streams, moved to the front.
    #[inline(always)]
    pub fn part<V: Vector>(&self, first: usize) -> Self {
        let mut part = Self::ZERO;
        part.low[..V::LANES].copy_from_slice(&self.low[first..][..V::LANES]);
        part.high[..V::LANES].copy_from_slice(&self.high[first..][..V::LANES]);
        part
    }

    /// Each lane's next number, below its bound. The compiler vectorises this from the reference engine's own hash.
    #[inline(always)]
    pub fn below<V: Vector>(&mut self, bounds: V) -> V {
        let mut bytes: Plane<u8> = [0; BATCH];
        bounds.store(&mut bytes);
        for (lane, byte) in bytes[..V::LANES].iter_mut().enumerate() {
            *byte = bounded(self.low[lane], self.high[lane], *byte);
            self.low[lane] = self.low[lane].wrapping_add(STRIDE);
        }
        V::load(&bytes)
    }

    /// Gives back the last number in these lanes.
    #[inline(always)]
    pub fn step_back<V: Vector>(&mut self, lanes: V::Mask) {
        let mut steps: Plane<u8> = [0; BATCH];
        V::splat(1).only(lanes).store(&mut steps);
        for (low, steps) in self.low[..V::LANES].iter_mut().zip(steps) {
            *low = low.wrapping_sub(STRIDE.wrapping_mul(steps.into()));
        }
    }
}

/// One kind of card: its code, and the running totals up to it.
#[derive(Clone, Copy)]
pub(super) struct Kind<V> {
    pub code: V,
    pub pile: V,
    pub discards: V,
}

pub(super) struct Piles<'a, V> {
    deck: &'a Deck,
    kinds: [Kind<V>; Card::KINDS],
    pub shuffles: Streams,
}

impl<'a, V: Vector> Piles<'a, V> {
    /// The whole deck as the pile.
    #[inline(always)]
    pub fn new(deck: &'a Deck, shuffles: Streams) -> Self {
        let empty = V::splat(BIAS);
        let mut kinds = [Kind { code: empty, pile: empty, discards: empty }; Card::KINDS];
        for ((kind, &code), &total) in kinds.iter_mut().zip(&deck.codes).zip(&deck.totals) {
            (kind.code, kind.pile) = (V::splat(code), V::splat(total));
        }
        Self { deck, kinds, shuffles }
    }

    #[inline(always)]
    pub fn kinds(&mut self) -> &mut [Kind<V>] {
        &mut self.kinds[..self.deck.codes.len()]
    }

    /// Discards `played` and draws, in the lanes that are `drawing`. In the others, both cards are `NO_CARD`.
    #[inline(always)]
    pub fn exchange(&mut self, played: V, drawing: V::Mask) -> V {
        let empty = V::splat(BIAS);
        let kinds = &mut self.kinds[..self.deck.codes.len()];
        let last = kinds.len() - 1;
        let reshuffling = drawing & kinds[last].pile.equals(empty);
        let mut below_played = played - V::splat(1);
        if reshuffling.any() {
            for kind in kinds.iter_mut() {
                kind.pile = V::select(reshuffling, kind.discards.plus_one(kind.code.above(below_played)), kind.pile);
                kind.discards = V::select(reshuffling, empty, kind.discards);
            }
            below_played = V::select(reshuffling, V::splat(NO_CARD), below_played);
        }
        let position = self.shuffles.below(kinds[last].pile ^ empty) ^ empty;
        let position = V::select(drawing, position, V::splat(i8::MAX as u8));
        let mut from_end = V::splat(0);
        for kind in kinds.iter_mut() {
            let holds_it = kind.pile.above(position);
            kind.pile = kind.pile.minus_one(holds_it);
            from_end = from_end.plus_one(holds_it);
            kind.discards = kind.discards.plus_one(kind.code.above(below_played));
        }
        let [first, second, third] = &self.deck.codes_from_end;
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
