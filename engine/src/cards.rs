//! Collections of cards. Neither has an order of its own to hide: a draw picks from counts.

use std::fmt;
use std::hint::select_unpredictable;
use std::ops::Deref;

use crate::{Card, MAX_HAND};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The counts are read eight at a time.
const WORDS: usize = Card::KINDS.div_ceil(8);
/// The words that hold the standard cards. Most decks have no others, so the rest are seldom read.
const FIRST_WORDS: usize = Card::STANDARD.len().div_ceil(8);

/// A deck, pile or heap of discards: how many there are of each kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cards {
    counts: [u8; 8 * WORDS],
    len: u16,
}

impl Cards {
    /// No cards.
    pub const EMPTY: Self = Self { counts: [0; _], len: 0 };

    /// The number of cards, of all kinds together.
    #[inline]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether there is no card.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The copies of one kind.
    #[inline]
    pub fn count(&self, card: Card) -> u8 {
        self.counts[card.index()]
    }

    /// The kinds that are present, in order, with their counts.
    pub fn kinds(&self) -> impl Iterator<Item = (Card, u8)> + '_ {
        let has_custom = self.counts[Card::STANDARD.len()..].iter().fold(0, |any, count| any | count) > 0;
        let kinds = if has_custom { Card::KINDS } else { Card::STANDARD.len() };
        (0..).map(Card).zip(self.counts[..kinds].iter().copied()).filter(|&(_, count)| count > 0)
    }

    /// What is left when `other`'s cards are taken away, as far as they are here.
    pub fn without(&self, other: &Self) -> Self {
        let counts: [u8; 8 * WORDS] = std::array::from_fn(|kind| self.counts[kind].saturating_sub(other.counts[kind]));
        Self { counts, len: counts.iter().map(|&count| u16::from(count)).sum() }
    }

    pub(crate) fn set(&mut self, card: Card, count: u8) {
        self.len = self.len - u16::from(self.count(card)) + u16::from(count);
        self.counts[card.index()] = count;
    }

    #[inline]
    pub(crate) fn add(&mut self, card: Card) {
        self.counts[card.index()] += 1;
        self.len += 1;
    }

    #[inline]
    pub(crate) fn remove(&mut self, card: Card) {
        // The next draw reads whole words, for which the CPU would wait long after one byte had been written.
        let word = &mut self.counts.as_chunks_mut().0[card.index() / 8];
        *word = (u64::from_le_bytes(*word) - (1 << (card.index() % 8 * 8))).to_le_bytes();
        self.len -= 1;
    }

    /// The card at `position` when all are laid out in order.
    #[inline(always)]
    pub(crate) fn nth(&self, position: u8) -> Card {
        let words = self.counts.as_chunks().0;
        let kinds = kinds_before(&words[..FIRST_WORDS], position);
        Card(if kinds < 8 * FIRST_WORDS as u8 { kinds } else { kinds_before_among_all(words, position) })
    }
}

/// How many of these counts end at or before `position`.
#[inline(always)]
fn kinds_before(words: &[[u8; 8]], position: u8) -> u8 {
    // This finds the last word that begins at or before it, and how far into that word it lies.
    let (mut before, mut found) = (0_u64, (0, 0, 0));
    for (number, &counts) in (0_u8..).zip(words) {
        // One multiplication turns eight counts into their running totals, none of which can pass 255.
        let totals = u64::from_le_bytes(counts).wrapping_mul(EACH_BYTE);
        let (offset, is_later) = u64::from(position).overflowing_sub(before);
        found = select_unpredictable(is_later, found, (u64::from(number), totals, offset));
        before = before.wrapping_add(totals >> 56);
    }
    let (word, totals, offset) = found;
    (8 * word + (bytes_up_to(totals, offset as u8).wrapping_mul(EACH_BYTE) >> 56)) as u8
}

#[inline(never)]
fn kinds_before_among_all(words: &[[u8; 8]], position: u8) -> u8 {
    kinds_before(words, position)
}

/// A 1 in each byte of a word that is at most `most`.
#[inline(always)]
fn bytes_up_to(word: u64, most: u8) -> u64 {
    const TOPS: u64 = EACH_BYTE << 7;
    let most = EACH_BYTE.wrapping_mul(most.into());
    let by_lower_bits = (most | TOPS).wrapping_sub(word & !TOPS);
    ((most & !word | !(most ^ word) & by_lower_bits) & TOPS) >> 7
}

/// More copies of a kind than any deck holds count as 255.
impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut all = Self::EMPTY;
        cards.into_iter().for_each(|card| all.set(card, all.count(card).saturating_add(1)));
        all
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.kinds()).finish()
    }
}

/// The cards that one player holds, sorted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hand {
    cards: [Card; MAX_HAND],
    len: u8,
}

impl Hand {
    #[doc(hidden)]
    pub const EMPTY: Self = Self { cards: [Card::NONE; MAX_HAND], len: 0 };

    /// All the cards as one word, and a mask of those that sort before `card`.
    #[inline]
    fn split(&self, card: Card) -> (u64, u64) {
        let cards = u64::from_le_bytes(self.cards.map(|card| card.0));
        let not_before = (cards | EACH_BYTE << 7).wrapping_sub(EACH_BYTE.wrapping_mul(card.0.into())) >> 7 & EACH_BYTE;
        (cards, !not_before.wrapping_mul(0xff))
    }

    #[inline]
    pub(crate) fn holds(&self, card: Card) -> bool {
        let differences = u64::from_le_bytes(self.cards.map(|held| held.0)) ^ EACH_BYTE.wrapping_mul(card.0.into());
        (EACH_BYTE << 7).wrapping_sub(differences) & EACH_BYTE << 7 != 0
    }

    /// The hand must have room.
    #[doc(hidden)]
    #[inline]
    pub fn add(&mut self, card: Card) {
        let (cards, before) = self.split(card);
        let cards = cards & before | before.wrapping_add(1).wrapping_mul(card.0.into()) | (cards & !before) << 8;
        self.cards = cards.to_le_bytes().map(Card);
        self.len += 1;
    }

    /// The hand must hold the card.
    #[inline]
    pub(crate) fn remove(&mut self, card: Card) {
        let (cards, before) = self.split(card);
        let cards = cards & before | cards >> 8 & !before | u64::from(Card::NONE.0) << 56;
        self.cards = cards.to_le_bytes().map(Card);
        self.len -= 1;
    }
}

impl Deref for Hand {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        &self.cards[..self.len.into()]
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
