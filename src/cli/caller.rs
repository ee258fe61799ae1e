//! Who gave a command: a person at a terminal, or a program that wants its results.

use std::cell::Cell;
use std::path::PathBuf;

use shell_sprint_bots::{Monitor, Registry};

use super::console;
use crate::jobs::Output;

pub struct Caller<'a> {
    pub registry: &'a Registry,
    /// Those that follow the program's name.
    pub words: Vec<String>,
    /// The file that starts this program, if that is not the process's own.
    pub program: Option<PathBuf>,
    /// Without one, the terminal shows everything.
    pub host: Option<Host>,
}

/// A program that watches the run itself.
pub struct Host {
    pub monitor: Monitor,
    /// The results, for it to take.
    pub output: Cell<Option<Output<()>>>,
}

impl Caller<'_> {
    /// Where notices go.
    pub fn notices(&self) -> Monitor {
        self.host.as_ref().map_or_else(console::notices, |host| host.monitor.clone())
    }
}
