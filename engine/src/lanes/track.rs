//! The board, in lanes.

use super::layout::{BIAS, FIELD};
use super::vector::Vector;
use crate::{Arrow, Order, Rules, TURTLES};

/// Each turtle's place.
#[derive(Clone, Copy)]
pub(super) struct Track<V>(pub [V; TURTLES]);

/// The sets of turtles that decide what is legal.
#[derive(Clone, Copy)]
pub(super) struct Movable<V> {
    pub on_cabbage: V,
    pub on_start: V,
    pub last: V,
}

pub(super) const ALL_TURTLES: u8 = (1 << TURTLES) - 1;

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
    let mut set = V::splat(0);
    for entry in entries.iter().rev() {
        set = (set + set).plus_one(entry.equals(wanted));
    }
    set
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
    pub fn movable(&self, rules: &Rules) -> Movable<V> {
        let fields = self.fields();
        let mut order = fields;
        if rules.arrow == Arrow::Trailing {
            for (order, &place) in order.iter_mut().zip(&self.0) {
                *order = place ^ V::splat(flip(rules.stone_order));
            }
        }
        let rearmost = order[0].min(order[1]).min(order[2].min(order[3])).min(order[4]);
        Movable {
            on_cabbage: matching(&fields, V::splat(cabbage(rules))),
            on_start: matching(&fields, V::splat(BIAS)),
            last: matching(&order, rearmost),
        }
    }

    /// Plays `card` on the one turtle in the set `turtle`, in the lanes that are `moving`.
    #[inline(always)]
    pub fn advance(&mut self, rules: &Rules, card: V, turtle: V, moving: V::Mask) {
        const EIGHT_STEPS: [u8; 16] = [24, 16, 8, 248, 240, 0, 0, 0, 24, 16, 8, 248, 240, 0, 0, 0];
        let fields = self.fields();
        let mut named = [moving; TURTLES];
        let mut from = V::splat(0);
        for (colour, named) in named.iter_mut().enumerate() {
            *named = turtle.equals(V::splat(1 << colour));
            from = from | self.0[colour].only(*named);
        }
        let from_field = from & V::splat(FIELD);
        // The start is the least signed byte, so saturation stops a move there.
        let to_field = from_field.saturating_add(card.look_up(&EIGHT_STEPS)).min(V::splat(cabbage(rules)));
        let mut shift = to_field - from;
        for field in fields {
            shift = shift.plus_one(field.equals(to_field));
        }
        // Saturating again brings a whole tower down to height 0 on the start.
        let shift = V::select(to_field.equals(V::splat(BIAS)), V::splat(BIAS), shift).only(moving);
        for ((place, field), named) in self.0.iter_mut().zip(fields).zip(named) {
            let carried = named | (field.equals(from_field) & place.above(from));
            *place = place.saturating_add(shift.only(carried));
        }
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
