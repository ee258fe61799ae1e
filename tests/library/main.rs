//! The crate as another crate uses it. Nearly all of these tests also run without the default features.

#![allow(clippy::disallowed_methods, reason = "tests and benchmarks set up files of their own")]

mod bots;
mod jobs;
mod memory;
mod runs;

use serde_json::Value;
use shell_sprint::jobs::{Output, Run};

fn tournament(bots: &[&str], games: u64) -> Run {
    let mut run = Run::new(bots.iter().copied());
    run.games = games;
    run
}

/// The JSON without `run`.
fn digits<R>(output: Output<R>) -> Value {
    let mut json = output.json;
    json.as_object_mut().unwrap().remove("run");
    json
}
