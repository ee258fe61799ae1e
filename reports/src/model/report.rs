//! A report as data: sentences, tables and charts.

use crate::{Appendix, Chart, Table, Text};

/// What a command has to show. Its first table is the main one.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Its first line.
    pub title: String,
    /// Its parts, in the order in which they are shown.
    pub blocks: Vec<Block>,
    /// What follows them on the page alone.
    pub appendix: Appendix,
    /// The heading of the rules on the page, if they are not simply those that were played by.
    pub rules_heading: Option<&'static str>,
}

/// One part of a report.
#[derive(Clone, Debug)]
pub enum Block {
    /// A sentence that answers the user's question.
    Answer(Text),
    /// A sentence on what was played, or on how to read the figures.
    Note(Text),
    /// A sentence that must be read before any answer.
    Warning(Text),
    /// The start of a section.
    Heading(String),
    /// Figures in rows and columns.
    Table(Table),
    /// A chart, which only the HTML page draws.
    Chart(Chart),
}

/// Whether a note is a command, and no sentence.
pub(crate) fn is_command(note: &str) -> bool {
    note.trim_start().starts_with("shell-sprint ") && !note.ends_with('.')
}

impl Report {
    /// A report with nothing but a title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Adds a [`Block::Answer`].
    pub fn answer(&mut self, sentence: impl Into<Text>) {
        self.blocks.push(Block::Answer(sentence.into()));
    }

    /// Adds a [`Block::Note`].
    pub fn note(&mut self, sentence: impl Into<Text>) {
        self.blocks.push(Block::Note(sentence.into()));
    }

    /// Puts a [`Block::Warning`] before all else.
    pub fn warn(&mut self, sentence: impl Into<Text>) {
        self.blocks.insert(0, Block::Warning(sentence.into()));
    }

    /// Adds a [`Block::Heading`].
    pub fn heading(&mut self, heading: impl Into<String>) {
        self.blocks.push(Block::Heading(heading.into()));
    }

    /// Adds a table.
    pub fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    /// Adds a chart.
    pub fn chart(&mut self, chart: Chart) {
        self.blocks.push(Block::Chart(chart));
    }

    /// Its tables, the main one first.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None })
    }
}
