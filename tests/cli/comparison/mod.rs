//! `compare`, `tune`, and the leagues of `run`.

mod compare;
mod league;
mod resume;
mod tune;

use serde_json::Value;

use crate::common::{Scratch, project_file};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A bot that exits as soon as it is asked for a move.
const QUITTER: &str = "input()\nprint('{\"name\": \"quitter\"}', flush=True)\ninput()\n";

/// A folder with rider.py, planted.py and quitter.py.
fn with_outside_bots() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("rider.py", std::fs::read(project_file("examples/rider.py")).unwrap());
    scratch.write("planted.py", include_str!("planted.py"));
    scratch.write("quitter.py", QUITTER);
    scratch
}

/// The low end, the mean and the high end of an estimate, which must be finite and in that order.
#[track_caller]
fn interval(estimate: &Value) -> [f64; 3] {
    let parts = ["low", "mean", "high"].map(|part| estimate[part].as_f64().unwrap());
    assert!(parts.is_sorted(), "{estimate}");
    parts
}

#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
fn count(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

/// A report's text on one line, once it is checked to fit the terminal.
#[track_caller]
fn unwrapped(text: &str) -> String {
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    text.replace('\n', " ")
}
