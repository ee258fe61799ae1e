//! Collections of cards. Neither has an order of its own to hide: a draw picks from counts.

use std::fmt;
use std::ops::Deref;

use crate::{Card, MAX_HAND};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A deck, pile or heap of discards: how many there are of each kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cards {
    counts: [u8; Card::KINDS],
    len: u16,
}

impl Cards {
    /// No cards.
    pub const EMPTY: Self = Self { counts: [0; Card::KINDS], len: 0 };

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
        Card::ALL.into_iter().zip(self.counts).filter(|&(_, count)| count > 0)
    }

    /// What is left when `other`'s cards are taken away, as far as they are here.
    pub fn without(&self, other: &Self) -> Self {
        let counts: [u8; Card::KINDS] =
            std::array::from_fn(|kind| self.counts[kind].saturating_sub(other.counts[kind]));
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
        self.counts[card.index()] -= 1;
        self.len -= 1;
    }

    /// The card at `position` when all are laid out in order.
    #[inline]
    pub(crate) fn nth(&self, position: u8) -> Card {
        let mut before = 0_u8;
        let mut found = (0, 0, 0);
        for (first, counts) in (0..).step_by(8).zip(self.counts.chunks(8)) {
            let mut eight = [0; 8];
            eight[..counts.len()].copy_from_slice(counts);
            // One multiplication turns eight counts into their running totals, none of which can pass 255.
            let totals = u64::from_le_bytes(eight).wrapping_mul(EACH_BYTE);
            found = std::hint::select_unpredictable(before <= position, (first, totals, before), found);
            before = before.wrapping_add((totals >> 56) as u8);
        }
        let (first, totals, before) = found;
        Card((first + bytes_up_to(totals, position - before)) as u8)
    }
}

/// How many bytes of a word are at most `most`.
#[inline]
fn bytes_up_to(word: u64, most: u8) -> usize {
    const TOPS: u64 = EACH_BYTE << 7;
    let most = EACH_BYTE.wrapping_mul(most.into());
    let by_lower_bits = (most | TOPS).wrapping_sub(word & !TOPS);
    let is_up_to = (most & !word | !(most ^ word) & by_lower_bits) & TOPS;
    ((is_up_to >> 7).wrapping_mul(EACH_BYTE) >> 56) as usize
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
    pub(crate) const EMPTY: Self = Self { cards: [Card::NONE; MAX_HAND], len: 0 };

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

    #[inline]
    pub(crate) fn add(&mut self, card: Card) {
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
