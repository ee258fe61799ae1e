//! Rules as logs and results hold them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Serialize};

use crate::keys::Form;
use crate::{Effect, RuleKey, Rules, RulesBuilder, RulesError};

const CARD: &str = "card";
const STONE: &str = "stone";
const DECK: &str = "deck";

/// An object whose entries keep their order.
struct Object<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Object<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
struct CardTable {
    target: &'static str,
    #[serde(flatten)]
    effect: Effect,
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for key in RuleKey::ALL {
            match key.form {
                Form::Number { get, .. } => map.serialize_entry(key.name(), &get(self))?,
                Form::Word { .. } => map.serialize_entry(key.name(), &key.value(self))?,
                Form::Points => map.serialize_entry(key.name(), self.scoring_places())?,
            }
        }
        if !self.definitions().is_empty() {
            let cards = self.definitions().iter();
            let tables = cards.map(|it| (&it.name, CardTable { target: it.card.target().family(), effect: it.effect }));
            map.serialize_entry(CARD, &Object(tables.collect()))?;
        }
        if self.stone_tables().next().is_some() {
            let tables = self.stone_tables().map(|(field, stone)| (field.to_string(), stone));
            map.serialize_entry(STONE, &Object(tables.collect()))?;
        }
        map.serialize_entry(DECK, &Object(self.named_counts(&self.deck).collect()))?;
        map.end()
    }
}

/// Keys that are left out have their defaults, and an unknown one is refused, since it would change the game.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Stored::default())?.into_rules().map_err(de::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a key of a card or a stone must be a word, a number, or true or false")]
enum Scalar {
    Word(String),
    Number(f64),
    Truth(bool),
}

/// The tables under `card` or `stone`, by name.
type Tables = BTreeMap<String, BTreeMap<String, Option<Scalar>>>;

/// The keys that were given, with their values as `--set` takes them. A `null` is no value.
#[derive(Default)]
struct Stored {
    values: BTreeMap<&'static str, Option<String>>,
    tables: Vec<(&'static str, Tables)>,
    deck: Option<BTreeMap<String, f64>>,
}

impl Stored {
    fn into_rules(self) -> Result<Rules, RulesError> {
        let mut builder = RulesBuilder::default();
        for name in RuleKey::ALL.iter().map(RuleKey::name) {
            if let Some(Some(value)) = self.values.get(name) {
                builder.set(name, value)?;
            }
        }
        let mut seen = BTreeSet::new();
        for (kind, tables) in self.tables {
            for (name, keys) in tables {
                let table = RulesBuilder::spelling(&format!("{kind}.{name}"));
                builder.begin_table(&table)?;
                for (key, value) in keys.into_iter().filter_map(|(key, value)| Some((key, value?))) {
                    let value = match value {
                        Scalar::Word(word) => word,
                        Scalar::Number(number) => number.to_string(),
                        Scalar::Truth(truth) => truth.to_string(),
                    };
                    builder.set(&format!("{table}.{key}"), &value)?;
                }
                if let Some(table) = seen.replace(table) {
                    return Err(RulesError(format!("`{table}` is given twice. Keep one of the two.")));
                }
            }
        }
        if let Some(deck) = self.deck {
            builder.set_deck(&deck.into_iter().map(|(name, count)| (name, count.to_string())).collect::<Vec<_>>())?;
        }
        builder.finish()
    }
}

impl<'de> Visitor<'de> for Stored {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rules as an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(name) = map.next_key::<String>()? {
            if let Some((name, _)) = self.values.get_key_value(&*name) {
                return Err(de::Error::duplicate_field(name));
            }
            if let Some(key) = RuleKey::named(&name) {
                let value = match key.form {
                    Form::Number { .. } => map.next_value::<Option<f64>>()?.map(|number| number.to_string()),
                    Form::Word { .. } => map.next_value()?,
                    Form::Points => map.next_value::<Option<Vec<f64>>>()?.map(|points| format!("{points:?}")),
                };
                self.values.insert(key.name(), value);
            } else if let Some(kind) = [CARD, STONE].into_iter().find(|&kind| kind == name) {
                self.tables.push((kind, map.next_value::<Option<Tables>>()?.unwrap_or_default()));
                self.values.insert(kind, None);
            } else if name == DECK {
                self.deck = map.next_value()?;
                self.values.insert(DECK, None);
            } else {
                return Err(de::Error::custom(format!(
                    "the rules have a key `{name}`, which this version does not know. Check its spelling, or upgrade \
                     shell-sprint."
                )));
            }
        }
        Ok(self)
    }
}
