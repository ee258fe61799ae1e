//! The five turtles.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::spelling::suggestion;
use crate::{RulesError, TURTLES, tabulate};

/// A turtle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// `red`.
    Red,
    /// `green`.
    Green,
    /// `blue`.
    Blue,
    /// `yellow`.
    Yellow,
    /// `purple`.
    Purple,
}

impl Colour {
    /// The five, in the order that they sort in.
    pub const ALL: [Self; TURTLES] = [Self::Red, Self::Green, Self::Blue, Self::Yellow, Self::Purple];

    /// The colour's place in [`Self::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its name in rules, logs and the bot protocol.
    pub const fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow", "purple"][self.index()]
    }

    /// The colour with exactly this name.
    #[inline]
    pub fn named(name: &str) -> Option<Self> {
        // No two begin alike, so one comparison is enough.
        const BY_INITIAL: [Colour; 32] = {
            let (mut all, mut index) = ([Colour::Red; _], 0);
            while index < TURTLES {
                all[Colour::ALL[index].name().as_bytes()[0] as usize % 32] = Colour::ALL[index];
                index += 1;
            }
            all
        };
        Some(BY_INITIAL[usize::from(*name.as_bytes().first()?) % 32]).filter(|colour| colour.name() == name)
    }

    /// The 120 ways to order the turtles.
    pub const ORDERS: [[Self; TURTLES]; 120] = tabulate!(|number| {
        let (mut order, mut digits, mut place) = (Self::ALL, number, 0);
        while place < TURTLES {
            order.swap(place, place + digits % (TURTLES - place));
            digits /= TURTLES - place;
            place += 1;
        }
        order
    });
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Colour {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, RulesError> {
        Self::named(name).ok_or_else(|| {
            RulesError(format!("there is no turtle `{name}`. {}", suggestion(name, Self::ALL.map(Self::name))))
        })
    }
}

/// This is not derived, so that a misspelt name gets its remedy.
impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
