//! The board, in lanes.

use super::expansion::ExpansionPages;
use super::layout::{ALL_TURTLES, BIAS, FIELD};
use super::openings::DeckCodes;
use super::vector::Vector;
use crate::rules::{Arrow, Order};
use crate::table::Page;
use crate::{Rules, TURTLES};

/// Each turtle's place.
#[derive(Clone, Copy, Default)]
pub(super) struct Track<V>(pub [V; TURTLES]);

/// What the rules say of the track, in every lane.
#[derive(Clone, Copy)]
pub(super) struct TrackRules<'a, V> {
    pub cabbage: V,
    pub before_cabbage: V,
    /// The most turtles on the cabbage in a game that goes on.
    pub most_while_open: V,
    /// If an arrow moves only the trailing turtle of a tower: the [`flip`] of the stones.
    pub trailing: Option<V>,
    pub expansion: Option<&'a ExpansionPages>,
}

impl<'a, V: Vector> TrackRules<'a, V> {
    #[inline(always)]
    pub fn of(rules: &Rules, deck: &'a DeckCodes) -> Self {
        Self {
            expansion: deck.expansion.as_ref(),
            cabbage: V::splat(cabbage(rules)),
            before_cabbage: V::splat(cabbage(rules).wrapping_sub(1)),
            most_while_open: V::splat(rules.finishers - 1),
            trailing: (rules.arrow == Arrow::Trailing).then_some(V::splat(flip(rules.stone_order))),
        }
    }

    /// Whether this set of turtles on the cabbage ends the game.
    #[inline(always)]
    pub fn ends_with(&self, on_cabbage: V) -> V::Mask {
        size(on_cabbage).above(self.most_while_open)
    }
}

/// The sets of turtles that decide what is legal.
#[derive(Clone, Copy)]
pub(super) struct MovableSets<V> {
    pub on_cabbage: V,
    pub on_start: V,
    pub last: V,
}

/// The turtles that each target names, except those that depend on the board.
pub(super) const NAMED: Page = [1, 2, 4, 8, 16, ALL_TURTLES, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

fn cabbage(rules: &Rules) -> u8 {
    BIAS.wrapping_add(8 * rules.cabbage())
}

/// What turns a place into a number that is larger for the turtle that ranks first.
fn flip(order: Order) -> u8 {
    if order == Order::Top { 0 } else { 7 }
}

/// The size of a set of turtles.
#[inline(always)]
pub(super) fn size<V: Vector>(turtles: V) -> V {
    turtles.look_up(&[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]).plus_one(turtles.above(V::splat(15)))
}

/// In each lane, the entry for that lane's colour index.
#[inline(always)]
pub(super) fn pick<V: Vector>(entries: &[V], colour: V) -> V {
    let mut picked = entries[0];
    for (index, &entry) in entries.iter().enumerate().skip(1) {
        picked = V::select(colour.equals(V::splat(index as u8)), entry, picked);
    }
    picked
}

/// The set of turtles whose entry is `wanted`.
#[inline(always)]
pub(super) fn matching<V: Vector>(entries: &[V; TURTLES], wanted: V) -> V {
    let mut members = [wanted.equals(wanted); TURTLES];
    for (member, entry) in members.iter_mut().zip(entries) {
        *member = entry.equals(wanted);
    }
    V::set_of(members)
}

impl<V: Vector> Track<V> {
    #[inline(always)]
    pub fn fields(&self) -> [V; TURTLES] {
        let mut fields = self.0;
        for field in &mut fields {
            *field = *field & V::splat(FIELD);
        }
        fields
    }

    #[inline(always)]
    pub fn on_cabbage(&self, track_rules: &TrackRules<V>) -> V {
        let mut members = [track_rules.cabbage.equals(track_rules.cabbage); TURTLES];
        for (member, place) in members.iter_mut().zip(&self.0) {
            *member = place.above(track_rules.before_cabbage);
        }
        V::set_of(members)
    }

    #[inline(always)]
    pub fn movable(&self, track_rules: &TrackRules<V>, on_cabbage: V) -> MovableSets<V> {
        let mut order = self.fields();
        if let Some(flip) = track_rules.trailing {
            for (order, &place) in order.iter_mut().zip(&self.0) {
                *order = place ^ flip;
            }
        }
        let rearmost = order[0].min(order[1]).min(order[2].min(order[3])).min(order[4]);
        let last = matching(&order, rearmost);
        // Turtles on the start are level, and all of them are last.
        MovableSets { on_cabbage, on_start: last.only(V::splat(BIAS + 8).above(rearmost)), last }
    }

    /// Each seat's standing, as `Standing` writes it.
    #[inline(always)]
    pub fn standings(&self, rules: &Rules, roles: &[V]) -> [V; TURTLES] {
        let mut progress = self.0;
        for (progress, &role) in progress.iter_mut().zip(roles) {
            let place = pick(&self.0, role);
            let finished = (place & V::splat(FIELD)).equals(V::splat(cabbage(rules)));
            *progress =
                place ^ V::select(finished, V::splat(flip(rules.cabbage_order)), V::splat(flip(rules.stone_order)));
        }
        // Each seat is level with itself, so the count starts from -1.
        let mut standings = [V::splat(u8::MAX); TURTLES];
        for (standing, &own) in standings.iter_mut().zip(&progress) {
            for rival in &progress[..roles.len()] {
                *standing = standing.plus_one(rival.equals(own)) + V::splat(TURTLES as u8).only(rival.above(own));
            }
        }
        standings
    }
}
