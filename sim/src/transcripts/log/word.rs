//! The name of a card or a turtle in a log. A game has hundreds, so the usual ones are looked up as they are read.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, Visitor};
use shell_sprint_engine::{Card, Colour, Rules, RulesError};

/// Something that has a name.
pub(super) trait Named: Copy {
    /// The one that has this name under any rules.
    fn usual(name: &str) -> Option<Self>;
    fn look_up(rules: &Rules, name: &str) -> Result<Self, RulesError>;
}

impl Named for Card {
    fn usual(name: &str) -> Option<Self> {
        Self::standard_named(name)
    }

    fn look_up(rules: &Rules, name: &str) -> Result<Self, RulesError> {
        rules.card(name)
    }
}

impl Named for Colour {
    fn usual(name: &str) -> Option<Self> {
        Self::named(name)
    }

    fn look_up(_rules: &Rules, name: &str) -> Result<Self, RulesError> {
        name.parse()
    }
}

pub(super) enum Word<T> {
    Usual(T),
    /// A custom card's name stays text, and so does a wrong one, which is then reported with its turn.
    Other(Box<str>),
}

impl<T: Named> Word<T> {
    pub fn meaning(&self, rules: &Rules) -> Result<T, RulesError> {
        match self {
            Self::Usual(known) => Ok(*known),
            Self::Other(name) => T::look_up(rules, name),
        }
    }
}

struct WordVisitor<T>(PhantomData<T>);

impl<T: Named> Visitor<'_> for WordVisitor<T> {
    type Value = Word<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Word<T>, E> {
        Ok(T::usual(name).map_or_else(|| Word::Other(name.into()), Word::Usual))
    }
}

impl<'de, T: Named> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(WordVisitor(PhantomData))
    }
}
