//! `examples/climber.rs`: another crate's strategy, with the whole command line.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::common::{Scratch, lines_of_json, project_file};

/// Cargo tells tests where binaries are, but not examples.
pub fn climber() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--example", "climber", "--message-format", "json"]).current_dir(project_file(""));
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = lines_of_json(&String::from_utf8(output.stdout).unwrap());
    let built =
        messages.iter().find(|message| message["target"]["name"] == "climber" && message["executable"].is_string());
    built.unwrap()["executable"].as_str().unwrap().into()
}

#[test]
fn a_strategy_in_under_40_lines_gets_the_command_line() {
    assert!(std::fs::read_to_string(project_file("examples/climber.rs")).unwrap().lines().count() < 40);
    let scratch = Scratch::new();
    let climber = climber();
    let ok = |line: &str| {
        let output = Command::new(&climber).args(line.split(' ')).current_dir(scratch.path("")).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let results: Value =
        ok("run random climber:height=3 --games 200 --seed 1 --log log --format json").parse().unwrap();
    let row = results["strategies"].as_array().unwrap().iter().find(|row| row["name"] == "climber:height=3").unwrap();
    assert!(row["win_rate"]["low"].as_f64().unwrap() > 0.7);
    assert!(ok("bots").contains("height"));
    assert!(ok("check-bot climber --seed 1").contains("No fault"));
    assert!(ok("replay log --game 9 --bot climber:height=3").contains("played as in the log"));
}
