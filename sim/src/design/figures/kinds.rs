//! The cards that figures are given for: each kind in the deck, and the coloured ones taken together.

use std::fmt;

use serde::{Serialize, Serializer};
use shell_sprint_engine::{Card, Colour, Rules, Target};

/// What a card's figures are of: one kind, or a kind in all five colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    /// Such as `red+`.
    One(Card),
    /// The coloured cards that move a turtle this far, such as `colour+`.
    Colours(i8),
}

impl CardKind {
    /// Each card of the deck, and then each family of coloured ones.
    pub(crate) fn all(rules: &Rules) -> Vec<Self> {
        let cards = || rules.deck().kinds().map(|(card, _)| card);
        let mut families: Vec<i8> = cards().filter(|&card| colour_of(card).is_some()).map(Card::steps).collect();
        families.sort_unstable_by_key(|steps| -steps);
        families.dedup();
        cards().map(Self::One).chain(families.into_iter().map(Self::Colours)).collect()
    }

    /// The kinds that people are shown. Where the deck treats all colours alike, so do these.
    pub fn shown(rules: &Rules) -> Vec<Self> {
        let alike = Colour::ALL.into_iter().all(|colour| unusual_counts(rules, colour).is_empty());
        let is_shown = |kind: &Self| !kind.is_coloured() || matches!(kind, Self::Colours(_)) == alike;
        let mut kinds: Vec<Self> = Self::all(rules).into_iter().filter(is_shown).collect();
        kinds.sort_by_key(|kind| !kind.is_coloured());
        kinds
    }

    /// Whether it moves one named turtle.
    pub fn is_coloured(self) -> bool {
        self.cards().any(|card| colour_of(card).is_some())
    }

    pub(crate) fn covers(self, card: Card) -> bool {
        match self {
            Self::One(one) => card == one,
            Self::Colours(steps) => card.steps() == steps && colour_of(card).is_some(),
        }
    }

    pub(crate) fn cards(self) -> impl Iterator<Item = Card> {
        Card::ALL.into_iter().filter(move |&card| self.covers(card))
    }
}

pub(crate) fn colour_of(card: Card) -> Option<Colour> {
    if let Target::Colour(colour) = card.target() { Some(colour) } else { None }
}

/// The colour's cards of which the deck holds an unusual number: each with its copies, and the middle colour's.
pub(crate) fn unusual_counts(rules: &Rules, colour: Colour) -> Vec<(Card, u8, u8)> {
    let oddity = |card: Card| {
        let mut counts: Vec<u8> =
            CardKind::Colours(card.steps()).cards().map(|card| rules.deck().count(card)).collect();
        counts.sort_unstable();
        let copies = rules.deck().count(card);
        let usual = counts[counts.len() / 2];
        (copies != usual).then_some((card, copies, usual))
    };
    Card::ALL.into_iter().filter(|&card| colour_of(card) == Some(colour)).filter_map(oddity).collect()
}

impl fmt::Display for CardKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(card) => card.fmt(f),
            Self::Colours(_) => write!(f, "colour{}", self.cards().next().map_or("", Card::signs)),
        }
    }
}

impl Serialize for CardKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
