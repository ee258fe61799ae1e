//! Statistical checks that take minutes: `cargo test --release --test long -- --ignored`

#[allow(dead_code)]
#[path = "../cli/common.rs"]
mod common;
mod comparison;
mod contest;
mod design;
mod effort;
mod intervals;
mod network;
mod strangers;
mod strength;
mod value_table;
