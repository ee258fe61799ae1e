//! `compare`, `tune`, and the leagues of `run`.

mod league;

use serde_json::Value;

/// The low end, the mean and the high end of an estimate, which must be finite and in that order.
#[track_caller]
fn interval(estimate: &Value) -> [f64; 3] {
    let parts = ["low", "mean", "high"].map(|part| estimate[part].as_f64().unwrap());
    assert!(parts.is_sorted(), "{estimate}");
    parts
}

#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
