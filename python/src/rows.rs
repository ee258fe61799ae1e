//! Observations and action masks, with a row for each game.

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use shell_sprint::View;

use crate::action::{ACTIONS, Actions, write_mask};
use crate::observation::{Observer, SIZE};

pub struct Rows {
    observations: Vec<[u8; SIZE]>,
    pub masks: Vec<[u8; ACTIONS]>,
}

fn array<T: Element>(py: Python<'_>, values: Vec<T>, width: usize) -> Bound<'_, PyArray2<T>> {
    Array2::from_shape_vec((values.len() / width, width), values).expect("the rows are whole").into_pyarray(py)
}

/// Gymnasium wants a mask of this type.
pub fn signed(mask: Vec<u8>) -> Vec<i8> {
    mask.into_iter().map(u8::cast_signed).collect()
}

impl Rows {
    pub fn with_room(games: usize) -> Self {
        Self { observations: Vec::with_capacity(games), masks: Vec::with_capacity(games) }
    }

    pub fn len(&self) -> usize {
        self.masks.len()
    }

    #[inline]
    pub fn extend(&mut self, observations: &[[u8; SIZE]], masks: &[[u8; ACTIONS]]) {
        self.observations.extend_from_slice(observations);
        self.masks.extend_from_slice(masks);
    }

    /// Adds a row, and returns its legal actions.
    pub fn push(&mut self, observer: &mut Observer, view: &View) -> Actions {
        let game = self.len();
        self.extend(&[[0; _]], &[[0; _]]);
        observer.write(view, &mut self.observations[game]);
        write_mask(view, &mut self.masks[game])
    }

    pub fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let arrays = PyDict::new(py);
        arrays.set_item("observation", array(py, self.observations.into_flattened(), SIZE))?;
        arrays.set_item("action_mask", array(py, signed(self.masks.into_flattened()), ACTIONS))?;
        Ok(arrays)
    }
}
