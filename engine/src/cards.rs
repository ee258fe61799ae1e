//! Collections of cards. Neither has an order of its own to hide: a draw picks from counts.

use std::{fmt, ops::Deref};

use crate::{Card, MAX_HAND};

/// A deck, pile or heap of discards: how many there are of each kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cards {
    counts: [u8; Card::KINDS],
    len: u16,
}

impl Cards {
    pub const EMPTY: Self = Self { counts: [0; Card::KINDS], len: 0 };

    #[inline]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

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
    pub(crate) fn nth(&self, position: usize) -> Card {
        let mut passed = 0;
        let kinds_before = self.counts.iter().filter(|&&count| {
            passed += usize::from(count);
            passed <= position
        });
        Card::ALL[kinds_before.count()]
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.kinds()).finish()
    }
}

/// The cards that one player holds, sorted.
#[derive(Clone, Copy)]
pub struct Hand {
    cards: [Card; MAX_HAND],
    len: u8,
}

impl Hand {
    pub(crate) const EMPTY: Self = Self { cards: [Card::ALL[0]; MAX_HAND], len: 0 };

    #[inline]
    pub(crate) fn add(&mut self, mut card: Card) {
        for held in &mut self.cards[..self.len.into()] {
            (*held, card) = (card.min(*held), card.max(*held));
        }
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
    }

    #[inline]
    pub(crate) fn remove(&mut self, card: Card) {
        debug_assert!(self.contains(&card));
        self.len -= 1;
        for slot in 0..MAX_HAND - 1 {
            self.cards[slot] = if self.cards[slot] < card { self.cards[slot] } else { self.cards[slot + 1] };
        }
    }
}

impl Deref for Hand {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        &self.cards[..self.len.into()]
    }
}

impl PartialEq for Hand {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Hand {}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
