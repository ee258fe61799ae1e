//! How games are written in bytes.
//!
//! Vector comparisons are signed, so a number that can pass 127 is kept with `BIAS` added.
//! - A *place* is `8 * field + height`, biased.
//! - A card's *code* is `16 * target + distance`, which sorts as cards do. Its bit 3 is clear.
//! - A set of turtles has a bit for each colour.
//! - A pile is a running total over the deck's kinds, biased, so that a draw needs no shuffle.

use arrayvec::ArrayVec;

use super::dice::Keys;
use super::vector::Vector;
use super::{BATCH, Plane};
use crate::card::STEPS;
use crate::table::Page;
use crate::{Card, Colour, Game, MAX_HAND, Policies, Spot, TURTLES};

pub(super) const BIAS: u8 = 0x80;
/// The bits of a place that hold the field.
pub(super) const FIELD: u8 = 0xf8;
/// A code above every card's.
pub(super) const NO_CARD: u8 = 0x77;

#[inline]
pub(super) fn code(card: Card) -> u8 {
    (16 * card.target_index() + card.step_index()) as u8
}

#[inline]
pub(super) fn card_of(code: u8) -> Option<Card> {
    (code != NO_CARD).then_some(Card(code / 16 * STEPS.len() as u8 + code % 16))
}

pub(super) fn place_of(spot: Spot) -> u8 {
    BIAS.wrapping_add(8 * spot.field + spot.height)
}

#[inline]
pub(super) fn spot_of(place: u8) -> Spot {
    Spot { field: (place ^ BIAS) / 8, height: place % 8 }
}

/// What the kernel needs to know about one deck.
#[derive(Default)]
pub(super) struct DeckCodes {
    pub kinds: ArrayVec<Card, { Card::KINDS }>,
    pub codes: ArrayVec<u8, { Card::KINDS }>,
    pub totals: ArrayVec<u8, { Card::KINDS }>,
    /// The code of the kind that has this many kinds from it to the end. A count of 0 means no draw.
    pub codes_from_end: [Page; 3],
    /// The number that a table's row has for the distance in a code's low bits.
    pub distance_numbers: Page,
}

impl DeckCodes {
    pub fn new(policies: &Policies) -> Self {
        let mut deck = Self { codes_from_end: [[NO_CARD; 16]; 3], ..Self::default() };
        for (card, count) in policies.rules.deck.kinds() {
            deck.kinds.push(card);
            deck.codes.push(code(card));
            deck.totals.push(deck.totals.last().unwrap_or(&BIAS).wrapping_add(count));
            deck.distance_numbers[usize::from(code(card) & 15)] = policies.distances.number(card) as u8;
        }
        for (count, &code) in (1..).zip(deck.codes.iter().rev()) {
            deck.codes_from_end[count / 16][count % 16] = code;
        }
        deck
    }
}

/// The games that a batch starts from. All have had the same number of turns.
#[repr(C, align(64))]
pub(super) struct Openings {
    pub shuffles: Keys,
    pub places: [Plane<u8>; TURTLES],
    pub roles: [Plane<Colour>; TURTLES],
    /// Each seat's cards, as sorted codes.
    pub hands: [[Plane<u8>; MAX_HAND]; TURTLES],
    pub pile: [Plane<u8>; Card::KINDS],
    pub passes_in_a_row: Plane<u8>,
    pub turns: usize,
    pub len: usize,
}

impl Openings {
    pub const EMPTY: Self = Self {
        shuffles: Keys::ZERO,
        places: [[BIAS; BATCH]; TURTLES],
        roles: [[Colour::Red; BATCH]; TURTLES],
        hands: [[[0; BATCH]; MAX_HAND]; TURTLES],
        pile: [[BIAS; BATCH]; Card::KINDS],
        passes_in_a_row: [0; BATCH],
        turns: 0,
        len: 0,
    };

    /// Each seat's role, in the lanes from `first` on.
    #[inline(always)]
    pub fn roles_from<V: Vector>(&self, first: usize) -> [V; TURTLES] {
        let mut roles = [V::splat(0); TURTLES];
        for (vector, plane) in roles.iter_mut().zip(&self.roles) {
            let mut bytes = [0; BATCH];
            for (byte, &role) in bytes.iter_mut().zip(&plane[first..][..V::LANES]) {
                *byte = role as u8;
            }
            *vector = V::load(&bytes);
        }
        roles
    }

    pub fn push(&mut self, deck: &DeckCodes, game: &Game) {
        let lane = self.len;
        assert!(lane < BATCH, "a batch holds {BATCH} games");
        self.shuffles.set(lane, game.shuffle, game.drawn);
        for (place, spot) in self.places.iter_mut().zip(game.board.spots()) {
            place[lane] = place_of(spot);
        }
        for (seat, role) in game.roles().iter().enumerate() {
            self.roles[seat][lane] = *role;
            for (slot, &card) in self.hands[seat].iter_mut().zip(game.hand(seat)) {
                slot[lane] = code(card);
            }
        }
        let mut total = BIAS;
        for (pile, &card) in self.pile.iter_mut().zip(&deck.kinds) {
            total = total.wrapping_add(game.pile.count(card));
            pile[lane] = total;
        }
        self.passes_in_a_row[lane] = game.passes_in_a_row;
        self.turns = game.turns();
        self.len = lane + 1;
    }
}
