//! The built-in bots, built as another crate's would be. This fails to compile if one of them uses anything private.
//!
//! It has no test harness and calls nothing, so that their machine code is not made a second time.

#[allow(dead_code, unused_imports, reason = "it is only compiled")]
#[path = "../src/builtin/mod.rs"]
mod builtin;

use shell_sprint_bots::*;

fn main() {}
