//! `balance`, `sweep` and `search`.

mod balance;
mod brief;
mod expansions;
mod move_sheets;
mod neural;
mod people;
mod playtests;
mod recount;
mod search;
mod series;
mod sweep;
mod verdicts;

use serde_json::Value;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn mean(estimate: &Value) -> f64 {
    estimate["mean"].as_f64().unwrap()
}

fn margin(estimate: &Value) -> f64 {
    (estimate["high"].as_f64().unwrap() - estimate["low"].as_f64().unwrap()) / 2.0
}

/// Each finding as `kind subject`, in order.
fn findings(results: &Value) -> Vec<String> {
    let words = |finding: &Value| ["kind", "subject"].map(|key| finding[key].as_str().unwrap()).join(" ");
    list(&results["findings"]).iter().map(words).collect()
}

fn card<'a>(results: &'a Value, name: &str) -> &'a Value {
    list(&results["cards"]).iter().chain(list(&results["colour_cards"])).find(|card| card["card"] == name).unwrap()
}
