//! What rules files and deck CSVs have in common: keys and values, each from a line that messages can name.

use std::fmt::Display;

use shell_sprint_engine::{Rules, RulesBuilder};

/// What is wrong with a file.
#[derive(Debug)]
pub struct FileProblem {
    pub line: Option<usize>,
    pub cause: String,
}

impl FileProblem {
    pub fn at(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    pub fn whole(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }
}

/// Finds the line of a byte.
pub struct LineIndex(Vec<usize>);

impl LineIndex {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(end, _)| end).collect())
    }

    pub fn number(&self, byte: usize) -> usize {
        1 + self.0.partition_point(|&end| end < byte)
    }
}

pub struct KeyValue {
    pub line: usize,
    /// The key, in our own spelling.
    pub key: String,
    pub value: String,
}

impl KeyValue {
    pub fn new(line: usize, key: &str, value: impl Into<String>) -> Self {
        Self { line, key: RulesBuilder::spelling(key), value: value.into() }
    }
}

pub fn is_card(name: &str) -> bool {
    let name = RulesBuilder::spelling(name);
    name.ends_with(['+', '-']) && Rules::sprint().cards_named(&name).is_ok()
}

/// Sets each entry, with `prefix` before its key. A key that comes twice is refused, since either could be meant.
pub fn set_each(builder: &mut RulesBuilder, prefix: &str, entries: &[KeyValue]) -> Result<(), FileProblem> {
    for (index, KeyValue { line, key, value }) in entries.iter().enumerate() {
        builder.set(&format!("{prefix}{key}"), value).map_err(|error| FileProblem::at(*line, error))?;
        if let Some(first) = entries[..index].iter().find(|earlier| earlier.key == *key) {
            let cause = format!("`{key}` is also on line {}. Keep one of the two.", first.line);
            return Err(FileProblem::at(*line, cause));
        }
    }
    Ok(())
}

/// Replaces the whole deck.
pub fn set_deck(builder: &mut RulesBuilder, cards: &[KeyValue]) -> Result<(), FileProblem> {
    // The first pass, in the file's order, is for its messages. The second lets a named colour override `colour`.
    set_each(builder, "deck.", cards)?;
    let counts: Vec<_> = cards.iter().map(|card| (&card.key, &card.value)).collect();
    builder.set_deck(&counts).map_err(FileProblem::whole)
}
