//! The binary, as users run it.

#![allow(clippy::disallowed_methods, reason = "tests and benchmarks set up files of their own")]

mod bad_input;
mod batch;
mod common;
mod comparison;
mod contest;
mod design;
mod expansions;
mod files;
mod golden;
mod growth;
mod html;
mod modesty;
mod neural;
mod onnx;
mod outside_bots;
mod play;
mod run;
#[cfg(unix)]
mod running;
mod strong_bots;
mod verify;
