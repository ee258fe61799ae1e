//! Kinds of card, and moves.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::spelling::{serde_as_text, suggestion};
use crate::{Colour, RulesError, TURTLES, tabulate};

/// How far a card can move a turtle, in the order that cards sort in.
pub(crate) const STEPS: [i8; 5] = [3, 2, 1, -1, -2];
pub(crate) const SIGNS: [&str; 5] = ["+++", "++", "+", "-", "--"];
pub(crate) const RAINBOW: usize = TURTLES;
pub(crate) const ARROW: usize = TURTLES + 1;

/// Which turtles a card can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The turtle of this colour alone.
    Colour(Colour),
    /// Any turtle.
    Rainbow,
    /// A last turtle.
    Arrow,
}

impl Target {
    /// How a card's name begins, such as `red` or `rainbow`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Colour(colour) => colour.name(),
            Self::Rainbow => "rainbow",
            Self::Arrow => "arrow",
        }
    }
}

/// A kind of card. Cards sort by target, then from `+++` to `--`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(crate) u8);

impl Card {
    /// The number of kinds that any deck can hold.
    pub const KINDS: usize = (ARROW + 1) * STEPS.len();

    /// Fills the unused places of a hand, and sorts after every card.
    pub(crate) const NONE: Self = Self(0x7f);

    /// Every kind of card, in the order that they sort in.
    pub const ALL: [Self; Self::KINDS] = tabulate!(|index| Self(index as u8));

    /// The card that moves `target` by `steps`, if there is one.
    pub fn new(target: Target, steps: i8) -> Option<Self> {
        Self::ALL.into_iter().find(|card| card.target() == target && card.steps() == steps)
    }

    /// The card's place in [`Self::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Which turtles it can move.
    #[inline]
    pub const fn target(self) -> Target {
        match self.target_index() {
            RAINBOW => Target::Rainbow,
            colour if colour < TURTLES => Target::Colour(Colour::ALL[colour]),
            _ => Target::Arrow,
        }
    }

    /// Fields forward; negative for a backward card.
    #[inline]
    pub const fn steps(self) -> i8 {
        STEPS[self.step_index()]
    }

    /// The end of the card's name, such as `++`.
    pub const fn signs(self) -> &'static str {
        SIGNS[self.step_index()]
    }

    #[inline]
    pub(crate) const fn target_index(self) -> usize {
        self.index() / STEPS.len()
    }

    #[inline]
    pub(crate) const fn step_index(self) -> usize {
        self.index() % STEPS.len()
    }

    /// The cards that a name stands for: one, or five if its target is `colour`.
    pub fn named(name: &str) -> Result<Vec<Self>, RulesError> {
        let (target, signs) = name.split_at(name.trim_end_matches(['+', '-']).len());
        let names_it = |card: &Self| {
            card.target().name() == target || (target == "colour" && matches!(card.target(), Target::Colour(_)))
        };
        let cards: Vec<Self> = Self::ALL.into_iter().filter(names_it).filter(|card| card.signs() == signs).collect();
        if !cards.is_empty() {
            return Ok(cards);
        }
        let remedy = if Self::ALL.iter().any(names_it) {
            format!("End its name with one of {}.", SIGNS.join(", "))
        } else {
            let targets = Colour::ALL.map(Colour::name).into_iter().chain(["colour", "rainbow", "arrow"]);
            format!("A name is a target and one of {}. {}", SIGNS.join(", "), suggestion(target, targets))
        };
        Err(RulesError(format!("there is no card `{name}`. {remedy}")))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&[self.target().name(), self.signs()].concat())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, RulesError> {
        let exact = |card: &Self| name.strip_prefix(card.target().name()) == Some(card.signs());
        Self::ALL.into_iter().find(exact).ok_or_else(|| match Self::named(name) {
            Ok(five) => RulesError(format!("`{name}` stands for five cards. Name one, such as `{}`.", five[0])),
            Err(error) => error,
        })
    }
}

serde_as_text!(Card);

/// A card, and the turtle that it is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Move {
    /// The card that is played.
    pub card: Card,
    /// The turtle that it moves, with all that ride on it.
    pub turtle: Colour,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.card, self.turtle)
    }
}
