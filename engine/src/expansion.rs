//! The cards and stones that a rules file defines.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::{Card, Colour, Effect, Stone, TURTLES, Target};

/// The fields of the longest track.
pub const MAX_FIELDS: usize = 26;

/// For each field, its stone table, if the rules have one.
pub(crate) type StoneTables = [Option<Stone>; MAX_FIELDS];

/// A `[card.NAME]` of a rules file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CardDefinition {
    /// Its name, in lower case.
    pub name: String,
    /// Its card, or the red one of its five.
    pub card: Card,
    /// What its cards do.
    pub effect: Effect,
    /// The names that its five cards have if it is coloured, such as `red_dive`.
    pub(crate) coloured_names: [String; TURTLES],
}

impl CardDefinition {
    pub(crate) fn new(name: &str, card: Card, effect: Effect) -> Self {
        Self { name: name.to_owned(), card, effect, coloured_names: Colour::ALL.map(|it| format!("{it}_{name}")) }
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Expansion {
    /// They are sorted by name, so that their order in a file changes no deal.
    pub definitions: Vec<CardDefinition>,
    pub stones: StoneTables,
}

impl Expansion {
    /// A copy that lasts as long as the process, so that rules stay small and `Copy`. Equal expansions share one.
    pub fn interned(self) -> Option<&'static Self> {
        static ALL: LazyLock<Mutex<HashSet<&Expansion>>> = LazyLock::new(Mutex::default);
        if self.definitions.is_empty() && self.stones.iter().all(Option::is_none) {
            return None;
        }
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        let interned = all.get(&self).copied().unwrap_or_else(|| Box::leak(Box::new(self)));
        all.insert(interned);
        Some(interned)
    }
}

impl Target {
    /// The target that a definition's word stands for. That of `colour` is its first card's.
    pub(crate) const OF_DEFINITIONS: [Self; 4] = [Self::Colour(Colour::Red), Self::Rainbow, Self::Arrow, Self::Leader];
}
