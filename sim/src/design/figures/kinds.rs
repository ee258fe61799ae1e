//! The cards that figures are given for: each kind in the deck, and the coloured ones taken together.

use std::fmt;

use arrayvec::ArrayString;
use serde::{Serialize, Serializer};
use shell_sprint_engine::{Card, Colour, Rules};

/// No card has a name of more bytes.
const LONGEST_NAME: usize = 72;

/// What a card's figures are of: one kind, such as `red+`, or a family of five, such as `colour+`.
///
/// It is a name, so that it means the same under each of the rules that a study compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardKind(ArrayString<LONGEST_NAME>);

impl CardKind {
    /// There is none for a text that is too long to be a name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        ArrayString::from(name).ok().map(Self)
    }

    /// One card of these rules.
    pub fn of(rules: &Rules, card: Card) -> Self {
        Self::named(rules.name_of(card)).expect("a card's name is short")
    }

    /// A card in all its colours.
    pub fn family_of(rules: &Rules, card: Card) -> Self {
        Self::named(rules.family_name_of(card)).expect("a card's name is short")
    }

    /// Each card of the deck, and then each family of coloured ones.
    pub(crate) fn all(rules: &Rules) -> Vec<Self> {
        let families = rules.cards().filter(|&card| card.colour() == Some(Colour::Red) && rules.deals_family_of(card));
        let cards = rules.deck().kinds().map(|(card, _)| Self::of(rules, card));
        cards.chain(families.map(|card| Self::family_of(rules, card))).collect()
    }

    /// The kinds that people are shown. Where the deck treats all colours alike, so do these.
    pub fn shown(rules: &Rules) -> Vec<Self> {
        let alike = Colour::ALL.into_iter().all(|colour| unusual_counts(rules, colour).is_empty());
        let is_shown = |kind: &Self| !kind.is_coloured(rules) || kind.is_family(rules) == alike;
        let mut kinds: Vec<Self> = Self::all(rules).into_iter().filter(is_shown).collect();
        kinds.sort_by_key(|kind| !kind.is_coloured(rules));
        kinds
    }

    /// Whether it moves one named turtle.
    pub fn is_coloured(self, rules: &Rules) -> bool {
        self.cards(rules).any(|card| card.colour().is_some())
    }

    pub(crate) fn is_family(self, rules: &Rules) -> bool {
        self.cards(rules).count() > 1
    }

    pub(crate) fn covers(self, rules: &Rules, card: Card) -> bool {
        rules.is_named(card, &self.0)
    }

    /// The cards that it stands for under these rules, which may be none.
    pub fn cards(self, rules: &Rules) -> impl Iterator<Item = Card> {
        rules.cards().filter(move |&card| self.covers(rules, card))
    }
}

/// The colour's cards of which the deck holds an unusual number: each with its copies, and the middle colour's.
pub(crate) fn unusual_counts(rules: &Rules, colour: Colour) -> Vec<(Card, u8, u8)> {
    let oddity = |card: Card| {
        let mut counts: Vec<u8> = card.family().map(|card| rules.deck().count(card)).collect();
        counts.sort_unstable();
        let copies = rules.deck().count(card);
        let usual = counts[counts.len() / 2];
        (copies != usual).then_some((card, copies, usual))
    };
    rules.cards().filter(|card| card.colour() == Some(colour)).filter_map(oddity).collect()
}

impl fmt::Display for CardKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Serialize for CardKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
