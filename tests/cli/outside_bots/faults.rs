//! Bots that exit, hang, flood or answer wrongly.

use super::{scratch, unruly};
use crate::common::lines_of_json;

/// Short only where it is meant to run out, so that a busy machine changes no cause.
fn move_time(cause: &str) -> &'static str {
    if cause.starts_with("no answer") { "500ms" } else { "1m" }
}

#[track_caller]
fn stops_the_run(habits: &str, phrases: &[&str]) {
    let line = format!("run {} greedy --seed 1 --threads 1 --move-time {}", unruly(habits), move_time(phrases[0]));
    let always = ["bot `u` faulted in game 0, at turn", r#"It was sent: {"type":"turn""#, "    starting up"];
    scratch().fails(&line, 1, &[&always, phrases].concat());
}

#[test]
fn an_exit_is_a_fault() {
    stops_the_run("exit", &["exited with status 3", "It answered: nothing", "    seed "]);
}

#[cfg(unix)]
#[test]
fn a_death_is_a_fault_even_if_a_child_keeps_the_pipes_open() {
    stops_the_run("abort", &["SIGKILL"]);
    scratch().fails(&format!("run {} greedy --move-time 1h", unruly("exit children")), 1, &["exited with status 3"]);
}

#[test]
fn silence_is_a_fault() {
    stops_the_run("sleep", &["no answer within 500ms", "--move-time"]);
    stops_the_run("stop-reading", &["no answer within 500ms"]);
}

#[test]
fn a_closed_output_is_a_fault() {
    stops_the_run("close", &["closed its standard output"]);
}

#[test]
fn a_wrong_answer_is_a_fault() {
    stops_the_run("illegal", &["does not hold red+++", r#"It answered: {"card": "red+++", "turtle": "red"}"#]);
    stops_the_run("pass", &["does not name a `card`"]);
    stops_the_run("chatter", &["not a JSON object", "It answered: thinking ?[2J"]);
}

#[test]
fn a_flood_ends_in_a_short_message() {
    for (habit, cause) in [("flood", "longer than 1 MB"), ("flood-errors", "no answer within")] {
        let output =
            scratch().output(&format!("run {} greedy --threads 1 --move-time {}", unruly(habit), move_time(cause)));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(cause) && message.len() < 10_000, "{message}");
    }
}

#[test]
fn an_answer_to_the_end_is_traced_to_it() {
    let line = format!("run {} greedy --threads 1 --vouch", unruly("answer-end"));
    scratch().fails(&line, 1, &["faulted in game 1", "first turn since an `end`"]);
}

#[test]
fn a_forfeit_costs_that_seat_that_game_and_the_bot_starts_again() {
    let scratch = scratch();
    let line = format!("run {} greedy random --games 24 --seed 1 --on-fault forfeit", unruly("sometimes exit"));
    let results = scratch.results(&format!("{line} --threads 1 --log log"));
    let games = lines_of_json(&scratch.read("log")).split_off(1);
    let forfeited: Vec<_> = games.iter().filter(|game| game.get("forfeits").is_some()).collect();
    assert!((2..games.len()).contains(&forfeited.len()));
    for game in &forfeited {
        let seat = game["forfeits"][0].as_u64().unwrap() as usize;
        assert!(game["bots"][seat] == "u" && game["points"][seat] == 0);
    }
    for row in results["strategies"].as_array().unwrap() {
        assert_eq!(row["faults"], if row["name"] == "u" { forfeited.len() } else { 0 });
    }
    let restarts = games[..games.len() - 1].iter().filter(|game| game.get("forfeits").is_some()).count();
    assert!(scratch.read("pids").lines().count() > restarts);
    scratch.ok("verify log");

    assert_eq!(scratch.results(&format!("{line} --threads 3 --log log3")), results);
    assert_eq!(scratch.read("log3"), scratch.read("log"));
}

#[test]
fn only_the_first_forfeit_is_shown() {
    let output = scratch().output(&format!("run {} greedy --games 4 --on-fault forfeit", unruly("exit")));
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("warning: bot `u` faulted").count(), 1);
}

#[test]
fn a_death_between_games_gives_the_same_digits_on_any_threads() {
    let scratch = scratch();
    let line = format!("run {} greedy --games 24 --series 3 --seed 1 --on-fault forfeit", unruly("sore-loser"));
    let results = scratch.results(&format!("{line} --threads 1"));
    assert!(results["strategies"].as_array().unwrap().iter().any(|row| row["faults"] != 0));
    assert_eq!(scratch.results(&format!("{line} --threads 4")), results);
}

#[test]
fn a_second_answer_is_named_and_never_played() {
    stops_the_run("twice", &["it wrote an extra line"]);
}

#[test]
fn an_edit_during_a_run_does_not_mix_two_versions() {
    let line = format!("run {} greedy --games 40 --threads 1 --on-fault forfeit", unruly("edit exit"));
    scratch().fails(&line, 1, &["unruly.py", "edited"]);
}
