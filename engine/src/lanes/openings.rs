//! What the kernel starts from: one deck, and the games of a batch.

use arrayvec::ArrayVec;

use super::dice::Keys;
use super::expansion::ExpansionPages;
use super::layout::{BIAS, DECK_KINDS, NO_CARD, code, place_of};
use super::vector::Vector;
use super::{BATCH, Plane};
use crate::table::Page;
use crate::{Card, Colour, Game, MAX_HAND, Policies, TURTLES};

/// What the kernel needs to know about one deck.
#[derive(Default)]
pub(super) struct DeckCodes {
    pub kinds: ArrayVec<Card, DECK_KINDS>,
    pub codes: ArrayVec<u8, DECK_KINDS>,
    pub totals: ArrayVec<u8, DECK_KINDS>,
    /// The code of the kind that has this many kinds from it to the end. A count of 0 means no draw.
    pub codes_from_end: [Page; DECK_KINDS / 16 + 1],
    /// The number that a table's row has for a standard card's effect, by the low four bits of its code.
    pub effect_numbers: Page,
    /// There are none if the rules have standard movement.
    pub expansion: Option<ExpansionPages>,
}

impl DeckCodes {
    pub fn new(policies: &Policies) -> Self {
        let expansion = (!policies.rules.has_standard_movement()).then(|| ExpansionPages::new(policies));
        let mut deck = Self { codes_from_end: [[NO_CARD; 16]; _], expansion, ..Self::default() };
        for (card, count) in policies.rules.deck.kinds() {
            deck.kinds.push(card);
            deck.codes.push(code(card));
            deck.totals.push(deck.totals.last().unwrap_or(&BIAS).wrapping_add(count));
            deck.effect_numbers[usize::from(code(card) & 15)] = policies.effects.number(card) as u8;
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
    pub pile: [Plane<u8>; DECK_KINDS],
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
        pile: [[BIAS; BATCH]; DECK_KINDS],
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
