//! What `pickle` keeps of the native classes: a version, and JSON. `tests/formats/` has samples.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use shell_sprint_engine::{Record, SavedRecord};

use crate::errors::bad_input;

const FORMAT: u32 = 1;

pub type Pickled = (u32, String);
/// What `__reduce__` gives: a function, and its arguments.
pub type Reduced<'py> = (Bound<'py, PyAny>, (Pickled,));

pub fn pickled(data: &impl Serialize) -> Pickled {
    (FORMAT, serde_json::to_string(data).expect("it is plain data"))
}

/// Has the class method `_restore` of `T` make the object again from this data.
pub fn reduced<'py, T: PyTypeInfo>(py: Python<'py>, data: &impl Serialize) -> PyResult<Reduced<'py>> {
    Ok((py.get_type::<T>().getattr("_restore")?, (pickled(data),)))
}

pub fn damaged(cause: impl std::fmt::Display) -> PyErr {
    bad_input(format!("the pickle is damaged: {cause}. Use another copy of it."))
}

pub fn unpickled<T: DeserializeOwned>((format, text): &Pickled) -> PyResult<T> {
    if *format != FORMAT {
        return Err(bad_input(format!(
            "the pickle has format {format}, and this version reads {FORMAT}. Upgrade shell-sprint."
        )));
    }
    serde_json::from_str(text).map_err(damaged)
}

pub fn restored(saved: &SavedRecord) -> PyResult<Record> {
    saved.restore().map_err(damaged)
}
