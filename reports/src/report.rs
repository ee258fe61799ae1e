//! A report as data: sentences, tables and charts.

use shell_sprint_sim::Estimate;

use crate::Chart;

/// What a command has to show. Its first table is the main one.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Block {
    /// A sentence that answers the user's question.
    Answer(String),
    /// A sentence on what was played, or on how to read the figures.
    Note(String),
    Heading(String),
    Table(Table),
    /// Not drawn in the terminal.
    Chart(Chart),
}

impl Report {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub fn answer(&mut self, sentence: impl Into<String>) {
        self.blocks.push(Block::Answer(sentence.into()));
    }

    pub fn note(&mut self, sentence: impl Into<String>) {
        self.blocks.push(Block::Note(sentence.into()));
    }

    pub fn heading(&mut self, heading: impl Into<String>) {
        self.blocks.push(Block::Heading(heading.into()));
    }

    pub fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    pub fn chart(&mut self, chart: Chart) {
        self.blocks.push(Block::Chart(chart));
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The stem of its CSV file. A table without one is a second view of figures that another table's CSV holds.
    pub name: Option<String>,
    /// A table without a title is written as CSV only.
    pub title: Option<String>,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
    /// Rows for people only, such as par.
    pub footer: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(name: impl Into<String>, title: impl Into<String>, columns: Vec<Column>) -> Self {
        Self { name: Some(name.into()), title: Some(title.into()), columns, ..Self::default() }
    }

    /// The headings and cells that people see, with each column's numbers written alike.
    pub(crate) fn shown(&self) -> Vec<ShownColumn> {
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
                let decimals = format.decimals(estimates.clone().map(Estimate::margin).reduce(f64::max));
                // As `+0.2 ±0.3`, a lopsided interval that is clear of zero would seem to hold it.
                let misleads = |estimate: &Estimate| !estimate.contains(0.0) && estimate.mean.abs() < estimate.margin();
                let as_ranges = format.is_signed() && estimates.into_iter().any(misleads);
                let parts = if as_ranges { Cell::range_parts } else { Cell::parts };
                let cells: Vec<_> = cells().map(|cell| parts(cell, format, decimals)).collect();
                let margin_width = cells.iter().map(|(_, margin)| margin.chars().count()).max().unwrap_or(0);
                ShownColumn { heading, is_text: format == Format::Text, cells, margin_width }
            })
            .collect()
    }
}

pub(crate) struct ShownColumn {
    pub heading: String,
    pub is_text: bool,
    /// Each cell's value, and its margin or nothing.
    pub cells: Vec<(String, String)>,
    /// The characters in the longest margin.
    pub margin_width: usize,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// Its name in CSV. A column of estimates has `_low` and `_high` beside it.
    pub key: String,
    /// A column without one is written as CSV only.
    pub heading: Option<String>,
    pub format: Format,
    pub(crate) has_intervals: bool,
}

impl Column {
    /// A column of text, counts or plain numbers.
    pub fn new(key: impl Into<String>, heading: impl Into<String>, format: Format) -> Self {
        Self { key: key.into(), heading: Some(heading.into()), format, has_intervals: false }
    }

    pub fn estimates(key: impl Into<String>, heading: impl Into<String>, format: Format) -> Self {
        Self { has_intervals: true, ..Self::new(key, heading, format) }
    }

    #[must_use]
    pub fn csv_only(self) -> Self {
        Self { heading: None, ..self }
    }
}

/// How people see a column's numbers. CSV always holds every digit, and rates as fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Count,
    Decimal,
    /// A decimal with its sign.
    Difference,
    Percent,
    /// Points of percentage, with their sign.
    PercentDifference,
}

impl Format {
    pub(crate) fn factor(self) -> f64 {
        if matches!(self, Self::Percent | Self::PercentDifference) { 100.0 } else { 1.0 }
    }

    pub(crate) fn is_signed(self) -> bool {
        matches!(self, Self::Difference | Self::PercentDifference)
    }

    /// Enough decimals to show a margin, and no digits that are mere noise.
    pub(crate) fn decimals(self, margin: Option<f64>) -> usize {
        let usual = if self.factor() > 1.0 { 1 } else { 2 };
        let Some(margin) = margin.map(|margin| margin * self.factor()) else {
            return if self == Self::Count { 0 } else { usual };
        };
        [3.0, 0.3, 0.03, 0.003].iter().filter(|&&step| margin < step).count().clamp(1, usual + 2)
    }

    pub(crate) fn number(self, value: f64, decimals: usize) -> String {
        let digits = format!("{:.decimals$}", (value * self.factor()).abs());
        let sign = match self {
            _ if !digits.contains(|digit| ('1'..='9').contains(&digit)) => "",
            _ if value < 0.0 => "-",
            Self::Difference | Self::PercentDifference => "+",
            _ => "",
        };
        format!("{sign}{digits}{}", if self.factor() > 1.0 { "%" } else { "" })
    }

    /// An estimate for a sentence, such as `2.50 ±0.02`.
    pub fn estimate(self, estimate: Estimate) -> String {
        let (value, margin) = Cell::Estimate(estimate).parts(self, self.decimals(Some(estimate.margin())));
        format!("{value} {margin}")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Count(u64),
    Number(f64),
    Estimate(Estimate),
}

impl Cell {
    /// As [`Self::parts`], with both ends of an interval in place of its margin.
    pub(crate) fn range_parts(&self, format: Format, decimals: usize) -> (String, String) {
        let decimals = decimals.max(format.decimals(None));
        let Self::Estimate(estimate) = self else { return self.parts(format, decimals) };
        let [mean, low, high] =
            [estimate.mean, estimate.low, estimate.high].map(|value| format.number(value, decimals));
        (mean, format!("({low} to {high})"))
    }

    /// The value as people see it, and its margin or nothing.
    pub(crate) fn parts(&self, format: Format, decimals: usize) -> (String, String) {
        match self {
            Self::Empty => Default::default(),
            Self::Text(text) => (text.clone(), String::new()),
            Self::Count(count) => (crate::words::grouped(*count), String::new()),
            Self::Number(value) => (format.number(*value, decimals), String::new()),
            Self::Estimate(estimate) => {
                // Rounded up, so that an interval is never shown narrower than it is, or as nothing.
                let step = 10_f64.powi(decimals as i32);
                let margin = (estimate.margin() * format.factor() * step).ceil() / step;
                (format.number(estimate.mean, decimals), format!("±{margin:.decimals$}"))
            }
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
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
