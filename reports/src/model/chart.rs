//! Charts as data.

use std::ops::RangeInclusive;

use shell_sprint_sim::Estimate;

use crate::Format;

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

impl Figure {
    /// [`Self::Intervals`] with one estimate in each row, and a labelled line to compare them with.
    pub(crate) fn intervals(
        rows: impl IntoIterator<Item = (String, Option<Estimate>)>,
        reference: (&str, f64),
    ) -> Self {
        let rows = rows.into_iter().map(|(label, estimate)| (label, vec![estimate])).collect();
        Self::Intervals { series: Vec::new(), rows, reference: Some((reference.0.into(), reference.1)), band: None }
    }
}
