//! Bots that are other programs or other crates, with real processes.

mod check_bot;
mod commands;
mod faults;
mod guide;
#[cfg(unix)]
mod lifetime;
mod memory;
mod protocol;
mod replay;
mod rider;
mod rust_bot;
mod starting;

use crate::common::{Scratch, project_file};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A folder that holds `unruly.py` and `rider.py`.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("unruly.py", include_str!("unruly.py"));
    scratch.write("rider.py", std::fs::read(project_file("examples/rider.py")).unwrap());
    scratch
}

/// The argument for `unruly.py` with these habits, named `u`.
fn unruly(habits: &str) -> String {
    format!("'u=exec:{PYTHON} unruly.py {habits}'")
}
