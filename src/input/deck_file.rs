//! The deck CSV.

use shell_sprint_engine::{Rules, Settings};

/// `base`, with this deck in place of its own.
pub fn parse(text: &str, base: &Rules) -> Result<Settings, String> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(text.as_bytes());
    if !reader.headers().is_ok_and(|header| header.iter().eq(["card", "count"])) {
        return Err("the first line must be `card,count`.".into());
    }
    let rows: Vec<(String, String)> =
        reader.deserialize().collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    let mut settings = Settings::from(*base);
    settings.set_deck(&rows).map_err(|error| error.to_string())?;
    Ok(settings)
}
