//! What cards are called. Only the rules know the name of a custom card.

use std::fmt;
use std::sync::LazyLock;

use serde::Serialize;

use crate::card::SIGNS;
use crate::{Card, Cards, Colour, Move, Rules, RulesError, suggestion};

/// Each standard card's name, and that of its family.
static STANDARD: LazyLock<[[String; 2]; Card::STANDARD.len()]> = LazyLock::new(|| {
    let names = |card: Card| [card.target().name(), card.target().family()].map(|target| (target, card));
    Card::STANDARD.map(|card| names(card).map(|(target, card)| [target, SIGNS[card.effect_index()]].concat()))
});

/// A move in words, as logs, results and messages have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct NamedMove {
    /// Such as `rainbow+` or `red_dive`.
    pub card: &'static str,
    /// The turtle that it is played on.
    pub turtle: Colour,
}

impl fmt::Display for NamedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.card, self.turtle)
    }
}

impl Card {
    /// The standard card with exactly this name, such as `red+`.
    #[inline]
    pub fn standard_named(name: &str) -> Option<Self> {
        /// No two names have the same first letter, length and direction, so one comparison is enough.
        fn key(name: &[u8]) -> Option<usize> {
            Some(usize::from(name.first()? % 32) * 32 + name.len() % 16 * 2 + usize::from(*name.last()? == b'-'))
        }
        static BY_KEY: LazyLock<[Card; 1024]> = LazyLock::new(|| {
            let mut all = [Card::STANDARD[0]; _];
            for (card, [name, _]) in Card::STANDARD.into_iter().zip(&*STANDARD) {
                all[key(name.as_bytes()).expect("a name has letters")] = card;
            }
            all
        });
        Some(BY_KEY[key(name.as_bytes())?]).filter(|card| STANDARD[card.index()][0] == name)
    }
}

impl Rules {
    /// The name of one of these rules' cards, such as `red+` or `red_dive`.
    #[inline]
    pub fn name_of(&self, card: Card) -> &'static str {
        let Some(number) = card.definition() else { return &STANDARD[card.index()][0] };
        match (self.definitions().get(number), card.colour()) {
            (None, _) => "a card of other rules",
            (Some(definition), None) => &definition.name,
            (Some(definition), Some(colour)) => &definition.coloured_names[colour.index()],
        }
    }

    /// The name of a card's [family](Card::family), such as `colour+`, `rainbow+` or `dive`.
    pub fn family_name_of(&self, card: Card) -> &'static str {
        card.definition().map_or_else(|| &STANDARD[card.index()][1], |number| &self.definitions()[number].name)
    }

    /// A move in words.
    pub fn named(&self, Move { card, turtle }: Move) -> NamedMove {
        NamedMove { card: self.name_of(card), turtle }
    }

    /// The name and the copies of each kind among these cards.
    pub fn named_counts<'a>(&'a self, cards: &'a Cards) -> impl Iterator<Item = (&'static str, u8)> + 'a {
        cards.kinds().map(|(card, copies)| (self.name_of(card), copies))
    }

    /// The card with exactly this name.
    pub fn card(&self, name: &str) -> Result<Card, RulesError> {
        let mut custom = self.definitions().iter().flat_map(|definition| definition.card.family());
        Card::standard_named(name).or_else(|| custom.find(|&card| self.name_of(card) == name)).ok_or_else(|| {
            self.cards_named(name).map_or_else(
                |error| error,
                |five| {
                    RulesError(format!(
                        "`{name}` stands for five cards. Name one, such as `{}`.",
                        self.name_of(five[0])
                    ))
                },
            )
        })
    }

    /// Whether this is the card's own name, or its family's.
    pub fn is_named(&self, card: Card, name: &str) -> bool {
        self.name_of(card) == name || self.family_name_of(card) == name
    }

    /// The deck's copies of all the cards that a name stands for. Other rules' custom cards have none.
    pub fn copies_named(&self, name: &str) -> u8 {
        self.deck.kinds().filter(|&(card, _)| self.is_named(card, name)).map(|(_, copies)| copies).sum()
    }

    /// The cards that a name stands for: one, or the five of a family.
    pub fn cards_named(&self, name: &str) -> Result<Vec<Card>, RulesError> {
        let cards: Vec<Card> = self.cards().filter(|&card| self.is_named(card, name)).collect();
        let custom_names = self.definitions().iter().map(|definition| &*definition.name);
        if cards.is_empty() { Err(unknown_card(name, custom_names)) } else { Ok(cards) }
    }
}

pub(crate) fn unknown_card<'a>(name: &str, custom_names: impl Iterator<Item = &'a str>) -> RulesError {
    let (target, signs) = (name.trim_end_matches(['+', '-']), SIGNS.join(", "));
    let targets: Vec<&str> = Colour::ALL.map(Colour::name).into_iter().chain(["colour", "rainbow", "arrow"]).collect();
    let custom_names: Vec<&str> = custom_names.collect();
    let remedy = if targets.contains(&target) {
        format!("End its name with one of {signs}.")
    } else if !custom_names.is_empty() {
        let choice = suggestion(target, targets.into_iter().chain(custom_names));
        format!("A name is a card that the rules define, or a target and one of {signs}. {choice}")
    } else if target == name && name.chars().all(char::is_alphanumeric) {
        let choice = suggestion(target, targets);
        format!("A name is a target and one of {signs}, unless a rules file defines [card.{name}]. {choice}")
    } else {
        format!("A name is a target and one of {signs}. {}", suggestion(target, targets))
    };
    RulesError(format!("there is no card `{name}`. {remedy}"))
}
