//! How games are written in bytes.
//!
//! Vector comparisons are signed, so a number that can pass 127 is kept with `BIAS` added.
//! - A *place* is `8 * field + height`, biased.
//! - A standard card's *code* is `8 * target + sign`, and a custom card's `8 * (7 + definition) + target`. Codes sort
//!   as cards do.
//! - A set of turtles has a bit for each colour.
//! - A pile is a running total over the deck's kinds, biased, so that a draw needs no shuffle.

use crate::card::{LEADER, MAX_DEFINITIONS};
use crate::{Card, Spot, TURTLES, tabulate};

pub(super) const BIAS: u8 = 0x80;
/// The bits of a place that hold the field.
pub(super) const FIELD: u8 = 0xf8;
pub(super) const ALL_TURTLES: u8 = (1 << TURTLES) - 1;
/// A code above every card's.
pub(super) const NO_CARD: u8 = 0x7f;
/// The most kinds of card that one deck can hold.
pub(super) const DECK_KINDS: usize = Card::STANDARD.len() + MAX_DEFINITIONS * TURTLES;

const CODES: [u8; Card::KINDS] = tabulate!(|index| {
    let card = Card::ALL[index];
    match card.definition() {
        None => 8 * card.target().index() + card.effect_index(),
        Some(definition) => 8 * (LEADER + definition) + card.target().index(),
    }
} as u8);

const CARDS: [Card; 256] = {
    let (mut cards, mut index) = ([Card::NONE; _], 0);
    while index < Card::KINDS {
        cards[CODES[index] as usize] = Card::ALL[index];
        index += 1;
    }
    cards
};

#[inline]
pub(super) fn code(card: Card) -> u8 {
    CODES[card.index()]
}

#[inline]
pub(super) fn card_of(code: u8) -> Option<Card> {
    (code != NO_CARD).then_some(CARDS[usize::from(code)])
}

/// The index of the card with this code, by arithmetic that a vector can do.
#[inline(always)]
pub(super) fn index_of(code: u8) -> u8 {
    code - 3 * (code >> 3).min(LEADER as u8)
}

pub(super) fn place_of(spot: Spot) -> u8 {
    BIAS.wrapping_add(8 * spot.field + spot.height)
}
