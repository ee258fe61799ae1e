//! Making up the other seats' hands for a whole batch, as a [`Sampler`] does for one game.
//!
//! These are plain loops over the lanes, which the compiler turns into vector instructions. Only the odds are looked up
//! by a [`Vector`], so the same code runs without one.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::layout::{BIAS, DECK_KINDS, card_of, code, place_of};
use super::openings::{DeckCodes, Openings};
use super::vector::{Kernel, Vector};
use super::{BATCH, Plane};
use crate::{Cards, Colour, Game, Key, Sampler, Stream, TURTLES};

/// How readily one card of a hand is of one kind, out of 255, under each of 32 hypotheses about its player.
pub type OddsByHypothesis = [u8; 32];

/// What is supposed of each game of a batch. The first three are by seat.
pub struct Supposed<'a> {
    /// The viewer's own role must stand at its seat.
    pub roles: [Plane<Colour>; TURTLES],
    /// The place in the odds that applies to each game.
    pub hypotheses: [Plane<u8>; TURTLES],
    /// The odds of each of the deck's kinds for the card that has been held the longest, then for the next, and so on.
    /// Those of the viewer are not read.
    pub odds: [&'a [OddsByHypothesis]; TURTLES],
    /// The keys that decide the order of the cards that are left.
    pub shuffles: Plane<Key>,
}

/// The copies of each of the deck's kinds that are left to draw in each game.
type Pool = ArrayVec<Plane<u8>, DECK_KINDS>;

pub(super) struct Sampling<'a> {
    pub sampler: &'a Sampler,
    pub supposed: &'a Supposed<'a>,
    pub deck: &'a DeckCodes,
    pub stream: &'a mut Stream,
    pub openings: &'a mut Openings,
}

impl Kernel for Sampling<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        self.fill(
            #[inline(always)]
            |odds, hypotheses| {
                let (pages, mut found) = (odds.as_chunks().0, [0; BATCH]);
                for first in (0..BATCH).step_by(V::LANES) {
                    let places = V::load(&hypotheses[first..]);
                    let is_later = places.above(V::splat(15));
                    V::select(is_later, places.look_up(&pages[1]), places.look_up(&pages[0]))
                        .store(&mut found[first..]);
                }
                found
            },
        );
    }
}

impl Sampling<'_> {
    pub fn run_without_vectors(self) {
        self.fill(|odds, hypotheses| hypotheses.map(|hypothesis| odds[usize::from(hypothesis)]));
    }

    #[inline(always)]
    fn fill(mut self, look_up: impl Fn(&OddsByHypothesis, &Plane<u8>) -> Plane<u8>) {
        self.fill_in_what_is_known();
        let Self { sampler, supposed, deck, stream, openings } = self;
        let (others, kinds) = (sampler.others(stream), deck.kinds.len());
        let (mut pool, mut weights) = (Pool::new(), ArrayVec::<Plane<u16>, DECK_KINDS>::new());
        (0..kinds).for_each(|_| weights.push([0; _]));
        // Cards that missed the last shuffle have been held the longest, so they are dealt first.
        let (held, free) = (&sampler.surely_held, sampler.known.pile.without(&sampler.surely_held));
        refill(&mut pool, deck, if held.is_empty() { &free } else { held });
        for number in 0..sampler.known.rules.hand() * others.len() {
            let (slot, seat) = (number / others.len(), others[number % others.len()]);
            let odds = &supposed.odds[seat][slot * kinds..][..kinds];
            for ((weights, copies), odds) in weights.iter_mut().zip(&pool).zip(odds) {
                let odds = look_up(odds, &supposed.hypotheses[seat]);
                for lane in 0..BATCH {
                    weights[lane] = u16::from(copies[lane]).wrapping_mul(u16::from(odds[lane]) + 1);
                }
            }
            sort_in(draw(&mut pool, &weights, deck, stream), &mut openings.hands[seat][..=slot]);
            if number + 1 == held.len() {
                refill(&mut pool, deck, &free);
            }
        }
        let mut totals = [BIAS; BATCH];
        for (plane, copies) in openings.pile.iter_mut().zip(&pool) {
            totals.iter_mut().zip(copies).for_each(|(total, &copies)| *total = total.wrapping_add(copies));
            *plane = totals;
        }
    }

    #[inline(always)]
    fn fill_in_what_is_known(&mut self) {
        let Self { sampler: Sampler { known, seat, .. }, supposed, openings, .. } = self;
        for (plane, spot) in openings.places.iter_mut().zip(known.board.spots()) {
            *plane = [place_of(spot); _];
        }
        for (plane, &card) in openings.hands[*seat].iter_mut().zip(known.hand(*seat)) {
            *plane = [code(card); _];
        }
        openings.shuffles.set_all(&supposed.shuffles);
        (openings.roles, openings.passes_in_a_row) = (supposed.roles, [known.passes_in_a_row; _]);
        openings.turns = known.turns();
    }
}

#[inline(always)]
fn refill(pool: &mut Pool, deck: &DeckCodes, cards: &Cards) {
    pool.clear();
    deck.kinds.iter().for_each(|&card| pool.push([cards.count(card); _]));
}

/// Takes a card out of the pool in each game, of each kind as readily as its weight says, and gives its code.
#[inline(always)]
fn draw(pool: &mut Pool, weights: &[Plane<u16>], deck: &DeckCodes, stream: &mut Stream) -> Plane<u8> {
    // No deck has more than 255 cards and no card weighs more than 256, so a total fits.
    let (mut totals, mut points, mut drawn) = ([0_u16; BATCH], [0_u16; BATCH], [0; BATCH]);
    for weights in weights {
        totals.iter_mut().zip(weights).for_each(|(total, &weight)| *total = total.wrapping_add(weight));
    }
    let mut bytes = [[0; 8]; BATCH / 4];
    bytes.iter_mut().for_each(|bytes| *bytes = stream.key().bits().to_le_bytes());
    for ((point, total), &bytes) in points.iter_mut().zip(totals).zip(bytes.as_flattened().as_chunks().0) {
        *point = (u32::from(u16::from_le_bytes(bytes)).wrapping_mul(total.into()) >> 16) as u16;
    }
    for ((copies, weights), &code) in pool.iter_mut().zip(weights).zip(&deck.codes) {
        for lane in 0..BATCH {
            // Once a point has been passed it wraps around, to above all the weights that follow.
            let is_drawn = points[lane] < weights[lane];
            points[lane] = points[lane].wrapping_sub(weights[lane]);
            copies[lane] = copies[lane].wrapping_sub(is_drawn.into());
            drawn[lane] = select_unpredictable(is_drawn, code, drawn[lane]);
        }
    }
    drawn
}

/// Puts a card into sorted hands, whose last place is free.
#[inline(always)]
fn sort_in(mut cards: Plane<u8>, hands: &mut [Plane<u8>]) {
    let Some((last, earlier)) = hands.split_last_mut() else { return };
    for held in earlier {
        for (held, card) in held.iter_mut().zip(&mut cards) {
            (*held, *card) = ((*held).min(*card), (*held).max(*card));
        }
    }
    *last = cards;
}

/// One of the games that were sampled, for the reference engine.
pub(super) fn game_in_lane(sampler: &Sampler, supposed: &Supposed, openings: &Openings, lane: usize) -> Game {
    let mut game = sampler.known.reshuffled(supposed.shuffles[lane]);
    game.roles = supposed.roles.each_ref().map(|roles| roles[lane]);
    for seat in (0..sampler.known.players()).filter(|&seat| seat != sampler.seat) {
        for card in openings.hands[seat][..game.rules.hand()].iter().filter_map(|codes| card_of(codes[lane])) {
            game.pile.remove(card);
            game.hands[seat].add(card);
        }
    }
    game
}
