//! Why a command did not finish.

use std::{fmt, io};

use shell_sprint_bots::BadBot;
use shell_sprint_engine::RulesError;

/// Why a command did not finish. A message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The user must change something. Exit status 2.
    BadInput(String),
    /// Something went wrong on the way. Exit status 1.
    Failed(String),
    /// Ctrl-C or SIGTERM. Exit status 130.
    Interrupted,
    /// Whoever read the output has had enough, which is no failure.
    PipeClosed,
}

impl Error {
    /// A failure to write to `place`.
    pub fn writing(place: impl fmt::Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Failed(format!("cannot write to {place}: {error}. Check that it has room and may be written.")),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BadInput(message) | Self::Failed(message) => message,
            Self::Interrupted => "interrupted",
            Self::PipeClosed => "the output was closed",
        })
    }
}

impl std::error::Error for Error {}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<BadBot> for Error {
    fn from(error: BadBot) -> Self {
        if error.is_the_machines() { Self::Failed(error.to_string()) } else { Self::BadInput(error.to_string()) }
    }
}

/// A file and perhaps a line of it, as messages begin: `deck.csv, line 7`. Lines count from 1.
pub fn location(file: impl fmt::Display, line: Option<u64>) -> String {
    line.map_or_else(|| file.to_string(), |line| format!("{file}, line {line}"))
}
