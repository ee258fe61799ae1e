//! Choosing a move, in lanes: what is legal, and which of it the dice pick.

use super::dice::VectorKeys;
use super::layout::ALL_TURTLES;
use super::track::{NAMED, Track, TrackRules, size};
use super::vector::Vector;
use crate::Policies;
use crate::card::ARROW;
use crate::chance::{SHARE_COUNTERS, hundredths};
use crate::table::Page;

/// The policy without mistakes by which each lane plays the turn that is `turns` on from where its `luck` stands.
#[inline(always)]
pub(super) fn without_mistakes<V: Vector>(policies: &Policies, mut policy: V, luck: &VectorKeys<V>, turns: usize) -> V {
    if policies.epsilon_policies.is_empty() {
        return policy;
    }
    let mut drawn = [V::splat(100); 2];
    for (drawn, counter) in drawn.iter_mut().zip(SHARE_COUNTERS) {
        *drawn = luck.below(counter as usize + turns, *drawn);
    }
    for epsilon in &policies.epsilon_policies {
        let [high, low] = hundredths(epsilon.share);
        let errs = V::splat(high).above(drawn[0]) | V::splat(high).equals(drawn[0]) & V::splat(low).above(drawn[1]);
        policy = V::select(policy.equals(V::splat(epsilon.policy.0)), V::splat(epsilon.usual.0).except(errs), policy);
    }
    policy
}

/// Fills in the turtles that each card of a sorted hand can move. A second copy of a card gets none.
#[inline(always)]
pub(super) fn legal<V: Vector>(hand: &[V], track: &Track<V>, rules: &TrackRules<V>, on_cabbage: V, turtles: &mut [V]) {
    const BACKWARD: Page = [0, 0, 0, 0xff, 0xff, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 0, 0, 0];
    let movable = track.movable(rules, on_cabbage);
    if let Some(expansion) = rules.expansion {
        expansion.legal(hand, track, rules, &movable, turtles);
        for (slot, turtles) in turtles[..hand.len()].iter_mut().enumerate() {
            *turtles = unless_repeated(hand, slot, *turtles);
        }
        return;
    }
    let forward = movable.on_cabbage ^ V::splat(ALL_TURTLES);
    let backward = movable.on_start ^ V::splat(ALL_TURTLES);
    for (slot, (&card, turtles)) in hand.iter().zip(turtles).enumerate() {
        let is_arrow = card.above(V::splat(8 * ARROW as u8 - 1));
        let named = V::select(is_arrow, movable.last, card.shift_right_3().look_up(&NAMED));
        let able = forward ^ (forward ^ backward) & card.look_up(&BACKWARD);
        *turtles = unless_repeated(hand, slot, named & able);
    }
}

#[inline(always)]
fn unless_repeated<V: Vector>(hand: &[V], slot: usize, turtles: V) -> V {
    if slot == 0 { turtles } else { turtles.except(hand[slot].equals(hand[slot - 1])) }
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

/// These are looked up by the first four turtles of a set. When those run out, the fifth is the one that is left.
const FIRST: Page = [16, 1, 2, 1, 4, 1, 2, 1, 8, 1, 2, 1, 4, 1, 2, 1];
const SECOND: Page = [16, 16, 16, 2, 16, 4, 4, 2, 16, 8, 8, 2, 8, 4, 4, 2];
const WITHOUT_TWO: Page = [0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 8, 0, 8, 8, 12];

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
        passed = V::select(too_far, passed, before);
    }
    let skip = number - passed;
    let rest = V::select(skip.above(V::splat(1)), choice.look_up(&WITHOUT_TWO), choice).except(skip.above(V::splat(3)));
    let is_even = (skip & V::splat(1)).equals(V::splat(0));
    (card, V::select(is_even, rest.look_up(&FIRST), rest.look_up(&SECOND)))
}
