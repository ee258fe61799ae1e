//! The turn loop, in lanes. All games take their turns together, so the mover's seat is the same in all.
//!
//! A turn is one long chain of instructions that wait for each other. So several groups of games are played side by
//! side, a step at a time, and the CPU works on one while another waits.

use arrayvec::ArrayVec;

use super::dice::Keys;
use super::group::{Group, Turn, bytes};
use super::layout::{BIAS, Deck, Openings};
use super::lookup::positions;
use super::vector::{Kernel, Mask, Vector};
use super::{BATCH, BatchSeats, Courses, Outcomes, Plane};
use crate::{Card, MAX_HAND, Move, Policies, TURTLES};

/// As many as a deal has rotations. More would not fit the fastest cache.
const SIDE_BY_SIDE: usize = 5;

pub(super) const OVER: u32 = u32::MAX;

/// What does not change from one batch to the next.
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub policies: &'a Policies,
    pub deck: &'a Deck,
    pub players: usize,
}

impl<'a> Setup<'a> {
    #[inline(always)]
    fn turn<V: Vector>(self, codes: &'a mut [V; Card::KINDS], hand: usize, number: usize) -> Turn<'a, V> {
        for (vector, &code) in codes.iter_mut().zip(&self.deck.codes) {
            *vector = V::splat(code);
        }
        let Self { policies, deck, players } = self;
        let codes = &codes[..self.deck.codes.len()];
        Turn { policies, deck, codes, players, hand, seat: number % players, number, since_opening: 0 }
    }
}

/// Deals the openings' hands from their shuffles.
pub(super) struct Deal<'a> {
    pub setup: Setup<'a>,
    pub openings: &'a mut Openings,
}

impl Kernel for Deal<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let openings = self.openings;
        let mut codes = [V::splat(0); Card::KINDS];
        let mut group = Group::<V>::blank();
        let turn = self.setup.turn(&mut codes, self.setup.policies.rules.hand(), 0);
        for first in (0..openings.len).step_by(V::LANES) {
            group.deal(&turn, openings, first);
        }
        openings.places = [[BIAS; BATCH]; TURTLES];
        openings.discards[..turn.codes.len()].fill([BIAS; BATCH]);
        openings.passes_in_a_row = [0; BATCH];
        openings.turns = 0;
    }
}

/// How rollouts differ from whole games.
pub(super) struct Rollouts<'a> {
    /// By outcome.
    pub firsts: &'a [Move],
    /// Play stops when this many turns have been taken in all.
    pub last_turn: usize,
    /// By outcome: receives the first mover's position, or `OVER`.
    pub positions: &'a mut [Plane<u32>],
}

/// Plays the openings once for each of `outcomes`. There is a way to seat them for each, or one for all.
pub(super) struct Play<'a> {
    pub setup: Setup<'a>,
    pub openings: &'a Openings,
    pub ways: &'a [BatchSeats<'a>],
    pub rollouts: Option<Rollouts<'a>>,
    pub outcomes: &'a mut [Outcomes],
    /// By outcome, or empty if the turns are not wanted.
    pub courses: &'a mut [Courses],
}

/// One group's work: which of the outcomes, and from which lane.
type Task = (usize, usize);

impl Kernel for Play<'_> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let mut groups = [Group::<V>::blank(); SIDE_BY_SIDE];
        let mut codes = [V::splat(0); Card::KINDS];
        let mut luck = Keys::ZERO;
        let mut luck_of = usize::MAX;
        let hand = self.setup.policies.rules.hand().min(MAX_HAND);
        let parts = self.openings.len.div_ceil(V::LANES);
        let all = self.outcomes.len() * parts;
        let mut next = 0;
        while next < all {
            let turn = self.setup.turn(&mut codes, hand, self.openings.turns);
            let mut tasks = ArrayVec::<Task, SIDE_BY_SIDE>::new();
            // The rounds that are left are made equally full.
            for group in &mut groups[..(all - next).div_ceil((all - next).div_ceil(SIDE_BY_SIDE))] {
                let outcome = next / parts;
                let first = next % parts * V::LANES;
                let way = outcome.min(self.ways.len() - 1);
                if std::mem::replace(&mut luck_of, way) != way {
                    for (lane, &key) in self.ways[way].luck.iter().enumerate() {
                        luck.set(lane, key, 0);
                    }
                }
                group.load(&turn, self.openings, &self.ways[way], &luck, first);
                tasks.push((outcome, first));
                next += 1;
            }
            // A hand of known size lets the compiler unroll the loops over it.
            match hand {
                5 => self.play(&mut groups, &tasks, Turn { hand: 5, ..turn }),
                _ => self.play(&mut groups, &tasks, turn),
            }
            for (group, &task) in groups.iter().zip(&tasks) {
                self.report(group, task);
            }
        }
    }
}

impl Play<'_> {
    #[inline(always)]
    fn play<V: Vector>(&mut self, groups: &mut [Group<V>], tasks: &[Task], mut turn: Turn<V>) {
        let max_turns = self.setup.policies.rules.max_turns();
        let last_turn = self.rollouts.as_ref().map_or(max_turns, |rollouts| rollouts.last_turn.min(max_turns));
        let mut firsts = self.rollouts.as_ref().map(|rollouts| rollouts.firsts);
        let mut playing: ArrayVec<(&mut Group<V>, &Task), SIDE_BY_SIDE> = groups.iter_mut().zip(tasks).collect();
        macro_rules! each_group {
            ($($step:ident),*) => {$(for (group, _) in &mut playing { group.$step(&turn); })*};
        }
        loop {
            each_group!(survey);
            if turn.number >= last_turn {
                return;
            }
            if let Some(firsts) = firsts.take() {
                for (group, (outcome, _)) in &mut playing {
                    group.keep_only(&turn, firsts[*outcome]);
                }
            } else {
                for place in (0..playing.len()).rev() {
                    if !playing[place].0.live.any() {
                        playing.swap_remove(place);
                    }
                }
                if playing.is_empty() {
                    return;
                }
                each_group!(find_rows, fetch_rows, keep_best);
            }
            each_group!(roll, advance, discard, draw);
            if !self.courses.is_empty() {
                for (group, (outcome, first)) in &playing {
                    self.courses[*outcome].note_turns(turn.since_opening, *first, group.last_turn());
                }
            }
            turn.number += 1;
            turn.since_opening += 1;
            turn.seat = if turn.seat + 1 == turn.players { 0 } else { turn.seat + 1 };
        }
    }

    #[inline(always)]
    fn report<V: Vector>(&mut self, group: &Group<V>, (outcome, first): Task) {
        let rules = &self.setup.policies.rules;
        let players = self.setup.players;
        group.report(rules, players, &mut self.outcomes[outcome], first);
        if let Some(courses) = self.courses.get_mut(outcome) {
            courses.note_boards(first, &group.track.0);
        }
        if let Some(rollouts) = &mut self.rollouts {
            let reached = positions(rules, &group.track, group.roles[self.openings.turns % players]);
            let going_on = bytes(V::splat(u8::from(rollouts.last_turn < rules.max_turns())).only(group.live));
            for (lane, position) in rollouts.positions[outcome][first..][..V::LANES].iter_mut().enumerate() {
                *position = std::hint::select_unpredictable(going_on[lane] == 0, OVER, reached.get(lane));
            }
        }
    }
}
