//! How many cards a deck may have.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Such as `55`, `50..60` or `..60`. A range includes both ends. It is stored as that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DeckSize {
    least: u8,
    most: u8,
}

impl DeckSize {
    /// Whether a deck may have this many cards.
    pub fn allows(self, cards: usize) -> bool {
        (self.least.into()..=self.most.into()).contains(&cards)
    }
}

impl FromStr for DeckSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let end = |text: &str, open: u8| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
        let ends = match text.split_once("..") {
            Some((least, most)) => end(least, 1).zip(end(most, u8::MAX)),
            None => text.trim().parse().ok().map(|cards| (cards, cards)),
        };
        let size = ends.filter(|&(least, most)| 0 < least && least <= most).map(|(least, most)| Self { least, most });
        size.ok_or_else(|| "give a number of cards from 1 to 255, such as 55, or a range such as 50..60".into())
    }
}

impl fmt::Display for DeckSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most { self.least.fmt(f) } else { write!(f, "{}..{}", self.least, self.most) }
    }
}

impl TryFrom<String> for DeckSize {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<DeckSize> for String {
    fn from(size: DeckSize) -> Self {
        size.to_string()
    }
}
