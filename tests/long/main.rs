//! Statistical checks that take minutes: `cargo test --release --test long -- --ignored`

#![allow(clippy::disallowed_methods, reason = "tests and benchmarks set up files of their own")]

#[allow(dead_code)]
#[path = "../cli/common.rs"]
mod common;
mod comparison;
mod contest;
mod design;
mod effort;
mod intervals;
mod network;
mod review;
mod strangers;
mod strength;
mod value_table;
