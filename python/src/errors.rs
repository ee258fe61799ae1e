//! The harness's errors as Python's.

use std::fmt::Display;

use pyo3::exceptions::{PyBrokenPipeError, PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use shell_sprint::Error;

pub fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn raised(error: Error) -> PyErr {
    match error {
        Error::BadInput(message) => PyValueError::new_err(message),
        Error::Failed(message) => PyRuntimeError::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        Error::PipeClosed => PyBrokenPipeError::new_err(error.to_string()),
    }
}

/// A count or a seat. Python's own conversion would call a negative one an overflow.
pub fn whole(what: &str, number: i64, least: usize, most: usize) -> PyResult<usize> {
    let within = usize::try_from(number).ok().filter(|number| (least..=most).contains(number));
    within.ok_or_else(|| bad_input(format!("{what} cannot be {number}. Give a whole number from {least} to {most}.")))
}

/// Without one it is drawn from Python's `random`.
pub fn seed(py: Python, seed: Option<i128>) -> PyResult<u64> {
    let Some(seed) = seed else { return py.import("random")?.call_method1("getrandbits", (53,))?.extract() };
    u64::try_from(seed)
        .map_err(|_| bad_input(format!("seed cannot be {seed}. Give a whole number from 0 to {}.", u64::MAX)))
}
