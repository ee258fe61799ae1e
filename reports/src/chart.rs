//! Charts as data.

use shell_sprint_sim::Estimate;

use crate::Format;

#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    /// How to read it.
    pub caption: String,
    /// Of the values.
    pub format: Format,
    pub figure: Figure,
}

#[derive(Clone, Debug)]
pub enum Figure {
    /// Estimates with their intervals, a labelled row for each.
    Intervals {
        /// The names of the estimates in a row. Empty if each row has just one.
        series: Vec<String>,
        rows: Vec<(String, Vec<Option<Estimate>>)>,
        /// A labelled line to compare them with, such as par.
        reference: Option<(String, f64)>,
    },
    /// For each named series, how often each whole number came up, from 0.
    Histogram { axis: String, series: Vec<(String, Vec<u64>)> },
    /// For each named series, an estimate at each of the labelled steps.
    Lines { axis: String, steps: Vec<String>, series: Vec<(String, Vec<Option<Estimate>>)> },
    /// A value for each row and column. With a `centre`, values above and below it get different hues.
    HeatMap {
        row_axis: String,
        column_axis: String,
        rows: Vec<String>,
        columns: Vec<String>,
        cells: Vec<Vec<Option<f64>>>,
        centre: Option<f64>,
    },
}
