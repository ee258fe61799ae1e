//! What is counted of the games that are followed turn by turn.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::design::stages::examples::Examples;
use crate::{Moments, Tally};

/// It is stored as one flat object, so that a checkpoint which lacks a later measure still opens.
#[derive(Clone, Debug, Default)]
pub(crate) struct WatchedTally {
    pub passes: Moments,
    /// The measures that the table has counted, by the names that they are stored under.
    pub counted: Vec<(String, Moments)>,
    /// By the place of the kind in `CardKind::all`: plays a game.
    pub played: Vec<Moments>,
    /// The same: the share of turns on which the mover had one.
    pub held: Vec<Moments>,
    /// The same: the share of the copies in movers' hands that had no legal move.
    pub unplayable: Vec<Moments>,
    /// By round: the right guesses at the roles.
    pub roles_read: Vec<Moments>,
    /// By place: the share of it, in sixtieths, that went to the player who ended the game.
    pub ender_places: Vec<Moments>,
    pub examples: Examples,
}

impl WatchedTally {
    pub fn has(&self, name: &str) -> bool {
        self.counted.iter().any(|(known, _)| known == name)
    }

    pub fn get(&self, name: &str) -> Moments {
        self.counted.iter().find(|(known, _)| known == name).map(|&(_, moments)| moments).unwrap_or_default()
    }

    pub fn entry(&mut self, name: &str) -> &mut Moments {
        let place = self.counted.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.counted.push((name.to_owned(), Moments::default()));
            self.counted.len() - 1
        });
        &mut self.counted[place].1
    }
}

impl Tally for WatchedTally {
    fn merge(&mut self, other: &Self) {
        self.passes.merge(&other.passes);
        other.counted.iter().for_each(|(name, moments)| self.entry(name).merge(moments));
        self.played.merge(&other.played);
        self.held.merge(&other.held);
        self.unplayable.merge(&other.unplayable);
        self.roles_read.merge(&other.roles_read);
        self.ender_places.merge(&other.ender_places);
        self.examples.merge(&other.examples);
    }
}

impl Serialize for WatchedTally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("passes", &self.passes)?;
        self.counted.iter().try_for_each(|(name, moments)| map.serialize_entry(name, moments))?;
        map.serialize_entry("played", &self.played)?;
        map.serialize_entry("held", &self.held)?;
        map.serialize_entry("unplayable", &self.unplayable)?;
        map.serialize_entry("roles_read", &self.roles_read)?;
        map.serialize_entry("ender_places", &self.ender_places)?;
        map.serialize_entry("examples", &self.examples)?;
        map.end()
    }
}

/// Written out, since serde's `flatten` cannot read 128-bit counts.
impl<'de> Deserialize<'de> for WatchedTally {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for WatchedTally {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the counts of watched games")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(name) = map.next_key::<String>()? {
            match &*name {
                "passes" => self.passes = map.next_value()?,
                "played" => self.played = map.next_value()?,
                "held" => self.held = map.next_value()?,
                "unplayable" => self.unplayable = map.next_value()?,
                "roles_read" => self.roles_read = map.next_value()?,
                "ender_places" => self.ender_places = map.next_value()?,
                "examples" => self.examples = map.next_value()?,
                counted => *self.entry(counted) = map.next_value()?,
            }
        }
        Ok(self)
    }
}
