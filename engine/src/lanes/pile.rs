//! Drawing, in lanes. The discards are not kept: they are whatever is in no hand when the pile runs out.

use super::Plane;
use super::dice::{Keys, VectorKeys};
use super::layout::{BIAS, DECK_KINDS, NO_CARD};
use super::openings::DeckCodes;
use super::vector::Vector;
use crate::{MAX_HAND, TURTLES};

/// Kinds are taken this many at a time, for fewer loop instructions. The deck is padded to fit.
const STRIDE: usize = 4;
const KINDS: usize = DECK_KINDS.next_multiple_of(STRIDE);
pub(super) const MOST_AT_ONCE: usize = TURTLES * MAX_HAND;

#[derive(Clone, Copy)]
pub(super) struct Pile<V> {
    pub shuffles: VectorKeys<V>,
    /// Running totals. Those of the padding are the least there is, so that no card is ever drawn from it.
    pub totals: [V; KINDS],
}

impl<V: Vector> Default for Pile<V> {
    #[inline(always)]
    fn default() -> Self {
        Self { shuffles: VectorKeys::default(), totals: [V::splat(BIAS); KINDS] }
    }
}

impl<V: Vector> Pile<V> {
    /// Makes it the whole deck, for the lanes from `first` on.
    #[inline(always)]
    pub fn fill(&mut self, deck: &DeckCodes, shuffles: &Keys, first: usize) {
        self.shuffles = VectorKeys::load(shuffles, first);
        for (total, &of_deck) in self.totals.iter_mut().zip(&deck.totals) {
            *total = V::splat(of_deck);
        }
    }

    #[inline(always)]
    pub fn load(&mut self, deck: &DeckCodes, planes: &[Plane<u8>], first: usize) {
        for (total, plane) in self.totals.iter_mut().zip(&planes[..deck.kinds.len()]) {
            *total = V::load(&plane[first..]);
        }
    }

    #[inline(always)]
    pub fn store(&self, deck: &DeckCodes, planes: &mut [Plane<u8>], first: usize) {
        for (total, plane) in self.totals.iter().zip(&mut planes[..deck.kinds.len()]) {
            total.store(&mut plane[first..]);
        }
    }

    #[inline(always)]
    pub fn size(&self, deck: &DeckCodes) -> V {
        self.totals[(deck.kinds.len() - 1).min(KINDS - 1)] ^ V::splat(BIAS)
    }

    /// Picks a biased place in the pile, after `used` other numbers. Outside `drawing`, the place is beyond any pile.
    #[inline(always)]
    pub fn pick(&self, deck: &DeckCodes, used: usize, drawing: V::Mask) -> V {
        V::select(drawing, self.shuffles.below(used, self.size(deck)) ^ V::splat(BIAS), V::splat(i8::MAX as u8))
    }

    /// Draws the card at a biased place in the pile, or `NO_CARD` if that is beyond it.
    #[inline(always)]
    pub fn draw(&mut self, deck: &DeckCodes, place: V) -> V {
        let mut from_end = V::splat(0);
        for totals in self.totals.as_chunks_mut::<STRIDE>().0.iter_mut().take(deck.kinds.len().div_ceil(STRIDE)) {
            draw_among(totals, place, &mut from_end);
        }
        card_from_end(deck, from_end)
    }

    /// The first cards of its shuffles, up to `MOST_AT_ONCE`. The pile must hold that many.
    #[inline(always)]
    pub fn draw_many(&mut self, deck: &DeckCodes, cards: &mut [V]) {
        // All places are picked first, since they depend only on the size of the pile.
        let size = self.size(deck);
        let mut places = [size; MOST_AT_ONCE];
        for (used, (place, from_end)) in places.iter_mut().zip(&mut *cards).enumerate() {
            *place = self.shuffles.below(used, size - V::splat(used as u8)) ^ V::splat(BIAS);
            *from_end = V::splat(0);
        }
        // A few kinds go through all the draws, and so stay in registers.
        for kept in self.totals.as_chunks_mut::<STRIDE>().0.iter_mut().take(deck.kinds.len().div_ceil(STRIDE)) {
            let mut totals = *kept;
            for (&place, from_end) in places.iter().zip(&mut *cards) {
                draw_among(&mut totals, place, from_end);
            }
            *kept = totals;
        }
        for card in cards {
            *card = card_from_end(deck, *card);
        }
    }

    /// `card` may be `NO_CARD`.
    #[inline(always)]
    pub fn put_back(&mut self, deck: &DeckCodes, card: V) {
        for (total, &code) in self.totals.iter_mut().zip(&deck.codes) {
            *total = total.plus_one(V::splat(code + 1).above(card));
        }
    }

    /// In these lanes, the discards become the pile. The hands still hold the card that was just `played`.
    #[inline(always)]
    pub fn reshuffle(&mut self, deck: &DeckCodes, hands: &[[V; MAX_HAND]], hand: usize, played: V, lanes: V::Mask) {
        let kinds = deck.codes.chunks(STRIDE).zip(deck.totals.chunks(STRIDE));
        for (totals, (codes, of_deck)) in self.totals.chunks_mut(STRIDE).zip(kinds) {
            let mut beyond = [V::splat(0); STRIDE];
            let mut discards = [V::splat(BIAS); STRIDE];
            for (kind, (&code, &of_deck)) in codes.iter().zip(of_deck).enumerate() {
                beyond[kind] = V::splat(code + 1);
                discards[kind] = V::splat(of_deck).plus_one(beyond[kind].above(played));
            }
            for cards in hands {
                for &card in &cards[..hand] {
                    for (discards, beyond) in discards.iter_mut().zip(beyond) {
                        *discards = discards.minus_one(beyond.above(card));
                    }
                }
            }
            for (total, discards) in totals.iter_mut().zip(discards) {
                *total = V::select(lanes, discards, *total);
            }
        }
    }
}

/// Takes the card at `place` out of some running totals, and counts those that held it.
#[inline(always)]
fn draw_among<V: Vector>(totals: &mut [V; STRIDE], place: V, from_end: &mut V) {
    for total in totals {
        let holds_it = total.above(place);
        *total = total.minus_one(holds_it);
        *from_end = from_end.plus_one(holds_it);
    }
}

#[inline(always)]
fn card_from_end<V: Vector>(deck: &DeckCodes, from_end: V) -> V {
    let [first, second, later @ ..] = &deck.codes_from_end;
    let mut card = V::select(from_end.above(V::splat(15)), from_end.look_up(second), from_end.look_up(first));
    for (number, page) in (2..=deck.kinds.len() as u8 / 16).zip(later) {
        card = V::select(from_end.above(V::splat(16 * number - 1)), from_end.look_up(page), card);
    }
    card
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
