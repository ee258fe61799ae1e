//! The rules file, which is TOML.

use shell_sprint_engine::{Rules, Settings};
use toml::Value;

pub fn parse(text: &str) -> Result<Rules, String> {
    let table: toml::Table = text.parse().map_err(|error| format!("{error}"))?;
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut settings = Settings::default();
    for (key, value) in &table {
        match (key.as_str(), value) {
            ("deck", Value::Table(deck)) => {
                settings.set_deck(&deck.iter().map(|(card, count)| (card.clone(), plain(count))).collect::<Vec<_>>())
            }
            _ => settings.set(key, &plain(value)),
        }
        .map_err(|error| error.to_string())?;
    }
    settings.finish().map_err(|error| error.to_string())
}
