//! A move, for Python.

use pyo3::prelude::*;
use pyo3::types::PyType;
use shell_sprint::{Move, Target};

use crate::errors::bad_input;

/// A card and the turtle that it is played on, such as `Move("rainbow+", "red")`.
#[pyclass(name = "Move", module = "shell_sprint", frozen, eq, ord, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PyMove(pub Move);

#[pymethods]
impl PyMove {
    #[new]
    fn new(card: &str, turtle: &str) -> PyResult<Self> {
        let play = Move { card: card.parse().map_err(bad_input)?, turtle: turtle.parse().map_err(bad_input)? };
        match play.card.target() {
            Target::Colour(colour) if colour != play.turtle => {
                Err(bad_input(format!("{card} moves {colour}, not {turtle}.")))
            }
            _ => Ok(Self(play)),
        }
    }

    /// Such as `red++`.
    #[getter]
    fn card(&self) -> String {
        self.0.card.to_string()
    }

    /// The colour of the turtle that moves, with all that ride on it.
    #[getter]
    fn turtle(&self) -> &'static str {
        self.0.turtle.name()
    }

    /// Fields forward, which are negative for a backward card.
    #[getter]
    fn steps(&self) -> i8 {
        self.0.card.steps()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}', '{}')", self.0.card, self.0.turtle)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, &'static str)) {
        (py.get_type::<Self>(), (self.card(), self.turtle()))
    }
}

pub fn wrapped(moves: &[Move]) -> Vec<PyMove> {
    moves.iter().copied().map(PyMove).collect()
}
