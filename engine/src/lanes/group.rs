//! One vector's worth of games, and the steps of a turn.

use std::slice::{from_mut, from_ref};

use super::choice::{count, legal, nth, without_mistakes};
use super::dice::{Keys, Streams};
use super::foresight::Foresight;
use super::layout::{Deck, NO_CARD, Openings, code};
use super::packing::{Sources, Transfer};
use super::pile::{Pile, replace};
use super::track::{Course, Track};
use super::vector::{Mask, Vector, bytes};
use super::{BATCH, BatchSeats, Outcomes, Plane};
use crate::{MAX_HAND, Move, Policies, Standing, TURTLES};

const LANE_NUMBERS: Plane<u8> = {
    let mut numbers = [0; BATCH];
    let mut lane = 0;
    while lane < BATCH {
        numbers[lane] = lane as u8;
        lane += 1;
    }
    numbers
};

/// What all games have in common in one turn.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a, V> {
    pub policies: &'a Policies,
    pub deck: &'a Deck,
    pub foresight: &'a Foresight,
    pub course: Course<V>,
    pub players: usize,
    pub hand: usize,
    pub seat: usize,
    /// How many turns came before it.
    pub number: usize,
    pub since_opening: usize,
}

/// What one step of a turn hands to the next.
#[derive(Clone, Copy)]
pub(super) struct Moving<V: Vector> {
    /// By card of the hand: the turtles that are on offer with it.
    pub turtles: [V; MAX_HAND],
    moves_before: [V; MAX_HAND],
    /// The games in which a card is played.
    lanes: V::Mask,
    number: V,
    pub played: V,
    pub turtle: V,
    place_in_pile: V,
    pub drawn: V,
}

impl<V: Vector> Moving<V> {
    #[inline(always)]
    pub fn blank() -> Self {
        let zero = V::splat(0);
        Self {
            turtles: [zero; MAX_HAND],
            moves_before: [zero; MAX_HAND],
            lanes: zero.above(zero),
            number: zero,
            played: zero,
            turtle: zero,
            place_in_pile: zero,
            drawn: zero,
        }
    }
}

/// How a group's last games went to another, and what they displaced there.
#[derive(Clone, Copy)]
struct Gift<V> {
    there: Sources<V>,
    back: Sources<V>,
    track: Track<V>,
    length: [V; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Group<V: Vector> {
    /// Where its games came from, and their results go: which outcomes, and from which lane on.
    pub outcome: usize,
    pub first: usize,
    /// Its place in the pool.
    pub number: usize,
    /// If it has given its games away.
    gift: Gift<V>,

    pub track: Track<V>,
    on_cabbage: V,
    /// The games that are not over.
    pub live: V::Mask,
    /// The turns so far: the low and the high byte.
    length: [V; 2],
    luck: Streams<V>,
    hands: [[V; MAX_HAND]; TURTLES],
    pile: Pile<V>,
    pub roles: [V; TURTLES],
    pub policies: [V; TURTLES],

    passes_in_a_row: V,
    /// If not, `passes_in_a_row` is zero in every lane.
    any_just_passed: bool,
    /// Since the opening, and a bound on them. They count only while draws are foreseen.
    passes: V,
    most_passes: usize,
}

impl<V: Vector> Group<V> {
    #[inline(always)]
    pub fn blank() -> Self {
        let zero = V::splat(0);
        Self {
            outcome: 0,
            first: 0,
            number: 0,
            gift: Gift {
                there: Sources::none(),
                back: Sources::none(),
                track: Track([zero; TURTLES]),
                length: [zero; 2],
            },
            track: Track([zero; TURTLES]),
            on_cabbage: zero,
            live: zero.above(zero),
            length: [zero; 2],
            luck: Streams::zero(),
            hands: [[zero; MAX_HAND]; TURTLES],
            pile: Pile::empty(),
            roles: [zero; TURTLES],
            policies: [zero; TURTLES],
            passes_in_a_row: zero,
            any_just_passed: false,
            passes: zero,
            most_passes: 0,
        }
    }

    /// Takes up the games from lane `first` on, for one of the outcomes.
    #[inline(always)]
    pub fn load(
        &mut self,
        turn: &Turn<V>,
        openings: &Openings,
        batch_seats: &BatchSeats,
        luck: &Keys,
        outcome: usize,
        first: usize,
    ) {
        (self.outcome, self.first) = (outcome, first);
        for (place, plane) in self.track.0.iter_mut().zip(&openings.places) {
            *place = V::load(&plane[first..]);
        }
        for seat in 0..turn.players {
            let mut policies = [0; BATCH];
            for (byte, policy) in policies.iter_mut().zip(batch_seats.seats[seat]) {
                *byte = policy.0;
            }
            self.policies[seat] = V::load(&policies[first..]);
            for (card, plane) in self.hands[seat][..turn.hand].iter_mut().zip(&openings.hands[seat]) {
                *card = V::load(&plane[first..]);
            }
        }
        self.roles = openings.roles_from(first);
        self.pile.shuffles = Streams::load(&openings.shuffles, first);
        self.luck = Streams::load(luck, first);
        self.length = [V::splat(turn.number as u8), V::splat((turn.number >> 8) as u8)];
        self.passes_in_a_row = V::load(&openings.passes_in_a_row[first..]);
        (self.any_just_passed, self.passes, self.most_passes) = (true, V::splat(0), 0);
        self.live = V::splat(openings.len as u8).above(V::load(&LANE_NUMBERS[first..]));
        self.end_stalled(turn);
        self.end_finished(turn);
    }

    /// The mover's.
    #[inline(always)]
    pub fn hand(&self, turn: &Turn<V>) -> &[V] {
        &self.hands[turn.seat][..turn.hand]
    }

    /// The policy without mistakes by which the mover plays this turn.
    #[inline(always)]
    pub fn policy(&self, turn: &Turn<V>) -> V {
        without_mistakes(turn.policies, self.policies[turn.seat], &self.luck, turn.number)
    }

    /// Finds the mover's legal moves.
    #[inline(always)]
    pub fn survey(&self, turn: &Turn<V>, moving: &mut Moving<V>) {
        legal(self.hand(turn), &self.track.movable(&turn.course, self.on_cabbage), &mut moving.turtles);
    }

    /// Leaves one move on offer, which must be legal in every game.
    #[inline(always)]
    pub fn keep_only(&self, turn: &Turn<V>, moving: &mut Moving<V>, play: Move) {
        for (turtles, card) in moving.turtles.iter_mut().zip(self.hand(turn)) {
            *turtles = *turtles & V::splat(1 << play.turtle.index()).only(card.equals(V::splat(code(play.card))));
        }
    }

    /// Picks the number of a move.
    #[inline(always)]
    pub fn roll(&self, turn: &Turn<V>, moving: &mut Moving<V>) {
        let moves = count(&moving.turtles[..turn.hand], &mut moving.moves_before);
        moving.number = self.luck.below(turn.number, moves);
        moving.lanes = self.live & moves.above(V::splat(0));
    }

    #[inline(always)]
    pub fn choose(&self, turn: &Turn<V>, moving: &mut Moving<V>) {
        let (card, turtle) = nth(moving.number, self.hand(turn), &moving.turtles, &moving.moves_before);
        moving.played = V::select(moving.lanes, card, V::splat(NO_CARD));
        moving.turtle = turtle.only(moving.lanes);
    }

    /// Moves the turtles, or passes, and ends the games that are then over.
    #[inline(always)]
    pub fn advance(&mut self, turn: &Turn<V>, moving: &Moving<V>) {
        self.track.advance(&turn.course, moving.played, moving.turtle);
        self.length[0] = self.length[0].plus_one(self.live);
        if turn.number % 256 == 255 {
            self.length[1] = self.length[1].plus_one(self.live);
        }
        let passing = self.live.unless(moving.lanes);
        if passing.any() | self.any_just_passed {
            self.any_just_passed = passing.any();
            self.passes_in_a_row = (self.passes_in_a_row + V::splat(1)).only(passing);
            self.passes = self.passes.plus_one(passing);
            self.most_passes += usize::from(self.any_just_passed);
            self.pile.shuffles.step_back(passing);
            self.end_stalled(turn);
        }
        self.end_finished(turn);
    }

    #[inline(always)]
    fn end_stalled(&mut self, turn: &Turn<V>) {
        self.live = self.live.unless(self.passes_in_a_row.equals(V::splat(turn.players as u8)));
    }

    #[inline(always)]
    fn end_finished(&mut self, turn: &Turn<V>) {
        self.on_cabbage = self.track.on_cabbage(&turn.course);
        self.live = self.live.unless(turn.course.ends_with(self.on_cabbage));
    }

    #[inline(always)]
    pub fn draw_as_foreseen(&mut self, turn: &Turn<V>, moving: &mut Moving<V>) {
        let card = turn.foresight.card(self.first, turn.since_opening, self.passes, self.most_passes);
        moving.drawn = V::select(moving.lanes, card, V::splat(NO_CARD));
        replace(&mut self.hands[turn.seat][..turn.hand], moving.played, moving.drawn);
    }

    /// From here on, the group draws for itself.
    #[inline(always)]
    pub fn take_up_pile(&mut self, turn: &Turn<V>) {
        turn.foresight.hand_over(turn.deck, self.first, self.passes, self.most_passes, &mut self.pile);
    }

    #[inline(always)]
    pub fn pick_from_pile(&mut self, turn: &Turn<V>, moving: &mut Moving<V>) {
        let reshuffling = moving.lanes & self.live & self.pile.size(turn.deck).equals(V::splat(0));
        if reshuffling.any() {
            self.pile.reshuffle(turn.deck, &self.hands[..turn.players], turn.hand, moving.played, reshuffling);
        }
        moving.place_in_pile = self.pile.pick(turn.deck, turn.since_opening, moving.lanes);
    }

    #[inline(always)]
    pub fn draw(&mut self, turn: &Turn<V>, moving: &mut Moving<V>) {
        moving.drawn = self.pile.draw(turn.deck, moving.place_in_pile);
        replace(&mut self.hands[turn.seat][..turn.hand], moving.played, moving.drawn);
    }

    /// Moves the games that go on to idle lanes of `taker`. Only a table needs to know who plays which turtle.
    #[inline(always)]
    pub fn give_to(&mut self, taker: &mut Self, turn: &Turn<V>, has_tables: bool, scratch: &mut [[Keys; 2]; 2]) {
        let transfer = Transfer::<V>::new(self.live.bits(), !taker.live.bits());
        let Transfer { there, back, .. } = transfer;
        self.gift = Gift { there, back, track: taker.track, length: taker.length };
        there.carry(&self.track.0, &mut taker.track.0);
        there.carry(&self.length, &mut taker.length);
        there.carry(&self.pile.totals[..turn.deck.kinds.len()], &mut taker.pile.totals);
        there.carry(from_ref(&self.passes_in_a_row), from_mut(&mut taker.passes_in_a_row));
        for (from, to) in self.hands[..turn.players].iter().zip(&mut taker.hands) {
            there.carry(&from[..turn.hand], to);
        }
        if has_tables {
            there.carry(&self.roles, &mut taker.roles);
            there.carry(&self.policies, &mut taker.policies);
        }
        transfer.carry_streams([&self.luck, &self.pile.shuffles], [&mut taker.luck, &mut taker.pile.shuffles], scratch);
        taker.on_cabbage = taker.track.on_cabbage(&turn.course);
        taker.any_just_passed |= self.any_just_passed;
        taker.live = taker.live | there.filled();
    }

    /// Undoes [`Self::give_to`] for all that [`Self::report`] reads. Later gifts must have been undone first.
    #[inline(always)]
    pub fn take_back(&mut self, taker: &mut Self) {
        let Gift { there, back, track, length } = &self.gift;
        back.carry(&taker.track.0, &mut self.track.0);
        back.carry(&taker.length, &mut self.length);
        for (now, displaced) in [(&mut taker.track.0[..], &track.0[..]), (&mut taker.length, length)] {
            for (now, &displaced) in now.iter_mut().zip(displaced) {
                *now = V::select(there.filled(), displaced, *now);
            }
        }
    }

    /// Ranks the games as they stand.
    #[inline(always)]
    pub fn report(&self, turn: &Turn<V>, openings: &Openings, outcomes: &mut Outcomes) {
        let roles = openings.roles_from(self.first);
        let standings = self.track.standings(&turn.policies.rules, &roles[..turn.players]);
        for (plane, standings) in outcomes.standings.iter_mut().zip(&standings[..turn.players]) {
            for (standing, byte) in plane[self.first..][..V::LANES].iter_mut().zip(bytes(*standings)) {
                *standing = Standing(byte);
            }
        }
        let (low, high) = (bytes(self.length[0]), bytes(self.length[1]));
        let finished = bytes(V::splat(1).only(turn.course.ends_with(self.track.on_cabbage(&turn.course))));
        let turns = &mut outcomes.turns[self.first..][..V::LANES];
        let stalled = &mut outcomes.stalled[self.first..][..V::LANES];
        for lane in 0..V::LANES {
            turns[lane] = u16::from(low[lane]) | u16::from(high[lane]) << 8;
            stalled[lane] = finished[lane] == 0;
        }
    }
}
