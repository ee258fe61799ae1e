//! The rule of movement, in lanes: a short form for standard movement, and the whole for any other.

use super::expansion::{CARDS_OWN, ExpansionPages, FieldPages};
use super::layout::{ALL_TURTLES, BIAS, FIELD};
use super::track::{MovableSets, NAMED, Track, TrackRules, matching};
use super::vector::{Mask, Vector};
use crate::card::{ARROW, LEADER, STEPS};
use crate::{Land, Riders, TURTLES};

/// The place of a group that has been lifted. It is beyond any track.
const LIFTED: u8 = 0x78;
impl<V: Vector> Track<V> {
    /// Plays `card` on the one turtle in the set `turtle`. Where the set is empty, `card` must be `NO_CARD`.
    #[inline(always)]
    pub fn advance(&mut self, track_rules: &TrackRules<V>, card: V, turtle: V) {
        const EIGHT_STEPS: [u8; 16] = [24, 16, 8, 248, 240, 0, 0, 0, 24, 16, 8, 248, 240, 0, 0, 0];
        let start = V::splat(BIAS);
        let mut named = [start.equals(start); TURTLES];
        let mut from = start;
        for (colour, named) in named.iter_mut().enumerate() {
            *named = turtle.equals(V::splat(1 << colour));
            from = V::select(*named, self.0[colour], from);
        }
        if let Some(expansion) = track_rules.expansion {
            return expansion.advance(self, track_rules, card, named, from);
        }
        // The start is the least signed byte, so saturation stops a move there.
        let to_field = (from & V::splat(FIELD)).saturating_add(card.look_up(&EIGHT_STEPS)).min(track_rules.cabbage);
        let mut shift = to_field - from;
        for field in self.fields() {
            shift = shift.plus_one(field.equals(to_field));
        }
        // Saturating again brings a whole tower down to height 0 on the start.
        let shift = V::select(to_field.equals(start), start, shift);
        // The places from `from` to the top of its tower move, and on the start none but the turtle's own.
        let offset = start - from;
        let end = start | (V::splat(8) - (from & V::splat(!FIELD))).only(from.above(start));
        for (place, named) in self.0.iter_mut().zip(named) {
            *place = place.saturating_add(shift.only(named | end.above(*place + offset)));
        }
    }
}

impl ExpansionPages {
    #[inline(always)]
    fn at<V: Vector>(&self, [near, far]: &FieldPages, field: V) -> V {
        let entry = field.look_up(near);
        if self.has_long_track { V::select(field.above(V::splat(15)), field.look_up(far), entry) } else { entry }
    }

    /// The number that a table's row has for each card's effect.
    #[inline(always)]
    pub fn effect_number<V: Vector>(&self, card: V) -> V {
        decode(card).1.look_up(&self.numbers)
    }

    /// Fills in the turtles that each card of a hand can move.
    #[inline(always)]
    pub fn legal<V: Vector>(
        &self,
        hand: &[V],
        track: &Track<V>,
        rules: &TrackRules<V>,
        &MovableSets { on_cabbage, on_start, last }: &MovableSets<V>,
        turtles: &mut [V],
    ) {
        let forward = on_cabbage ^ V::splat(ALL_TURTLES);
        let free = if self.is_locked { forward } else { V::splat(ALL_TURTLES) };
        let backward = (on_start ^ V::splat(ALL_TURTLES)) & free;
        let (ridden, riding) = if self.has_zero_steps { stacked(track) } else { (V::splat(0), V::splat(0)) };
        let states = [forward, backward, ridden & free, riding & forward, riding & on_cabbage & free];
        let leaders = self.leaders(track, rules);
        for (&card, turtles) in hand.iter().zip(turtles) {
            let (target, effect) = decode(card);
            let named = target.look_up(&NAMED)
                | last.only(target.equals(V::splat(ARROW as u8)))
                | leaders.only(target.equals(V::splat(LEADER as u8)));
            let mut able = V::splat(0);
            for (&state, needs) in states.iter().zip(&self.needs) {
                able = able | state & effect.look_up(needs);
            }
            *turtles = named & able;
        }
    }

    #[inline(always)]
    fn leaders<V: Vector>(&self, track: &Track<V>, rules: &TrackRules<V>) -> V {
        let fields = track.fields();
        let mut foremost = V::splat(BIAS);
        for field in fields {
            let counted = if self.is_locked { V::select(field.equals(rules.cabbage), foremost, field) } else { field };
            foremost = foremost.max(counted);
        }
        matching(&fields, foremost)
    }

    /// Makes a move in its four steps. The `named` turtle stands at the place `from`, and in some lanes there is none.
    #[inline(always)]
    fn advance<V: Vector>(
        &self,
        track: &mut Track<V>,
        rules: &TrackRules<V>,
        card: V,
        named: [V::Mask; TURTLES],
        from: V,
    ) {
        let effect = decode(card).1;
        let (steps, riders) = (effect.look_up(&self.steps), effect.look_up(&self.riders));
        let from_field = from & V::splat(FIELD);
        let carries = riders.equals(V::splat(Riders::Carry as u8));
        let (mut group, mut staying, mut size) = (named, named, V::splat(0));
        for (turtle, place) in track.0.iter_mut().enumerate() {
            let rides = (*place & V::splat(FIELD)).equals(from_field) & place.above(from);
            (group[turtle], staying[turtle]) = (named[turtle] | rides & carries, rides.unless(carries));
            *place = V::select(group[turtle], *place - from + V::splat(LIFTED), place.minus_one(staying[turtle]));
            size = size.plus_one(group[turtle]);
        }
        if self.sheds {
            let sheds = riders.equals(V::splat(Riders::Shed as u8));
            for rider in &mut staying {
                *rider = *rider & sheds;
            }
            put_on_top(track, staying, from, one_back(from_field));
        }

        let field = (from ^ V::splat(BIAS)).shift_right_3();
        let arrival = (field + steps).max(self.at(&self.stops[0], field)).min(self.at(&self.stops[1], field));
        let stays = steps.equals(V::splat(0));
        let end = V::select(stays, from_field, self.at(&self.ends, arrival));
        let by_stone = self.at(&self.stone_land, arrival);
        let land = V::select(stays | by_stone.equals(V::splat(CARDS_OWN)), effect.look_up(&self.land), by_stone);

        let mut there = named;
        for (there, field) in there.iter_mut().zip(track.fields()) {
            *there = field.equals(end);
        }
        if self.pushes {
            let pushes = land.equals(V::splat(Land::Push as u8)).unless(end.equals(rules.cabbage));
            let mut pushed = there;
            for (pushed, there) in pushed.iter_mut().zip(&mut there) {
                (*pushed, *there) = (*there & pushes, there.unless(pushes));
            }
            put_on_top(track, pushed, end, one_back(end));
        }
        let is_on_start = end.equals(V::splat(BIAS));
        let goes_under = land.equals(V::splat(Land::Under as u8)).unless(is_on_start);
        let mut below = V::splat(0);
        for there in there {
            below = below.plus_one(there);
        }
        let shift = end + below.except(goes_under) - V::splat(LIFTED);
        for (turtle, place) in track.0.iter_mut().enumerate() {
            let landed = V::select(is_on_start, end, *place + shift);
            *place = V::select(group[turtle], landed, *place + size.only(there[turtle] & goes_under));
        }
    }
}

/// The index of a card's target, and that of its effect.
#[inline(always)]
fn decode<V: Vector>(card: V) -> (V, V) {
    let (high, low) = (card.shift_right_3(), card & V::splat(7));
    let is_custom = high.above(V::splat(ARROW as u8));
    (V::select(is_custom, low, high), V::select(is_custom, high - V::splat((LEADER - STEPS.len()) as u8), low))
}

/// The turtles that have a rider, and those that ride.
#[inline(always)]
fn stacked<V: Vector>(track: &Track<V>) -> (V, V) {
    let no = V::Mask::default();
    let (mut ridden, mut riding) = ([no; TURTLES], [no; TURTLES]);
    for (turtle, &place) in track.0.iter().enumerate() {
        riding[turtle] = (place & V::splat(!FIELD)).above(V::splat(0));
        for other in (0..TURTLES).filter(|&other| other != turtle) {
            ridden[turtle] = ridden[turtle] | track.0[other].equals(place + V::splat(1));
        }
    }
    (V::set_of(ridden), V::set_of(riding))
}

/// The start is the least signed byte, so saturation stops there.
#[inline(always)]
fn one_back<V: Vector>(field: V) -> V {
    field.saturating_add(V::splat(8_u8.wrapping_neg()))
}

/// Puts a stack, whose lowest turtle is at the place `bottom`, on whatever stands on a field. On the start it comes apart.
#[inline(always)]
fn put_on_top<V: Vector>(track: &mut Track<V>, stack: [V::Mask; TURTLES], bottom: V, field: V) {
    let mut shift = field - bottom;
    for other in track.fields() {
        shift = shift.plus_one(other.equals(field));
    }
    let is_on_start = field.equals(V::splat(BIAS));
    for (place, moves) in track.0.iter_mut().zip(stack) {
        *place = V::select(moves, V::select(is_on_start, field, *place + shift), *place);
    }
}
