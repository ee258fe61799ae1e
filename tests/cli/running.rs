//! A command that runs while a test goes on.

use std::process::{Child, Output, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::Scratch;

/// A process that does not outlive a failed test.
pub struct Running(pub Option<Child>);

impl Running {
    pub fn start(scratch: &Scratch, line: &str) -> Self {
        let errors = std::fs::File::create(scratch.path("errors")).unwrap();
        Self(Some(scratch.command(line).stdout(Stdio::piped()).stderr(errors).spawn().unwrap()))
    }

    pub fn signal(&self, signal: Signal) {
        // It fails on some systems if the process has ended already.
        let _ = kill_process(Pid::from_child(self.0.as_ref().unwrap()), signal);
    }

    pub fn stop(mut self, signal: Signal) -> Output {
        self.signal(signal);
        self.0.take().unwrap().wait_with_output().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}
