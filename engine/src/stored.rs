//! Rules as logs and results hold them.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::keys::Form;
use crate::{Cards, RuleKey, Rules, RulesBuilder};

const DECK: &str = "deck";

impl Serialize for Cards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.kinds())
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(RuleKey::ALL.len() + 1))?;
        for key in RuleKey::ALL {
            match key.form {
                Form::Number { get, .. } => map.serialize_entry(key.name(), &get(self))?,
                Form::Word { .. } => map.serialize_entry(key.name(), &key.value(self))?,
                Form::Points => map.serialize_entry(key.name(), self.scoring_places())?,
            }
        }
        map.serialize_entry(DECK, &self.deck)?;
        map.end()
    }
}

/// Keys that are left out have their defaults, and an unknown one is refused, since it would change the game.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { values, deck } = deserializer.deserialize_map(Stored::default())?;
        let mut builder = RulesBuilder::default();
        for name in RuleKey::ALL.iter().map(RuleKey::name) {
            if let Some(Some(value)) = values.get(name) {
                builder.set(name, value).map_err(de::Error::custom)?;
            }
        }
        if let Some(deck) = deck {
            let counts: Vec<_> = deck.into_iter().map(|(name, count)| (name, count.to_string())).collect();
            builder.set_deck(&counts).map_err(de::Error::custom)?;
        }
        builder.finish().map_err(de::Error::custom)
    }
}

/// The keys that were given, with their values as `--set` takes them. A `null` is no value.
#[derive(Default)]
struct Stored {
    values: BTreeMap<&'static str, Option<String>>,
    deck: Option<BTreeMap<String, f64>>,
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
