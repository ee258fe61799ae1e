//! What a user can ask for. Each [`Job`] is plain data, and running it returns its results.
//!
//! The command line and Python both turn what they are given into [`Arguments`], and a [`Request`] fills in the job
//! from those. So the two share every default and every message.

/// Returns an `Error::BadInput`, whose message is formatted from the arguments.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err(shell_sprint_sim::Error::BadInput(format!($($message)+)))
    };
}

mod arguments;
mod commands;
pub mod input;
pub mod limits;
mod options;
mod request;
mod running;
pub mod store;

pub use arguments::Arguments;
use arguments::{defaults, defaults_with};
pub use commands::*;
pub use options::{RunOptions, draw_seed};
pub use request::Request;
pub use running::{Job, JobError, JobResult, Output};
