//! How every job is checked, run and finished.
//!
//! [`job`] has the steps that all share. A job that plays numbered deals is also a [`Task`], and gets checkpoints and
//! shards from [`staged`].

mod job;
pub mod memory;
pub mod move_times;
mod output;
mod slow_path;
pub mod staged;
mod task;

pub use self::job::{ActiveRun, Job, Work};
pub use self::output::{JobError, JobResult, Output, map_results};
pub use self::task::{Task, json_by_size};
