//! The commands: as functions, and as the command line itself.

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use shell_sprint::{Estimate, Registry};
use shell_sprint_bots::exec::Host;
use shell_sprint_jobs::{Arguments, Output, Request};
use shell_sprint_reports::{Cell, Table};

use crate::policy::Policies;
use crate::watching::watch;

/// Runs the command line, and returns its exit status.
#[pyfunction]
pub fn main(py: Python, program: PathBuf, arguments: Vec<OsString>) -> u8 {
    py.detach(|| shell_sprint::main_of_script(program, &arguments, &Registry::builtin()))
}

/// Says how another process can run the command line: a Python, its arguments, and the file of this module.
#[pyfunction]
pub fn set_host(program: PathBuf, arguments: Vec<String>, module: PathBuf) {
    Host { program, arguments, files: vec![module] }.install();
}

/// The JSON, the text, the page and the tables.
type Forms<'py> = (String, String, String, Bound<'py, PyDict>);

/// Carries out the job of a command, whose arguments are `given` by name and as text. Returns any results, whole or partial, and any exception for the caller to raise.
#[pyfunction]
pub fn run_job<'py>(
    command: String,
    given: Vec<(String, Option<OsString>)>,
    policies: Vec<Bound<'py, PyAny>>,
    display: &Bound<'py, PyAny>,
) -> PyResult<(Option<Forms<'py>>, Option<PyErr>)> {
    let policies = Policies::new(&policies)?;
    let (ended, exception) = watch(display, |monitor, caller| {
        let registry = policies.registry(&caller);
        let mut arguments = Arguments::default();
        arguments.monitor = monitor.clone();
        given.into_iter().for_each(|(name, value)| arguments.add(&name, value));
        Request::new(&command, arguments, &registry)?.run(monitor)
    })?;
    let (output, error) = match ended {
        Ok(output) => (Some(output), None),
        Err(failure) => (failure.output.map(|output| *output), Some(failure.error)),
    };
    let as_exception = |error| policies.raised(error);
    Ok((output.map(|output| forms(display.py(), &output)).transpose()?, exception.or(error.map(as_exception))))
}

fn forms<'py>(py: Python<'py>, output: &Output<()>) -> PyResult<Forms<'py>> {
    let tables = PyDict::new(py);
    for table in output.report.tables() {
        table.name.iter().try_for_each(|name| tables.set_item(name, columns(py, table)?))?;
    }
    Ok((output.json.to_string(), output.text(), output.html(), tables))
}

/// The columns of the table's CSV file, each a list.
fn columns<'py>(py: Python<'py>, table: &Table) -> PyResult<Bound<'py, PyDict>> {
    type End = (&'static str, fn(&Estimate) -> f64);
    const ENDS: [End; 3] = [("", |it| it.mean), ("_low", |it| it.low), ("_high", |it| it.high)];
    let columns = PyDict::new(py);
    for (place, column) in table.columns.iter().enumerate() {
        for (ending, end) in ENDS.into_iter().take(if column.has_intervals() { ENDS.len() } else { 1 }) {
            let value = |row: &Vec<Cell>| match row.get(place) {
                Some(Cell::Estimate(estimate)) => end(estimate).into_py_any(py),
                Some(Cell::Text(text)) if ending.is_empty() => text.to_string().into_py_any(py),
                Some(Cell::Count(count)) if ending.is_empty() => count.into_py_any(py),
                Some(Cell::Number(number)) if ending.is_empty() => number.into_py_any(py),
                _ => f64::NAN.into_py_any(py),
            };
            let values = table.rows.iter().map(value).collect::<PyResult<Vec<_>>>()?;
            columns.set_item(format!("{}{ending}", column.key), values)?;
        }
    }
    Ok(columns)
}
