//! Observations as the dictionaries of arrays that Gymnasium expects.

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use shell_sprint::View;
use shell_sprint_sim::environment::action::ACTIONS;
use shell_sprint_sim::environment::observation::{Observations, SIZE};

fn array<T: Element>(py: Python<'_>, values: Vec<T>, width: usize) -> Bound<'_, PyArray2<T>> {
    Array2::from_shape_vec((values.len() / width, width), values).expect("the rows are whole").into_pyarray(py)
}

/// Each array has a row for each game.
pub fn of_many(py: Python<'_>, rows: Observations) -> PyResult<Bound<'_, PyDict>> {
    let arrays = PyDict::new(py);
    arrays.set_item("observation", array(py, rows.numbers, SIZE))?;
    arrays.set_item("action_mask", array(py, rows.masks, ACTIONS))?;
    Ok(arrays)
}

/// The observation and the action mask of one game.
pub fn of_one<'py>(py: Python<'py>, view: &View) -> PyResult<Bound<'py, PyDict>> {
    let mut row = Observations::with_capacity(1);
    row.push_view(&mut None, view);
    let arrays = PyDict::new(py);
    arrays.set_item("observation", row.numbers.into_pyarray(py))?;
    arrays.set_item("action_mask", row.masks.into_pyarray(py))?;
    Ok(arrays)
}
