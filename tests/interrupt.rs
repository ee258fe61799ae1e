//! The deprecated way to cancel every run. It cannot be undone, so this test has a process to itself.
#![allow(deprecated)]

use shell_sprint::bots::interrupt;
use shell_sprint::jobs::{Job, Run, RunOptions};
use shell_sprint::{Error, Monitor};

#[test]
fn a_request_cancels_the_run_under_way_and_every_later_one() {
    let mut run = Run::new(["random"]);
    run.games = 1 << 40;
    assert!(!interrupt::requested());
    let monitor = Monitor::new().with_progress(|_| interrupt::request());
    assert_eq!(run.run_with(&RunOptions::default(), monitor).unwrap_err().error, Error::Interrupted);
    assert_eq!(run.run(&RunOptions::default()).unwrap_err().error, Error::Interrupted);
    assert!(interrupt::requested());
}
