//! One vector's worth of games, and the steps of a turn.

use super::choice::{count, legal, nth};
use super::dice::{Keys, Streams, Words};
use super::layout::{BIAS, Deck, NO_CARD, Openings, code};
use super::lookup::Rows;
use super::piles::{Piles, replace};
use super::track::{Track, size};
use super::vector::{Mask, Vector};
use super::{BATCH, BatchSeats, Outcomes, Plane};
use crate::{MAX_HAND, Move, Policies, Rules, Standing, TURTLES};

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
pub(super) struct Turn<'a, V> {
    pub policies: &'a Policies,
    pub deck: &'a Deck,
    /// Of the deck's kinds.
    pub codes: &'a [V],
    pub players: usize,
    pub hand: usize,
    pub seat: usize,
    /// How many turns came before it.
    pub number: usize,
    pub since_opening: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Group<V: Vector> {
    pub track: Track<V>,
    pub roles: [V; TURTLES],
    /// The games that are not over.
    pub live: V::Mask,
    finished: V::Mask,
    passes_in_a_row: V,
    length: [V; 2],
    policies: [V; TURTLES],
    /// By seat: whether any lane plays by a table.
    has_tables: [bool; TURTLES],
    luck: Streams<V>,
    hands: [[V; MAX_HAND]; TURTLES],
    piles: Piles<V>,

    // What one step of a turn hands to the next.
    turtles: [V; MAX_HAND],
    moves_before: [V; MAX_HAND],
    moving: V::Mask,
    number: V,
    played: V,
    moved: V,
    place_in_pile: V,
    drawn: V,
    rows: Rows<V>,
}

#[inline(always)]
pub(super) fn bytes<V: Vector>(vector: V) -> Plane<u8> {
    let mut bytes = [0; BATCH];
    vector.store(&mut bytes);
    bytes
}

impl<V: Vector> Group<V> {
    #[inline(always)]
    pub fn blank() -> Self {
        let zero = V::splat(0);
        let none = zero.above(zero);
        let streams = Streams::load(&Keys::ZERO, 0);
        Self {
            track: Track([zero; TURTLES]),
            roles: [zero; TURTLES],
            live: none,
            finished: none,
            passes_in_a_row: zero,
            length: [zero; 2],
            policies: [zero; TURTLES],
            has_tables: [false; TURTLES],
            luck: streams,
            hands: [[zero; MAX_HAND]; TURTLES],
            piles: Piles::blank(streams),
            turtles: [zero; MAX_HAND],
            moves_before: [zero; MAX_HAND],
            moving: none,
            number: zero,
            played: zero,
            moved: zero,
            drawn: zero,
            place_in_pile: zero,
            rows: Rows { ranks: [zero; TURTLES], by_rank: [[zero; 16]; 2], first_pages: Words::ZERO },
        }
    }

    /// Takes up the games from lane `first` on.
    #[inline(always)]
    pub fn load(&mut self, turn: &Turn<V>, openings: &Openings, batch_seats: &BatchSeats, luck: &Keys, first: usize) {
        for (place, plane) in self.track.0.iter_mut().zip(&openings.places) {
            *place = V::load(&plane[first..]);
        }
        for seat in 0..turn.players {
            let mut roles = [0; BATCH];
            let mut policies = [0; BATCH];
            for lane in 0..BATCH {
                roles[lane] = openings.roles[seat][lane] as u8;
                policies[lane] = batch_seats.seats[seat][lane].0;
            }
            self.roles[seat] = V::load(&roles[first..]);
            self.policies[seat] = V::load(&policies[first..]);
            self.has_tables[seat] =
                V::splat(1).except(self.policies[seat].equals(V::splat(0))).above(V::splat(0)).any();
            for (card, plane) in self.hands[seat][..turn.hand].iter_mut().zip(&openings.hands[seat]) {
                *card = V::load(&plane[first..]);
            }
        }
        for kind in 0..turn.codes.len() {
            self.piles.pile[kind] = V::load(&openings.pile[kind][first..]);
            self.piles.discards[kind] = V::load(&openings.discards[kind][first..]);
        }
        self.piles.waiting_len = 0;
        self.piles.shuffles = Streams::load(&openings.shuffles, first);
        self.luck = Streams::load(luck, first);
        self.passes_in_a_row = V::load(&openings.passes_in_a_row[first..]);
        self.live = V::splat(openings.len as u8).above(V::load(&LANE_NUMBERS[first..]));
    }

    /// Deals the hands of lanes `first..` from their shuffles.
    #[inline(always)]
    pub fn deal(&mut self, turn: &Turn<V>, openings: &mut Openings, first: usize) {
        let piles = &mut self.piles;
        let nothing = V::splat(NO_CARD);
        piles.shuffles = Streams::load(&openings.shuffles, first);
        for (kind, &total) in piles.pile.iter_mut().zip(&turn.deck.totals) {
            *kind = V::splat(total);
        }
        // All positions are picked first, since they depend only on the size of the pile.
        let cards = turn.policies.rules.deck.len();
        let mut drawn = 0;
        for hand in &mut self.hands[..turn.players] {
            for position in &mut hand[..turn.hand] {
                *position = piles.shuffles.below(drawn, V::splat((cards - drawn) as u8)) ^ V::splat(BIAS);
                drawn += 1;
            }
        }
        for (planes, positions) in openings.hands.iter_mut().zip(&self.hands[..turn.players]) {
            let mut hand = [nothing; MAX_HAND];
            for (held, &position) in positions[..turn.hand].iter().enumerate() {
                replace(&mut hand[..=held], nothing, piles.draw(turn.deck, position));
            }
            for (plane, card) in planes.iter_mut().zip(hand) {
                card.store(&mut plane[first..]);
            }
        }
        for (plane, kind) in openings.pile.iter_mut().zip(&piles.pile[..turn.codes.len()]) {
            kind.store(&mut plane[first..]);
        }
        piles.shuffles.store(drawn, &mut openings.shuffles, first);
    }

    /// Ends the games that are over, and finds the mover's legal moves in the others.
    #[inline(always)]
    pub fn survey(&mut self, turn: &Turn<V>) {
        let rules = &turn.policies.rules;
        let movable = self.track.movable(rules);
        self.finished = size(movable.on_cabbage).above(V::splat(rules.finishers - 1));
        for (length, byte) in self.length.iter_mut().zip((turn.number as u16).to_le_bytes()) {
            *length = V::select(self.live, V::splat(byte), *length);
        }
        self.live = self.live.unless(self.finished | self.passes_in_a_row.equals(V::splat(turn.players as u8)));
        legal(&self.hands[turn.seat][..turn.hand], &movable, &mut self.turtles);
    }

    #[inline(always)]
    pub fn find_rows(&mut self, turn: &Turn<V>) {
        if self.has_tables[turn.seat] {
            self.rows.find(turn.policies, &self.track, self.roles[turn.seat], self.policies[turn.seat]);
        }
    }

    #[inline(always)]
    pub fn fetch_rows(&mut self, turn: &Turn<V>) {
        if self.has_tables[turn.seat] {
            self.rows.fetch(turn.policies);
        }
    }

    #[inline(always)]
    pub fn keep_best(&mut self, turn: &Turn<V>) {
        if self.has_tables[turn.seat] {
            let hand = &self.hands[turn.seat][..turn.hand];
            self.rows.keep_best(turn.policies, turn.deck, hand, &mut self.turtles[..turn.hand]);
        }
    }

    /// Leaves one move on offer, which must be legal in every game.
    #[inline(always)]
    pub fn keep_only(&mut self, turn: &Turn<V>, play: Move) {
        for (turtles, card) in self.turtles.iter_mut().zip(&self.hands[turn.seat][..turn.hand]) {
            *turtles = *turtles & V::splat(1 << play.turtle.index()).only(card.equals(V::splat(code(play.card))));
        }
    }

    /// Picks the number of a move.
    #[inline(always)]
    pub fn roll(&mut self, turn: &Turn<V>) {
        let moves = count(&self.turtles[..turn.hand], &mut self.moves_before);
        self.number = self.luck.below(turn.number, moves);
        self.moving = self.live & moves.above(V::splat(0));
    }

    #[inline(always)]
    pub fn advance(&mut self, turn: &Turn<V>) {
        let (card, turtle) = nth(self.number, &self.hands[turn.seat][..turn.hand], &self.turtles, &self.moves_before);
        self.track.advance(&turn.policies.rules, card, turtle, self.moving);
        self.played = V::select(self.moving, card, V::splat(NO_CARD));
        self.moved = turtle;
    }

    #[inline(always)]
    pub fn discard(&mut self, turn: &Turn<V>) {
        self.place_in_pile = self.piles.discard_and_pick(turn.codes, turn.since_opening, self.played, self.moving);
        let passing = self.live.unless(self.moving);
        self.passes_in_a_row = (self.passes_in_a_row + V::splat(1)).only(passing);
        if passing.any() {
            self.piles.shuffles.step_back(passing);
        }
    }

    #[inline(always)]
    pub fn draw(&mut self, turn: &Turn<V>) {
        self.drawn = self.piles.draw(turn.deck, self.place_in_pile);
        replace(&mut self.hands[turn.seat][..turn.hand], self.played, self.drawn);
    }

    /// The card that was played, the turtle that moved and the card that was drawn.
    #[inline(always)]
    pub fn last_turn(&self) -> [V; 3] {
        [self.played, self.moved, self.drawn]
    }

    /// Ranks the games as they stand, into the lanes from `first` on.
    #[inline(always)]
    pub fn report(&self, rules: &Rules, players: usize, outcomes: &mut Outcomes, first: usize) {
        let standings = self.track.standings(rules, &self.roles[..players]);
        for (plane, standings) in outcomes.standings.iter_mut().zip(&standings[..players]) {
            for (standing, byte) in plane[first..][..V::LANES].iter_mut().zip(bytes(*standings)) {
                *standing = Standing(byte);
            }
        }
        let low = bytes(self.length[0]);
        let high = bytes(self.length[1]);
        let finished = bytes(V::splat(1).only(self.finished));
        let turns = &mut outcomes.turns[first..][..V::LANES];
        let stalled = &mut outcomes.stalled[first..][..V::LANES];
        for lane in 0..V::LANES {
            turns[lane] = u16::from(low[lane]) | u16::from(high[lane]) << 8;
            stalled[lane] = finished[lane] == 0;
        }
    }
}
