//! A report as data: sentences, tables and charts.

use shell_sprint_sim::Estimate;

use crate::{Appendix, Chart, Format, Text};

/// What a command has to show. Its first table is the main one.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Its first line.
    pub title: String,
    /// In the order in which they are shown.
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
    /// Not drawn in the terminal.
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

/// Figures in rows and columns, for people, for CSV or for both.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The stem of its CSV file. A table without one is a second view of figures that another table's CSV holds.
    pub name: Option<String>,
    /// A table without a title is written as CSV only.
    pub title: Option<String>,
    /// From left to right.
    pub columns: Vec<Column>,
    /// Each has a cell for each column.
    pub rows: Vec<Vec<Cell>>,
    /// Rows for people only, such as par.
    pub footer: Vec<Vec<Cell>>,
}

impl Table {
    /// A table without rows, for people and for CSV.
    pub fn new(name: impl Into<String>, title: impl Into<String>, columns: Vec<Column>) -> Self {
        Self { name: Some(name.into()), title: Some(title.into()), columns, ..Self::default() }
    }

    /// The rows to draw in a part of the table that has these columns after the first. A footer with nothing in them is
    /// left out.
    pub(crate) fn rows_in<'a>(&self, columns: impl Iterator<Item = &'a ShownColumn<'a>> + Clone) -> Vec<usize> {
        let is_filled = |row: usize| columns.clone().any(|column| !column.cells[row].0.is_empty());
        (0..self.rows.len() + self.footer.len()).filter(|&row| row < self.rows.len() || is_filled(row)).collect()
    }

    /// The headings and cells that people see, with each column's numbers written alike.
    pub(crate) fn shown(&self) -> Vec<ShownColumn<'_>> {
        let columns = self
            .columns
            .iter()
            .enumerate()
            .filter_map(|(index, column)| Some((index, column.heading.clone()?, column.format)));
        columns
            .map(|(index, heading, format)| {
                let cells = || self.rows.iter().chain(&self.footer).map(|row| row.get(index).unwrap_or(&Cell::Empty));
                let estimates =
                    cells().filter_map(|cell| if let Cell::Estimate(estimate) = cell { Some(estimate) } else { None });
                let decimals = format.column_decimals(estimates);
                // If a margin would mislead in one cell, all give their ends, so that the column reads in one way.
                let as_ranges = cells()
                    .filter_map(|cell| cell.estimate(format, decimals))
                    .any(|(estimate, format, decimals)| format.needs_both_ends(estimate, decimals));
                let texts = cells().map(|cell| if let Cell::Text(text) = cell { Some(text) } else { None }).collect();
                let cells: Vec<_> = cells().map(|cell| cell.parts(format, decimals, as_ranges)).collect();
                let margin_width = cells.iter().map(|(_, margin)| margin.chars().count()).max().unwrap_or(0);
                ShownColumn { heading, is_text: format == Format::Text, cells, texts, margin_width }
            })
            .collect()
    }
}

pub(crate) struct ShownColumn<'a> {
    pub heading: String,
    pub is_text: bool,
    /// Each cell's value, and its margin or nothing.
    pub cells: Vec<(String, String)>,
    /// Each cell's words with their links, if it holds words.
    pub texts: Vec<Option<&'a Text>>,
    /// The characters in the longest margin.
    pub margin_width: usize,
}

/// One column of a table.
#[derive(Clone, Debug)]
pub struct Column {
    /// Its name in CSV. A column of estimates has `_low` and `_high` beside it.
    pub key: String,
    /// A column without one is written as CSV only.
    pub heading: Option<String>,
    /// How people see its numbers.
    pub format: Format,
    pub(crate) has_intervals: bool,
}

impl Column {
    /// A column of text, counts or plain numbers.
    pub fn new(key: impl Into<String>, heading: impl Into<String>, format: Format) -> Self {
        Self { key: key.into(), heading: Some(heading.into()), format, has_intervals: false }
    }

    /// A column of estimates.
    pub fn estimates(key: impl Into<String>, heading: impl Into<String>, format: Format) -> Self {
        Self { has_intervals: true, ..Self::new(key, heading, format) }
    }

    /// Whether it holds [estimates](Self::estimates).
    pub fn has_intervals(&self) -> bool {
        self.has_intervals
    }

    /// Hides it from people.
    #[must_use]
    pub fn csv_only(self) -> Self {
        Self { heading: None, ..self }
    }
}

/// One value of a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// No value.
    Empty,
    /// No value, because the measure says nothing about this row.
    DoesNotApply,
    /// Words.
    Text(Text),
    /// A whole number.
    Count(u64),
    /// A number without an interval.
    Number(f64),
    /// A mean and its interval.
    Estimate(Estimate),
    /// The same with a format of its own, for a column of unlike measures.
    Formatted(Estimate, Format),
}

impl Cell {
    /// Its estimate, with the format and the decimals that it gets in a column of these.
    fn estimate(&self, format: Format, decimals: usize) -> Option<(Estimate, Format, usize)> {
        match *self {
            Self::Estimate(estimate) => Some((estimate, format, decimals)),
            Self::Formatted(estimate, own) => Some((estimate, own, own.column_decimals([estimate].iter()))),
            _ => None,
        }
    }

    /// The value as people see it, and its margin, its ends or nothing.
    fn parts(&self, format: Format, decimals: usize, as_range: bool) -> (String, String) {
        if let Some((estimate, format, decimals)) = self.estimate(format, decimals) {
            let bound = format.upper_bound(estimate, decimals);
            return bound.map_or_else(|| format.parts(estimate, decimals, as_range), |bound| (bound, String::new()));
        }
        let value = match self {
            Self::DoesNotApply => "n/a".into(),
            Self::Text(text) => text.to_string(),
            Self::Count(count) => crate::words::grouped(*count),
            Self::Number(value) => format.number(*value, decimals),
            Self::Empty | Self::Estimate(_) | Self::Formatted(..) => String::new(),
        };
        (value, String::new())
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl From<Estimate> for Cell {
    fn from(estimate: Estimate) -> Self {
        Self::Estimate(estimate)
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
