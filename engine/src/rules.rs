//! A valid set of rules.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Card, Cards, RulesError, Settings, TURTLES, Target};

/// Who ranks first in a tower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Top,
    Bottom,
}

/// Which turtles an arrow card may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arrow {
    /// Any turtle on the rearmost occupied field.
    Any,
    /// Only the one there that ranks last.
    Trailing,
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Top { "top" } else { "bottom" })
    }
}

impl fmt::Display for Arrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Any { "any" } else { "trailing" })
    }
}

/// Everything that a rules file decides. Make other rules than the presets through [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) stones: u8,
    pub(crate) hand: u8,
    pub(crate) finishers: u8,
    pub(crate) points: [u8; TURTLES],
    pub(crate) cabbage_order: Order,
    pub(crate) stone_order: Order,
    pub(crate) arrow: Arrow,
    pub(crate) max_turns: u16,
    pub(crate) deck: Cards,
}

impl Default for Rules {
    fn default() -> Self {
        Self::sprint()
    }
}

impl Rules {
    /// The names that [`Self::preset`] knows.
    pub const PRESETS: [&str; 2] = ["sprint", "classic"];

    /// The default rules.
    pub fn sprint() -> Self {
        let mut deck = Cards::EMPTY;
        for card in Card::ALL {
            let copies = match (card.target(), card.steps()) {
                (Target::Colour(_) | Target::Rainbow, 1) => 5,
                (Target::Colour(_) | Target::Rainbow, -1) | (Target::Arrow, 2) => 2,
                (Target::Colour(_), 2) => 1,
                (Target::Arrow, 1) => 3,
                _ => 0,
            };
            deck.set(card, copies);
        }
        Self {
            stones: 8,
            hand: 5,
            finishers: 2,
            points: [3, 2, 1, 0, 0],
            cabbage_order: Order::Top,
            stone_order: Order::Bottom,
            arrow: Arrow::Any,
            max_turns: 1000,
            deck,
        }
    }

    /// The published game: the first turtle on the cabbage ends it, and the bottom one wins.
    pub fn classic() -> Self {
        Self { finishers: 1, cabbage_order: Order::Bottom, ..Self::sprint() }
    }

    pub fn preset(name: &str) -> Option<Self> {
        Self::PRESETS.iter().position(|&preset| preset == name).map(|index| [Self::sprint, Self::classic][index]())
    }

    /// These rules with some keys changed, as by `--set`.
    pub fn with(&self, changes: &[(&str, &str)]) -> Result<Self, RulesError> {
        let mut settings = Settings::from(*self);
        changes.iter().try_for_each(|(key, value)| settings.set(key, value))?;
        settings.finish()
    }

    #[inline]
    pub fn stones(&self) -> u8 {
        self.stones
    }

    /// The last field. The start is field 0.
    #[inline]
    pub fn cabbage(&self) -> u8 {
        self.stones + 1
    }

    /// The cards that each player holds.
    #[inline]
    pub fn hand(&self) -> usize {
        self.hand.into()
    }

    /// How many turtles on the cabbage end the game.
    #[inline]
    pub fn finishers(&self) -> usize {
        self.finishers.into()
    }

    /// The points for each place.
    #[inline]
    pub fn points(&self) -> [u8; TURTLES] {
        self.points
    }

    pub fn cabbage_order(&self) -> Order {
        self.cabbage_order
    }

    pub fn stone_order(&self) -> Order {
        self.stone_order
    }

    pub fn arrow(&self) -> Arrow {
        self.arrow
    }

    #[inline]
    pub fn max_turns(&self) -> usize {
        self.max_turns.into()
    }

    #[inline]
    pub fn deck(&self) -> &Cards {
        &self.deck
    }

    /// The points a game of each player when all play equally well.
    pub fn par(&self, players: usize) -> f64 {
        self.points[..players].iter().map(|&points| f64::from(points)).sum::<f64>() / players as f64
    }

    /// Checks that a table of `players` can play by these rules.
    pub fn seat(&self, players: usize) -> Result<(), RulesError> {
        if !(2..=TURTLES).contains(&players) {
            return Err(RulesError::new(format!("a table seats 2 to {TURTLES} players, not {players}.")));
        }
        let (cards, needed) = (self.deck.len(), self.hand() * players);
        if cards < needed {
            return Err(RulesError::new(format!(
                "the deck has {cards} cards, but {players} hands of {} need {needed}. Add cards, or lower `hand` or \
                 the number of players. A [deck] in a rules file is the whole deck, not a change to it.",
                self.hand
            )));
        }
        Ok(())
    }

    /// Every key but the deck, with its value as `--set` takes it.
    pub fn keys(&self) -> [(&'static str, String); 8] {
        [
            ("stones", self.stones.to_string()),
            ("hand", self.hand.to_string()),
            ("finishers", self.finishers.to_string()),
            ("points", format!("{:?}", self.scoring_places()).replace(' ', "")),
            ("cabbage_order", self.cabbage_order.to_string()),
            ("stone_order", self.stone_order.to_string()),
            ("arrow", self.arrow.to_string()),
            ("max_turns", self.max_turns.to_string()),
        ]
    }

    /// The settings that turn `base` into these rules, as `--set` takes them.
    pub fn changes_from(&self, base: &Self) -> Vec<(String, String)> {
        let keys = self.keys().into_iter().zip(base.keys()).filter(|(ours, theirs)| ours != theirs);
        let mut changes: Vec<(String, String)> = keys.map(|((key, value), _)| (key.to_owned(), value)).collect();
        let changed = |card: &Card| self.deck.count(*card) != base.deck.count(*card);
        for card in Card::ALL {
            let (count, family) = (self.deck.count(card), format!("colour{}", card.signs()));
            let colours = Card::named(&family).unwrap_or_default();
            let together = colours.iter().all(|other| changed(other) && self.deck.count(*other) == count);
            if together && colours.first() == Some(&card) {
                changes.push((format!("deck.{family}"), count.to_string()));
            } else if changed(&card) && !(together && colours.contains(&card)) {
                changes.push((format!("deck.{card}"), count.to_string()));
            }
        }
        changes
    }

    fn scoring_places(&self) -> &[u8] {
        &self.points[..=self.points.iter().rposition(|&points| points > 0).unwrap_or(0)]
    }
}

impl Serialize for Cards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.kinds())
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(9))?;
        map.serialize_entry("stones", &self.stones)?;
        map.serialize_entry("hand", &self.hand)?;
        map.serialize_entry("finishers", &self.finishers)?;
        map.serialize_entry("points", self.scoring_places())?;
        map.serialize_entry("cabbage_order", &self.cabbage_order.to_string())?;
        map.serialize_entry("stone_order", &self.stone_order.to_string())?;
        map.serialize_entry("arrow", &self.arrow.to_string())?;
        map.serialize_entry("max_turns", &self.max_turns)?;
        map.serialize_entry("deck", &self.deck)?;
        map.end()
    }
}
