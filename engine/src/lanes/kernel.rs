//! Dealing and the turn loop, in lanes. All lanes take their turns together, so the mover's seat is the same in all.

use super::choice::{Rows, legal, locate, roll};
use super::layout::{BIAS, Deck, NO_CARD, Openings, Streams, code};
use super::piles::{Piles, replace};
use super::track::{ALL_TURTLES, Track, size};
use super::vector::{Kernel, Mask, Vector};
use super::{BATCH, Outcomes, Plane};
use crate::{Key, MAX_HAND, Move, Policies, Policy, Standing, TURTLES};

const LANE_NUMBERS: Plane<u8> = {
    let mut numbers = [0; BATCH];
    let mut lane = 0;
    while lane < BATCH {
        numbers[lane] = lane as u8;
        lane += 1;
    }
    numbers
};

/// Deals the hands of the first `len` lanes from their shuffles.
pub(super) struct Deal<'a> {
    pub deck: &'a Deck,
    pub players: usize,
    pub hand: usize,
    pub len: usize,
    pub openings: &'a mut Openings,
}

impl Kernel for Deal<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let (openings, nothing) = (self.openings, V::splat(NO_CARD));
        for first in (0..self.len).step_by(V::LANES) {
            let mut piles = Piles::<V>::new(self.deck, openings.shuffles.part::<V>(first));
            for planes in &mut openings.hands[..self.players] {
                let mut hand = [nothing; MAX_HAND];
                for held in 1..=self.hand {
                    replace(&mut hand[..held], nothing, piles.exchange(nothing, nothing.equals(nothing)));
                }
                for (plane, card) in planes.iter_mut().zip(hand) {
                    card.store(&mut plane[first..]);
                }
            }
            for (plane, kind) in openings.pile.iter_mut().zip(piles.kinds()) {
                kind.pile.store(&mut plane[first..]);
            }
            openings.shuffles.low[first..][..V::LANES].copy_from_slice(&piles.shuffles.low[..V::LANES]);
        }
        openings.places = [[BIAS; BATCH]; TURTLES];
        openings.discards[..self.deck.kinds.len()].fill([BIAS; BATCH]);
        (openings.passes_in_a_row, openings.turns) = ([0; BATCH], 0);
    }
}

/// How a rollout differs from a whole game.
pub(super) struct Rollout<'a> {
    pub first: Move,
    /// Play stops when this many turns have been taken in all.
    pub last_turn: usize,
    /// Receives the first mover's position, or `OVER`.
    pub positions: &'a mut Plane<u32>,
}

pub(super) const OVER: u32 = u32::MAX;

/// Plays the first `len` lanes on from their openings.
pub(super) struct Play<'a> {
    pub policies: &'a Policies,
    pub deck: &'a Deck,
    pub openings: &'a Openings,
    pub len: usize,
    pub seats: &'a [&'a Plane<Policy>],
    pub luck: &'a Plane<Key>,
    pub rollout: Option<Rollout<'a>>,
    pub outcomes: &'a mut Outcomes,
}

impl Kernel for Play<'_> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        for first in (0..self.len).step_by(V::LANES) {
            // A hand of known size lets the compiler unroll the loops over it and keep it in registers.
            match self.policies.rules.hand() {
                5 => self.play::<V>(first, 5),
                hand => self.play::<V>(first, hand.min(MAX_HAND)),
            }
        }
    }
}

impl Play<'_> {
    #[inline(always)]
    fn play<V: Vector>(&mut self, first: usize, hand_size: usize) {
        let (rules, openings, players) = (&self.policies.rules, self.openings, self.seats.len());
        let zero = V::splat(0);
        let mut track = Track([zero; TURTLES]);
        let (mut roles, mut hands, mut rows) = ([zero; TURTLES], [[zero; MAX_HAND]; TURTLES], [None; TURTLES]);
        for (place, plane) in track.0.iter_mut().zip(&openings.places) {
            *place = V::load(&plane[first..]);
        }
        for seat in 0..players {
            let mut indices = [0; BATCH];
            for (index, role) in indices.iter_mut().zip(&openings.roles[seat][first..][..V::LANES]) {
                *index = role.index() as u8;
            }
            roles[seat] = V::load(&indices);
            rows[seat] = Rows::new(self.policies, &self.seats[seat][first..][..V::LANES]);
            for (card, plane) in hands[seat][..hand_size].iter_mut().zip(&openings.hands[seat]) {
                *card = V::load(&plane[first..]);
            }
        }
        let mut piles = Piles::<V>::new(self.deck, openings.shuffles.part::<V>(first));
        for (index, kind) in piles.kinds().iter_mut().enumerate() {
            (kind.pile, kind.discards) =
                (V::load(&openings.pile[index][first..]), V::load(&openings.discards[index][first..]));
        }
        let mut luck = Streams::ZERO;
        for (lane, &key) in self.luck[first..][..V::LANES].iter().enumerate() {
            luck.set(lane, key, openings.turns as u32);
        }

        let (mut forced, last_turn) = match &self.rollout {
            Some(rollout) => (Some(rollout.first), rollout.last_turn.min(rules.max_turns())),
            None => (None, rules.max_turns()),
        };
        let (mut turns, mut seat) = (openings.turns, openings.turns % players);
        let mut passes_in_a_row = V::load(&openings.passes_in_a_row[first..]);
        let mut live = V::splat(self.len as u8).above(V::load(&LANE_NUMBERS[first..]));
        let (mut length_low, mut length_high) = (zero, zero);
        let finished = loop {
            let movable = track.movable(rules);
            let finished = size(movable.forward ^ V::splat(ALL_TURTLES)).above(V::splat(rules.finishers - 1));
            length_low = V::select(live, V::splat(turns as u8), length_low);
            length_high = V::select(live, V::splat((turns >> 8) as u8), length_high);
            live = live.unless(finished | passes_in_a_row.equals(V::splat(players as u8)));
            if turns >= last_turn || !live.any() {
                break finished;
            }

            let hand = &mut hands[seat][..hand_size];
            let turtles = &mut [zero; MAX_HAND][..hand_size];
            legal(hand, &movable, turtles);
            if let (Some(rows), None) = (&rows[seat], forced) {
                rows.keep_best(self.policies, self.deck, &track, roles[seat], hand, turtles);
            }
            let (mut card, mut turtle, stuck) = roll(hand, turtles, &mut luck);
            if let Some(play) = forced.take() {
                (card, turtle) = (V::splat(code(play.card)), V::splat(1 << play.turtle.index()));
            }

            let (moving, passing) = (live.unless(stuck), live & stuck);
            track.advance(rules, card, turtle, moving);
            let played = V::select(moving, card, V::splat(NO_CARD));
            replace(hand, played, piles.exchange(played, moving));
            passes_in_a_row = (passes_in_a_row + V::splat(1)).only(passing);
            if passing.any() {
                piles.shuffles.step_back::<V>(passing);
            }
            turns += 1;
            seat = if seat + 1 == players { 0 } else { seat + 1 };
        };

        let standings = track.standings(rules, &roles[..players]);
        for (plane, standings) in self.outcomes.standings.iter_mut().zip(&standings[..players]) {
            for (standing, byte) in plane[first..][..V::LANES].iter_mut().zip(bytes(*standings)) {
                *standing = Standing(byte);
            }
        }
        let (low, high, finished) = (bytes(length_low), bytes(length_high), bytes(V::splat(1).only(finished)));
        for lane in 0..V::LANES {
            self.outcomes.turns[first + lane] = u16::from_le_bytes([low[lane], high[lane]]);
            self.outcomes.stalled[first + lane] = finished[lane] == 0;
        }
        if let Some(rollout) = &mut self.rollout {
            let (_, positions) = locate(&track, rules.cabbage() > 15, roles[openings.turns % players]);
            let going_on = bytes(V::splat(u8::from(turns < rules.max_turns())).only(live));
            for lane in 0..V::LANES {
                rollout.positions[first + lane] = if going_on[lane] == 0 { OVER } else { positions[lane] };
            }
        }
    }
}

#[inline(always)]
fn bytes<V: Vector>(vector: V) -> Plane<u8> {
    let mut bytes = [0; BATCH];
    vector.store(&mut bytes);
    bytes
}
