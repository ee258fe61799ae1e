//! `check-bot`

use serde_json::Value;

use super::{PYTHON, scratch, unruly};

/// The exit status, the results, and the checks that gave this result.
fn check(habits: &str, result: &str) -> (Option<i32>, Value, Vec<String>) {
    let line = format!("check-bot {} --seed 1 --games 2 --players 4 --format json", unruly(habits));
    let output = scratch().output(&line);
    let results: Value = serde_json::from_slice(&output.stdout).unwrap();
    let checks = results["checks"].as_array().unwrap().iter().filter(|check| check["result"] == result);
    let names = checks.map(|check| check["name"].as_str().unwrap().to_owned()).collect();
    (output.status.code(), results, names)
}

#[test]
fn a_sound_bot_passes_every_check() {
    let shown = scratch().ok(&format!("check-bot 'exec:{PYTHON} rider.py' --seed 1"));
    for phrase in ["No fault in", "It thinks for", "to start", "It repeats itself", "a table of 5", "a single legal"] {
        assert!(shown.contains(phrase), "no `{phrase}` in {shown}");
    }
    assert_eq!(shown.matches("  ok\n").count(), 23, "{shown}");
    assert!(shown.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn mistakes_that_ordinary_games_miss_are_faults() {
    let (status, results, faults) = check("no-passes strict", "fault");
    assert_eq!((status, &results["passed"]), (Some(1), &false.into()));
    assert_eq!(faults, ["a pass in the history", "ignoring unknown types and fields"]);
    assert!(results["checks"].to_string().contains("KeyError"));
}

#[test]
fn bad_habits_are_warnings() {
    let (status, results, warnings) = check("unseeded nameless linger-once default-track", "warning");
    assert_eq!((status, &results["repeats"]), (Some(0), &false.into()));
    let expected = [
        "a name in answer to hello",
        "ending when its input closes",
        "the same moves for the same seeds",
        "rules: 1 stone, a hand of 1",
    ];
    assert_eq!(warnings, expected);
}

#[test]
fn a_bot_that_never_answers_is_not_waited_for_again() {
    let output = scratch().output(&format!("check-bot {} --move-time 200ms", unruly("sleep")));
    let shown = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(shown.contains("faulted in 1 of") && shown.contains("no answer within 200ms") && shown.contains("skipped"));
}

#[test]
fn built_in_bots_are_checked_too() {
    let scratch = scratch();
    let results = scratch.results("check-bot random --seed 1 --rules classic");
    assert!(results["passed"] == true && results["repeats"] == true);
    assert_eq!(scratch.results("check-bot random --seed 1 --rules classic"), results);
    assert!(scratch.ok("check-bot random --format csv").starts_with("check,moves,result,problem"));
}

#[test]
fn bad_input_is_named() {
    let scratch = scratch();
    scratch.fails("check-bot exec:no-such-file", 2, &["no program"]);
    scratch.fails("check-bot random --games 0", 2, &["1 to 10000"]);
    scratch.fails("check-bot random --set hand=8 --set deck.colour+=0", 2, &["the deck has"]);
}
