//! Choosing a move, in lanes: what is legal, and which of it the dice pick.

use super::track::{ALL_TURTLES, Movable, size};
use super::vector::Vector;
use crate::TURTLES;
use crate::card::ARROW;
use crate::table::Page;

/// Fills in the turtles that each card of a sorted hand can move. A second copy of a card gets none.
#[inline(always)]
pub(super) fn legal<V: Vector>(hand: &[V], movable: &Movable<V>, turtles: &mut [V]) {
    const NAMED: Page = [1, 2, 4, 8, 16, ALL_TURTLES, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    const BACKWARD: Page = [0, 0, 0, 0xff, 0xff, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 0, 0, 0];
    let forward = movable.on_cabbage ^ V::splat(ALL_TURTLES);
    let difference = movable.on_cabbage ^ movable.on_start;
    for (slot, (&card, turtles)) in hand.iter().zip(turtles).enumerate() {
        let named = V::select(card.above(V::splat(8 * ARROW as u8 - 1)), movable.last, card.eighth().look_up(&NAMED));
        *turtles = named & (forward ^ (difference & card.look_up(&BACKWARD)));
        if slot > 0 {
            *turtles = turtles.except(card.equals(hand[slot - 1]));
        }
    }
}

/// Fills in the number of moves before each card's, and returns the number of all.
#[inline(always)]
pub(super) fn count<V: Vector>(turtles: &[V], before: &mut [V]) -> V {
    let mut moves = V::splat(0);
    for (before, &turtles) in before.iter_mut().zip(turtles) {
        *before = moves;
        moves = moves + size(turtles);
    }
    moves
}

/// The move with this number: its card, and its turtle as a set.
#[inline(always)]
pub(super) fn nth<V: Vector>(number: V, hand: &[V], turtles: &[V], before: &[V]) -> (V, V) {
    let mut card = hand[0];
    let mut choice = turtles[0];
    let mut passed = V::splat(0);
    for slot in 1..hand.len() {
        let (before, too_far) = (before[slot], before[slot].above(number));
        card = V::select(too_far, card, hand[slot]);
        choice = V::select(too_far, choice, turtles[slot]);
        passed = passed.max(before.except(too_far));
    }
    let skip = number - passed;
    for skipped in 0..TURTLES as u8 - 1 {
        choice = choice & choice.minus_one(skip.above(V::splat(skipped)));
    }
    (card, choice & (V::splat(0) - choice))
}
