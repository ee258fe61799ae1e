//! The pipes to a process.

use std::process::{ChildStderr, ChildStdin, ChildStdout};

pub type Streams = (ChildStdin, ChildStdout, ChildStderr);
