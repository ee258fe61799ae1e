//! What a user can ask for. Each [`Job`] is plain data, and running it returns its results.
//!
//! The command line and Python both turn what they are given into [`Arguments`], and a [`Request`] fills in the job
//! from those. So the two share every default and every message.

mod arguments;
mod commands;
pub mod input;
mod request;
mod running;
pub mod store;

pub use arguments::Arguments;
pub use commands::*;
pub use request::Request;
pub use running::job::Job;
pub use running::limits;
pub use running::options::{RunOptions, draw_seed};
pub use running::output::{JobError, JobResult, Output};
