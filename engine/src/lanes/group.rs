//! One vector's worth of games, and the steps of a turn.

use std::slice::{from_mut, from_ref};

use super::choice::{count, legal, nth, without_mistakes};
use super::dice::{Keys, VectorKeys};
use super::layout::{NO_CARD, code};
use super::openings::{DeckCodes, Openings};
use super::packing::{LaneSources, Transfer};
use super::pile::{Pile, replace};
use super::predrawn::PredrawnCards;
use super::track::{Track, TrackRules};
use super::vector::{Mask, Vector, bytes};
use super::{BATCH, BatchSeats, Outcomes, Plane};
use crate::{MAX_HAND, Move, Policies, Standing, TURTLES, tabulate};

const LANE_NUMBERS: Plane<u8> = tabulate!(|lane| lane as u8);

/// What all games have in common in one turn.
#[derive(Clone, Copy)]
pub(super) struct TurnContext<'a, V> {
    pub policies: &'a Policies,
    pub deck: &'a DeckCodes,
    pub predrawn: &'a PredrawnCards,
    pub track_rules: TrackRules<'a, V>,
    pub players: usize,
    pub hand: usize,
    pub seat: usize,
    /// How many turns came before it.
    pub number: usize,
    pub since_opening: usize,
}

/// What one step of a turn hands to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct TurnScratch<V: Vector> {
    /// The turtles that each card of the hand may be played on.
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

/// How a group's last games moved to idle lanes of another, and what those lanes held before.
#[derive(Clone, Copy, Default)]
struct LaneMerge<V> {
    there: LaneSources<V>,
    back: LaneSources<V>,
    track: Track<V>,
    length: [V; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Group<V: Vector> {
    /// Its results go to the outcomes with this number, from lane `first` on.
    pub outcome: usize,
    pub first: usize,
    /// Its place in the pool.
    pub number: usize,
    /// It means nothing unless the group has been merged into another.
    merge: LaneMerge<V>,

    pub track: Track<V>,
    on_cabbage: V,
    /// The games that are not over.
    pub live: V::Mask,
    /// The low and the high byte of the number of turns so far.
    length: [V; 2],
    luck: VectorKeys<V>,
    hands: [[V; MAX_HAND]; TURTLES],
    pile: Pile<V>,
    pub roles: [V; TURTLES],
    pub policies: [V; TURTLES],

    passes_in_a_row: V,
    /// Unless this is set, `passes_in_a_row` is zero in every lane.
    any_just_passed: bool,
    /// The passes since the opening, of which no lane has more than `most_passes`. Only pre-drawn cards need them.
    passes: V,
    most_passes: usize,
}

impl<V: Vector> Group<V> {
    /// Takes up the games from lane `first` on, for one of the outcomes.
    #[inline(always)]
    pub fn load(
        &mut self,
        turn: &TurnContext<V>,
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
        self.pile.shuffles = VectorKeys::load(&openings.shuffles, first);
        self.luck = VectorKeys::load(luck, first);
        self.length = [V::splat(turn.number as u8), V::splat((turn.number >> 8) as u8)];
        self.passes_in_a_row = V::load(&openings.passes_in_a_row[first..]);
        (self.any_just_passed, self.passes, self.most_passes) = (true, V::splat(0), 0);
        self.live = V::splat(openings.len as u8).above(V::load(&LANE_NUMBERS[first..]));
        self.end_stalled(turn);
        self.end_finished(turn);
    }

    /// The mover's hand.
    #[inline(always)]
    pub fn hand(&self, turn: &TurnContext<V>) -> &[V] {
        &self.hands[turn.seat][..turn.hand]
    }

    /// The policy without mistakes by which the mover plays this turn.
    #[inline(always)]
    pub fn policy(&self, turn: &TurnContext<V>) -> V {
        without_mistakes(turn.policies, self.policies[turn.seat], &self.luck, turn.number)
    }

    /// Finds the mover's legal moves.
    #[inline(always)]
    pub fn find_legal_moves(&self, turn: &TurnContext<V>, scratch: &mut TurnScratch<V>) {
        legal(self.hand(turn), &self.track, &turn.track_rules, self.on_cabbage, &mut scratch.turtles);
    }

    /// Leaves one move on offer, which must be legal in every game.
    #[inline(always)]
    pub fn keep_only(&self, turn: &TurnContext<V>, scratch: &mut TurnScratch<V>, play: Move) {
        for (turtles, card) in scratch.turtles.iter_mut().zip(self.hand(turn)) {
            *turtles = *turtles & V::splat(1 << play.turtle.index()).only(card.equals(V::splat(code(play.card))));
        }
    }

    /// Picks the number of a move.
    #[inline(always)]
    pub fn roll(&self, turn: &TurnContext<V>, scratch: &mut TurnScratch<V>) {
        let moves = count(&scratch.turtles[..turn.hand], &mut scratch.moves_before);
        scratch.number = self.luck.below(turn.number, moves);
        scratch.lanes = self.live & moves.above(V::splat(0));
    }

    #[inline(always)]
    pub fn choose(&self, turn: &TurnContext<V>, scratch: &mut TurnScratch<V>) {
        let (card, turtle) = nth(scratch.number, self.hand(turn), &scratch.turtles, &scratch.moves_before);
        scratch.played = V::select(scratch.lanes, card, V::splat(NO_CARD));
        scratch.turtle = turtle.only(scratch.lanes);
    }

    /// Moves the turtles, or passes, and ends the games that are then over.
    #[inline(always)]
    pub fn advance(&mut self, turn: &TurnContext<V>, scratch: &TurnScratch<V>) {
        self.track.advance(&turn.track_rules, scratch.played, scratch.turtle);
        self.length[0] = self.length[0].plus_one(self.live);
        if turn.number % 256 == 255 {
            self.length[1] = self.length[1].plus_one(self.live);
        }
        let passing = self.live.unless(scratch.lanes);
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
    fn end_stalled(&mut self, turn: &TurnContext<V>) {
        self.live = self.live.unless(self.passes_in_a_row.equals(V::splat(turn.players as u8)));
    }

    #[inline(always)]
    fn end_finished(&mut self, turn: &TurnContext<V>) {
        self.on_cabbage = self.track.on_cabbage(&turn.track_rules);
        self.live = self.live.unless(turn.track_rules.ends_with(self.on_cabbage));
    }

    #[inline(always)]
    pub fn draw_predrawn(&mut self, turn: &TurnContext<V>, scratch: &mut TurnScratch<V>) {
        let card = turn.predrawn.card(self.first, turn.since_opening, self.passes, self.most_passes);
        scratch.drawn = V::select(scratch.lanes, card, V::splat(NO_CARD));
        replace(&mut self.hands[turn.seat][..turn.hand], scratch.played, scratch.drawn);
    }

    /// The pre-drawn cards have run out, so from here on the group draws for itself.
    #[inline(always)]
    pub fn take_up_pile(&mut self, turn: &TurnContext<V>) {
        turn.predrawn.hand_over(turn.deck, self.first, self.passes, self.most_passes, &mut self.pile);
    }

    #[inline(always)]
    pub fn pick_from_pile(&mut self, turn: &TurnContext<V>, scratch: &mut TurnScratch<V>) {
        let reshuffling = scratch.lanes & self.live & self.pile.size(turn.deck).equals(V::splat(0));
        if reshuffling.any() {
            self.pile.reshuffle(turn.deck, &self.hands[..turn.players], turn.hand, scratch.played, reshuffling);
        }
        scratch.place_in_pile = self.pile.pick(turn.deck, turn.since_opening, scratch.lanes);
    }

    #[inline(always)]
    pub fn draw(&mut self, turn: &TurnContext<V>, scratch: &mut TurnScratch<V>) {
        scratch.drawn = self.pile.draw(turn.deck, scratch.place_in_pile);
        replace(&mut self.hands[turn.seat][..turn.hand], scratch.played, scratch.drawn);
    }

    /// Moves the games that go on to idle lanes of `target`. Only a table needs to know who plays which turtle.
    #[inline(always)]
    pub fn merge_into(
        &mut self,
        target: &mut Self,
        turn: &TurnContext<V>,
        has_tables: bool,
        keys: &mut [[Keys; 2]; 2],
    ) {
        let transfer = Transfer::<V>::new(self.live.bits(), !target.live.bits());
        let Transfer { there, back, .. } = transfer;
        self.merge = LaneMerge { there, back, track: target.track, length: target.length };
        there.carry(&self.track.0, &mut target.track.0);
        there.carry(&self.length, &mut target.length);
        there.carry(&self.pile.totals[..turn.deck.kinds.len()], &mut target.pile.totals);
        there.carry(from_ref(&self.passes_in_a_row), from_mut(&mut target.passes_in_a_row));
        for (from, to) in self.hands[..turn.players].iter().zip(&mut target.hands) {
            there.carry(&from[..turn.hand], to);
        }
        if has_tables {
            there.carry(&self.roles, &mut target.roles);
            there.carry(&self.policies, &mut target.policies);
        }
        transfer.carry_streams([&self.luck, &self.pile.shuffles], [&mut target.luck, &mut target.pile.shuffles], keys);
        target.on_cabbage = target.track.on_cabbage(&turn.track_rules);
        target.any_just_passed |= self.any_just_passed;
        target.live = target.live | there.filled();
    }

    /// Undoes [`Self::merge_into`] for all that [`Self::report`] reads. Later merges must have been undone first.
    #[inline(always)]
    pub fn undo_merge(&mut self, target: &mut Self) {
        let LaneMerge { there, back, track, length } = &self.merge;
        back.carry(&target.track.0, &mut self.track.0);
        back.carry(&target.length, &mut self.length);
        for (now, displaced) in [(&mut target.track.0[..], &track.0[..]), (&mut target.length, length)] {
            for (now, &displaced) in now.iter_mut().zip(displaced) {
                *now = V::select(there.filled(), displaced, *now);
            }
        }
    }

    /// Ranks the games as they stand.
    #[inline(always)]
    pub fn report(&self, turn: &TurnContext<V>, openings: &Openings, outcomes: &mut Outcomes) {
        let roles = openings.roles_from(self.first);
        let standings = self.track.standings(&turn.policies.rules, &roles[..turn.players]);
        for (plane, standings) in outcomes.standings.iter_mut().zip(&standings[..turn.players]) {
            for (standing, byte) in plane[self.first..][..V::LANES].iter_mut().zip(bytes(*standings)) {
                *standing = Standing(byte);
            }
        }
        let (low, high) = (bytes(self.length[0]), bytes(self.length[1]));
        let finished = bytes(V::splat(1).only(turn.track_rules.ends_with(self.track.on_cabbage(&turn.track_rules))));
        let turns = &mut outcomes.turns[self.first..][..V::LANES];
        let stalled = &mut outcomes.stalled[self.first..][..V::LANES];
        for lane in 0..V::LANES {
            turns[lane] = u16::from(low[lane]) | u16::from(high[lane]) << 8;
            stalled[lane] = finished[lane] == 0;
        }
    }
}
