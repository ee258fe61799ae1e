//! What `crate::observation` and `crate::action` write, with a plane for each number.

use shell_sprint::Rules;
use shell_sprint_engine::{BATCH, GuestSight, MAX_HAND, Simd, TURTLES};

use super::planes::{Bytes, ZEROS, copy_lane, only, plane};
use crate::action::{ACTIONS, FAMILY, SYMBOLS};
use crate::observation::{
    CABBAGE, CARRIED_BACK, CARRIED_FORWARD, COLOUR, DISCARDS, FIELD, HAND, HEIGHT, LAST_ACTION, MOVED_BACK,
    MOVED_FORWARD, OPEN_ROLES, PASSES, PLAYERS, ROUND, SEAT, SIZE,
};

const FIVE: u8 = TURTLES as u8;

/// 0 for the player's own colour, and then on through the colours.
#[inline(always)]
fn counted_from(role: u8, colour: u8) -> u8 {
    colour.wrapping_sub(role).wrapping_add(only(colour < role, FIVE))
}

/// By turtle, counted from `roles`: its colour's plane. Those are `stride` apart.
#[inline(always)]
fn by_turtle(roles: &Bytes, planes: &[Bytes], stride: usize) -> [Bytes; TURTLES] {
    let mut turned = [ZEROS; TURTLES];
    for (turtle, bytes) in turned.iter_mut().enumerate() {
        for role in 0..TURTLES {
            let of_colour = &planes[(role + turtle) % TURTLES * stride];
            *bytes = plane(|lane| bytes[lane] | only(roles[lane] == role as u8, of_colour[lane]));
        }
    }
    turned
}

/// Sets of colours as sets of turtles, counted from `roles`.
#[inline(always)]
fn turned_sets(roles: &Bytes, sets: &Bytes) -> Bytes {
    let mut turned = *sets;
    for role in 1..FIVE {
        let once_more = |set: u8| set >> 1 | (set & 1) << (FIVE - 1);
        turned = plane(|lane| turned[lane] ^ only(roles[lane] >= role, turned[lane] ^ once_more(turned[lane])));
    }
    turned
}

/// A card's action on the player's own turtle.
#[inline(always)]
fn first_action(card: u8) -> u8 {
    (card >> 4).saturating_sub(FIVE - 1).wrapping_mul(FAMILY as u8).wrapping_add(card & 15)
}

/// What each seat has done: the start of the observation.
#[repr(align(64))]
pub struct Deeds {
    sums: [Bytes; LAST_ACTION.end],
    /// By turtle, after the turns that have been counted.
    fields: [Bytes; TURTLES],
}

impl Deeds {
    pub const NONE: Self = Self { sums: [ZEROS; _], fields: [ZEROS; _] };

    pub fn sums(&self) -> &[Bytes] {
        &self.sums
    }

    pub fn replace(&mut self, lane: usize, others: &Self, its_lane: usize) {
        copy_lane(&mut self.sums, lane, &others.sums, its_lane);
        copy_lane(&mut self.fields, lane, &others.fields, its_lane);
    }

    /// Counts the latest turn, which was this seat's.
    pub fn add(&mut self, simd: Simd, seat: usize, sight: &GuestSight) {
        simd.accelerate(
            #[inline(always)]
            || self.count(seat, sight),
        );
    }

    #[inline(always)]
    fn count(&mut self, seat: usize, sight: &GuestSight) {
        let named = turned_sets(&sight.roles[0], &sight.turtle);
        let fields = by_turtle(&sight.roles[0], &sight.fields, 1);
        let mut action = plane(|lane| first_action(sight.card[lane]).wrapping_add(1));
        for (turtle, (before, after)) in self.fields.iter().zip(&fields).enumerate() {
            let is_named = plane(|lane| only(named[lane] == 1 << turtle, u8::MAX));
            let forward = plane(|lane| after[lane].saturating_sub(before[lane]));
            let back = plane(|lane| before[lane].saturating_sub(after[lane]));
            for (moved, carried, steps) in
                [(MOVED_FORWARD, CARRIED_FORWARD, &forward), (MOVED_BACK, CARRIED_BACK, &back)]
            {
                let sums = &mut self.sums[moved][seat * TURTLES + turtle];
                *sums = plane(|lane| sums[lane].saturating_add(steps[lane] & is_named[lane]));
                let sums = &mut self.sums[carried][seat * TURTLES + turtle];
                *sums = plane(|lane| sums[lane].saturating_add(steps[lane] & !is_named[lane]));
            }
            action = plane(|lane| action[lane].wrapping_add(is_named[lane] & (turtle * SYMBOLS) as u8));
        }
        self.fields = fields;
        let passes = &mut self.sums[PASSES][seat];
        *passes = plane(|lane| passes[lane].saturating_add(only(named[lane] == 0, sight.took_turn[lane] & 1)));
        let last = &mut self.sums[LAST_ACTION][seat];
        *last = plane(|lane| last[lane] & !sight.took_turn[lane] | only(named[lane] != 0, action[lane]));
    }
}

/// The rest of the observation.
#[repr(align(64))]
pub struct Present {
    /// Those of the deeds are not used.
    planes: [Bytes; SIZE],
    held: usize,
    open_roles: usize,
}

impl Present {
    pub fn new(rules: &Rules, players: usize) -> Self {
        let mut planes = [ZEROS; SIZE];
        planes[PLAYERS.start] = [players as u8; BATCH];
        planes[CABBAGE.start] = [rules.cabbage(); BATCH];
        Self { planes, held: rules.hand(), open_roles: if rules.roles_are_open() { players } else { 0 } }
    }

    pub fn planes(&self) -> &[Bytes] {
        &self.planes[LAST_ACTION.end..]
    }

    pub fn look(&mut self, simd: Simd, sight: &GuestSight) {
        simd.accelerate(
            #[inline(always)]
            || self.write(sight),
        );
    }

    #[inline(always)]
    fn write(&mut self, sight: &GuestSight) {
        const COLOURED: usize = TURTLES * SYMBOLS;
        let (planes, roles) = (&mut self.planes, &sight.roles[0]);
        planes[FIELD].copy_from_slice(&by_turtle(roles, &sight.fields, 1));
        planes[HEIGHT].copy_from_slice(&by_turtle(roles, &sight.heights, 1));

        let mut hand = [ZEROS; MAX_HAND];
        for (places, cards) in hand[..self.held].iter_mut().zip(&sight.hand) {
            *places = plane(|lane| {
                let target = cards[lane] >> 4;
                let target = target ^ only(target < FIVE, target ^ counted_from(roles[lane], target));
                target.wrapping_mul(SYMBOLS as u8).wrapping_add(cards[lane] & 15)
            });
        }
        for (card, counts) in planes[HAND].iter_mut().enumerate() {
            let mut copies = ZEROS;
            for places in &hand[..self.held] {
                copies = plane(|lane| copies[lane].wrapping_add(u8::from(places[lane] == card as u8)));
            }
            *counts = copies;
        }

        for symbol in 0..SYMBOLS {
            for (turtle, copies) in by_turtle(roles, &sight.discards[symbol..], SYMBOLS).iter().enumerate() {
                planes[DISCARDS][turtle * SYMBOLS + symbol] = *copies;
            }
        }
        planes[DISCARDS][COLOURED..].copy_from_slice(&sight.discards[COLOURED..]);

        for turtle in 0..TURTLES {
            planes[COLOUR][turtle] = plane(|lane| u8::from(roles[lane] == turtle as u8));
            for (seat, theirs) in sight.roles[..self.open_roles].iter().enumerate() {
                planes[OPEN_ROLES][seat * TURTLES + turtle] =
                    plane(|lane| u8::from(counted_from(roles[lane], theirs[lane]) == turtle as u8));
            }
        }
        planes[SEAT.start] = sight.seat;
        planes[ROUND.start] = sight.rounds;
    }
}

/// By family and symbol: the turtles on which it may be played.
#[repr(align(64))]
pub struct Legal([Bytes; ACTIONS / TURTLES]);

impl Legal {
    pub const NONE: Self = Self([ZEROS; _]);

    pub fn replace(&mut self, lane: usize, others: &Self, its_lane: usize) {
        copy_lane(&mut self.0, lane, &others.0, its_lane);
    }

    #[inline]
    pub fn allows(&self, lane: usize, action: i64) -> bool {
        let Some(action) = usize::try_from(action).ok().filter(|&action| action < ACTIONS) else { return false };
        self.0[action / FAMILY * SYMBOLS + action % SYMBOLS][lane] >> (action % FAMILY / SYMBOLS) & 1 == 1
    }

    /// Notes what is on offer with a hand of `held` cards, and returns its mask.
    pub fn find(&mut self, simd: Simd, held: usize, sight: &GuestSight) -> [Bytes; ACTIONS] {
        let mut mask = [ZEROS; ACTIONS];
        simd.accelerate(
            #[inline(always)]
            || self.write(held, sight, &mut mask),
        );
        mask
    }

    #[inline(always)]
    fn write(&mut self, held: usize, sight: &GuestSight, mask: &mut [Bytes; ACTIONS]) {
        let mut hand = [[ZEROS; 2]; MAX_HAND];
        for (slot, card) in hand[..held].iter_mut().enumerate() {
            let actions = plane(|lane| first_action(sight.hand[slot][lane]));
            *card = [actions, turned_sets(&sight.roles[0], &sight.offered[slot])];
        }
        for (kind, legal) in self.0.iter_mut().enumerate() {
            let first = kind / SYMBOLS * FAMILY + kind % SYMBOLS;
            let mut turtles = ZEROS;
            for [actions, offered] in &hand[..held] {
                turtles = plane(|lane| turtles[lane] | only(actions[lane] == first as u8, offered[lane]));
            }
            for turtle in 0..TURTLES {
                mask[first + turtle * SYMBOLS] = plane(|lane| u8::from(turtles[lane] & 1 << turtle != 0));
            }
            *legal = turtles;
        }
    }
}
