//! Tables as data.

use shell_sprint_sim::Estimate;

use crate::{Format, Text};

/// A row of a table, from values that can each become a [`Cell`]. Each `;` is followed by an iterator of more values.
macro_rules! row {
    ($($value:expr),+ $(; $more:expr)* $(,)?) => {
        [$($crate::Cell::from($value)),+]
            .into_iter()
            $(.chain($more.into_iter().map($crate::Cell::from)))*
            .collect::<Vec<_>>()
    };
}
pub(crate) use row;

/// Figures in rows and columns, for people, for CSV or for both.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The stem of its CSV file. A table without one is a second view of figures that another table's CSV holds.
    pub name: Option<String>,
    /// A table without a title is written as CSV only.
    pub title: Option<String>,
    /// The columns, from left to right.
    pub columns: Vec<Column>,
    /// The rows, each with a cell for each column.
    pub rows: Vec<Vec<Cell>>,
    /// Rows for people only, such as par.
    pub footer: Vec<Vec<Cell>>,
}

impl Table {
    /// A table without rows, for people and for CSV.
    pub fn new(name: impl Into<String>, title: impl Into<String>, columns: impl Into<Vec<Column>>) -> Self {
        Self { name: Some(name.into()), ..Self::for_people(title, columns) }
    }

    /// A table without rows that is only written as CSV.
    pub(crate) fn for_csv(name: &str, columns: impl Into<Vec<Column>>) -> Self {
        Self { title: None, ..Self::new(name, "", columns) }
    }

    /// A table without rows that is only shown to people.
    pub(crate) fn for_people(title: impl Into<String>, columns: impl Into<Vec<Column>>) -> Self {
        Self { title: Some(title.into()), columns: columns.into(), ..Self::default() }
    }

    pub(crate) fn with_columns(mut self, more: impl IntoIterator<Item = Column>) -> Self {
        self.columns.extend(more);
        self
    }

    pub(crate) fn with_rows(self, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self { rows: rows.into_iter().collect(), ..self }
    }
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
    has_intervals: bool,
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

    /// A column of estimated rates. Its heading is its key, with spaces for underscores.
    pub(crate) fn rate(key: &str) -> Self {
        Self::estimates(key, key.replace('_', " "), Format::Percent)
    }

    /// A column of estimated means, headed as a [rate](Self::rate) is.
    pub(crate) fn mean(key: &str) -> Self {
        Self { format: Format::Decimal, ..Self::rate(key) }
    }

    /// A column of estimated differences, headed as a [rate](Self::rate) is.
    pub(crate) fn difference(key: &str) -> Self {
        Self { format: Format::Difference, ..Self::rate(key) }
    }

    /// A column of text that is headed by its key.
    pub(crate) fn text(key: &str) -> Self {
        Self::new(key, key, Format::Text)
    }

    /// A column of counts that is headed by its key.
    pub(crate) fn count(key: &str) -> Self {
        Self::new(key, key, Format::Count)
    }

    /// A column of plain values that is only written as CSV, which has no use for a format.
    pub(crate) fn csv(key: &str) -> Self {
        Self::text(key).csv_only()
    }

    /// Whether it holds [estimates](Self::estimates).
    pub fn has_intervals(&self) -> bool {
        self.has_intervals
    }

    /// Hides it from people.
    pub(crate) fn csv_only(self) -> Self {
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
    /// An estimate with a format of its own, for a column of unlike measures.
    Formatted(Estimate, Format),
}

macro_rules! cell_from {
    ($($source:ty => $make:expr,)+) => {$(
        impl From<$source> for Cell {
            fn from(value: $source) -> Self {
                $make(value)
            }
        }
    )+};
}

cell_from! {
    &str => |text: &str| Self::Text(text.into()),
    &String => |text: &String| Self::Text(text.into()),
    String => |text: String| Self::Text(text.into()),
    Text => Self::Text,
    u64 => Self::Count,
    usize => |count| Self::Count(count as u64),
    f64 => Self::Number,
    Estimate => Self::Estimate,
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
