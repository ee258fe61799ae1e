//! Charts as data.

use std::ops::RangeInclusive;

use shell_sprint_sim::Estimate;

use crate::Format;
use crate::words::strings;

/// A chart, for the HTML report to draw.
#[derive(Clone, Debug)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// How to read it.
    pub caption: String,
    /// How its values are written.
    pub format: Format,
    /// Its kind, and its values.
    pub figure: Figure,
}

/// A kind of chart, and its values.
#[derive(Clone, Debug)]
pub enum Figure {
    /// Estimates with their intervals, a labelled row for each.
    Intervals {
        /// The names of the estimates in a row. Empty if each row has just one.
        series: Vec<String>,
        /// Each row's label, and its estimate for each series.
        rows: Vec<(String, Vec<Option<Estimate>>)>,
        /// A labelled line to compare them with, such as par.
        reference: Option<(String, f64)>,
        /// A range of values that is shaded behind the rows, such as those that meet a goal.
        band: Option<RangeInclusive<f64>>,
    },
    /// For each named series, how often each whole number came up, from 0.
    Histogram {
        /// What the numbers count.
        axis: String,
        /// Each one's name and counts.
        series: Vec<(String, Vec<u64>)>,
    },
    /// For each named series, an estimate at each of the labelled steps.
    Lines {
        /// What the steps are of.
        axis: String,
        /// Their labels.
        steps: Vec<String>,
        /// Each one's name and estimates.
        series: Vec<(String, Vec<Option<Estimate>>)>,
    },
    /// A value for each row and column. With a `centre`, values above and below it get different hues.
    HeatMap {
        /// What the rows are of.
        row_axis: String,
        /// What the columns are of.
        column_axis: String,
        /// The rows' labels.
        rows: Vec<String>,
        /// The columns' labels.
        columns: Vec<String>,
        /// The values, row by row.
        cells: Vec<Vec<Option<f64>>>,
        /// The value that is neither high nor low.
        centre: Option<f64>,
    },
}

impl Chart {
    pub(crate) fn new(title: impl Into<String>, caption: impl Into<String>, format: Format, figure: Figure) -> Self {
        Self { title: title.into(), caption: caption.into(), format, figure }
    }
}

impl Figure {
    /// [`Self::Intervals`] with one estimate in each row, and perhaps a labelled line to compare them with.
    pub(crate) fn intervals(rows: impl Iterator<Item = (String, Option<Estimate>)>, line: Option<(&str, f64)>) -> Self {
        Self::grouped_intervals(&[], rows.map(|(label, estimate)| (label, vec![estimate])), line)
    }

    /// [`Self::Intervals`] with an estimate for each of the `series` in each row.
    pub(crate) fn grouped_intervals(
        series: &[&str],
        rows: impl Iterator<Item = (String, Vec<Option<Estimate>>)>,
        line: Option<(&str, f64)>,
    ) -> Self {
        let reference = line.map(|(name, value)| (name.into(), value));
        Self::Intervals { series: strings(series), rows: rows.collect(), reference, band: None }
    }

    /// [`Self::HeatMap`] of the means. Each axis comes with its labels, and a short row ends in empty cells.
    pub(crate) fn heat_map(
        [(row_axis, rows), (column_axis, columns)]: [(&str, Vec<String>); 2],
        cells: &[Vec<Option<Estimate>>],
        centre: Option<f64>,
    ) -> Self {
        let cells = cells.iter().map(|row| row.iter().map(|cell| cell.map(|it| it.mean)).collect()).collect();
        Self::HeatMap { row_axis: row_axis.into(), column_axis: column_axis.into(), rows, columns, cells, centre }
    }
}
