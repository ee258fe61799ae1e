//! Observations as the dictionaries of arrays that Gymnasium expects.

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use shell_sprint::View;
use shell_sprint_bots::encoding::action::actions;
use shell_sprint_bots::encoding::layout::{parts, size};
use shell_sprint_bots::encoding::{Observations, Observer};

/// The values in rows of this width.
pub fn array<T: Element>(py: Python<'_>, values: Vec<T>, width: usize) -> Bound<'_, PyArray2<T>> {
    Array2::from_shape_vec((values.len() / width, width), values).expect("the rows are whole").into_pyarray(py)
}

/// Each array has a row for each game.
pub fn of_many(py: Python<'_>, rows: Observations) -> PyResult<Bound<'_, PyDict>> {
    let arrays = PyDict::new(py);
    arrays.set_item("observation", array(py, rows.numbers, size(rows.definitions)))?;
    arrays.set_item("action_mask", array(py, rows.masks, actions(rows.definitions)))?;
    Ok(arrays)
}

/// The observation and the action mask of one game.
pub fn of_one<'py>(py: Python<'py>, view: &View) -> PyResult<Bound<'py, PyDict>> {
    let row = Observations::of(view.rules(), std::iter::once((&mut Observer::default(), view)));
    let arrays = PyDict::new(py);
    arrays.set_item("observation", row.numbers.into_pyarray(py))?;
    arrays.set_item("action_mask", row.masks.into_pyarray(py))?;
    Ok(arrays)
}

/// A part of an observation: its name, where it starts and ends, and its largest value.
type Part = (&'static str, usize, usize, u8);

/// The number of actions and the parts of an observation, under rules that define this many cards.
#[pyfunction]
pub fn layout(definitions: usize) -> (usize, Vec<Part>) {
    (
        actions(definitions),
        parts(definitions).into_iter().map(|(name, at, most)| (name, at.start, at.end, most)).collect(),
    )
}
