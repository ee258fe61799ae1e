//! Rules as the settings that `--set` takes.

use crate::drafts::{CARD_KEYS, CARDS_OWN, STONE_KEYS};
use crate::{Card, CardDefinition, Land, Riders, RuleKey, Rules, Stone};

impl Rules {
    /// The settings that turn `base` into this game, as `--set` takes them.
    pub fn changes_from(&self, base: &Self) -> Vec<(String, String)> {
        let keys = RuleKey::ALL.iter().filter(|key| key.value(self) != key.value(base));
        let mut changes: Vec<(String, String)> = keys.map(|key| (key.name().to_owned(), key.value(self))).collect();
        let dropped = base.stone_tables().filter(|(field, _)| self.stone_tables().all(|(own, _)| own != *field));
        let ordinary = dropped.flat_map(|(field, _)| stone_settings(field, Stone::default()));
        let before = base.table_settings();
        let is_change = |(key, value): &(String, String)| match before.iter().find(|(known, _)| known == key) {
            Some((_, old)) => old != value,
            None => !is_default(key, value),
        };
        changes.extend(self.table_settings().into_iter().chain(ordinary).filter(is_change));

        // Cards are matched by name, since a custom card may have another index under other rules.
        let is_new =
            |card| base.card(self.name_of(card)).is_err() && base.cards_named(self.family_name_of(card)).is_ok();
        let changed = |card: Card| self.deck.count(card) != base.copies_named(self.name_of(card)) || is_new(card);
        for card in self.cards().filter(|&card| changed(card)) {
            let count = self.deck.count(card);
            if !card.family().all(|other| changed(other) && self.deck.count(other) == count) {
                changes.push((format!("deck.{}", self.name_of(card)), count.to_string()));
            } else if card.family().next() == Some(card) {
                changes.push((format!("deck.{}", self.family_name_of(card)), count.to_string()));
            }
        }
        let is_gone = |name: &&String| self.cards_named(name).is_err();
        let gone = base.definitions().iter().map(|definition| &definition.name).filter(is_gone);
        changes.extend(gone.map(|name| (format!("deck.{name}"), "0".to_owned())));
        changes
    }

    /// Every key of the card and stone tables with its value, as `--set` takes them.
    pub fn table_settings(&self) -> Vec<(String, String)> {
        let cards = self.definitions().iter().flat_map(|CardDefinition { name, card, effect, .. }| {
            let values = [card.target().family(), &effect.steps.to_string(), effect.riders.name(), effect.land.name()];
            CARD_KEYS.map(|key| format!("card.{name}.{key}")).into_iter().zip(values.map(String::from))
        });
        cards.chain(self.stone_tables().flat_map(|(field, stone)| stone_settings(field, stone))).collect()
    }
}

fn stone_settings(field: u8, stone: Stone) -> impl Iterator<Item = (String, String)> {
    let values = [stone.steps.to_string(), stone.land.map_or(CARDS_OWN, Land::name).into(), stone.stop.to_string()];
    STONE_KEYS.map(|key| format!("stone.{field}.{key}")).into_iter().zip(values)
}

/// Whether a new table has this setting without being given it. `steps` is always given, so that no table is lost.
fn is_default(key: &str, value: &str) -> bool {
    [Riders::default().name(), CARDS_OWN, "false"].contains(&value)
        || key.starts_with("card.") && value == Land::default().name()
}
