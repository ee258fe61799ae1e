//! A file of `--records` as arrays.

use std::error::Error;
use std::path::{Path, PathBuf};

use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use shell_sprint_sim::spreadsheet_text;

use crate::errors::bad_input;

enum Column {
    /// An empty cell is -1.
    Counts(Vec<i64>),
    Numbers(Vec<f64>),
    /// The different texts, and each row's place among them.
    Texts(Vec<String>, Vec<i64>),
}

fn read(path: &Path) -> Result<Vec<(String, Column)>, Box<dyn Error + Send + Sync>> {
    let mut reader = csv::Reader::from_path(path)?;
    let column = |name: &str| match name {
        "bot" | "role" => Column::Texts(Vec::new(), Vec::new()),
        "points" | "win" => Column::Numbers(Vec::new()),
        _ => Column::Counts(Vec::new()),
    };
    let mut columns: Vec<_> = reader.headers()?.iter().map(|name| (name.to_owned(), column(name))).collect();
    let mut row = csv::StringRecord::new();
    while reader.read_record(&mut row)? {
        for ((_, column), cell) in columns.iter_mut().zip(&row) {
            match column {
                Column::Counts(counts) => counts.push(if cell.is_empty() { -1 } else { cell.parse()? }),
                Column::Numbers(numbers) => numbers.push(cell.parse()?),
                Column::Texts(texts, places) => {
                    let place = texts.iter().position(|text| text == cell).unwrap_or(texts.len());
                    texts.extend((place == texts.len()).then(|| cell.to_owned()));
                    places.push(place as i64);
                }
            }
        }
    }
    Ok(columns)
}

/// Without the apostrophes that keep a spreadsheet from taking it for a formula.
fn as_given(cell: &str) -> String {
    let bare: String = cell.split_inclusive([';', '\t']).map(|part| part.strip_prefix('\'').unwrap_or(part)).collect();
    if spreadsheet_text(&bare) == cell { bare } else { cell.to_owned() }
}

/// An array for each column.
#[pyfunction]
pub fn read_records(py: Python<'_>, path: PathBuf) -> PyResult<Bound<'_, PyDict>> {
    let columns = py.detach(|| read(&path));
    let columns =
        columns.map_err(|error| bad_input(format!("cannot read the records in {}: {error}", path.display())))?;
    let arrays = PyDict::new(py);
    for (name, column) in columns {
        let array = match column {
            Column::Counts(counts) => counts.into_pyarray(py).into_any(),
            Column::Numbers(numbers) => numbers.into_pyarray(py).into_any(),
            Column::Texts(texts, places) => {
                let texts: Vec<String> = texts.iter().map(|text| as_given(text)).collect();
                py.import("numpy")?.call_method1("array", (texts, "O"))?.get_item(places.into_pyarray(py))?
            }
        };
        arrays.set_item(name, array)?;
    }
    Ok(arrays)
}
