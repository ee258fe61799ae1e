//! How every job is checked, run and finished.
//!
//! [`job`] has the steps that all share. A job that plays numbered deals is also a [`task::Task`], and gets checkpoints
//! and shards from [`staged`].

pub mod job;
pub mod limits;
pub mod memory;
pub mod move_times;
pub mod options;
pub mod output;
mod slow_path;
pub mod staged;
pub mod task;
