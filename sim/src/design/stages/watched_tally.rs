//! What is counted of the games that are followed turn by turn.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde::{Serialize, Serializer};

use crate::design::stages::examples::Examples;
use crate::{Moments, Tally};

/// The counts are stored as one flat object, so that a checkpoint which lacks a later measure still opens.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct WatchedTally {
    pub passes: Moments,
    /// The measures that the table has counted, by the names that they are stored under.
    #[serde(flatten, serialize_with = "as_fields")]
    pub counted: Vec<(String, Moments)>,
    /// For each kind of `CardKind::all`, how many times it was played in a game.
    pub played: Vec<Moments>,
    /// For each kind, the share of turns on which the mover had one.
    pub held: Vec<Moments>,
    /// For each kind, the share of the copies in movers' hands that had no legal move.
    pub unplayable: Vec<Moments>,
    /// For each field, how many times a game its stone was set off.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arrivals: Vec<Moments>,
    /// For each round, the right guesses at the roles.
    pub roles_read: Vec<Moments>,
    /// For each place, the share of it, in sixtieths, that went to the player who ended the game.
    pub ender_places: Vec<Moments>,
    pub examples: Examples,
}

impl WatchedTally {
    pub fn get(&self, name: &str) -> Option<Moments> {
        self.counted.iter().find(|(known, _)| known == name).map(|&(_, moments)| moments)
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
        self.arrivals.merge(&other.arrivals);
        self.roles_read.merge(&other.roles_read);
        self.ender_places.merge(&other.ender_places);
        self.examples.merge(&other.examples);
    }
}

fn as_fields<S: Serializer>(counted: &[(String, Moments)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counted.iter().map(|(name, moments)| (name, moments)))
}

/// This is not derived, since serde's `flatten` cannot read 128-bit counts.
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
                "arrivals" => self.arrivals = map.next_value()?,
                "roles_read" => self.roles_read = map.next_value()?,
                "ender_places" => self.ender_places = map.next_value()?,
                "examples" => self.examples = map.next_value()?,
                counted => *self.entry(counted) = map.next_value()?,
            }
        }
        Ok(self)
    }
}
