//! What a well-behaved bot is sent, and what it may answer.

use serde_json::{Value, json};

use super::{scratch, unruly};
use crate::common::lines_of_json;

#[test]
fn messages_tell_the_logged_game_and_no_secret() {
    let scratch = scratch();
    let rules = "--set hand=1 --set stones=3";
    scratch.ok(&format!(
        "run {} greedy random --games 30 --seed 1 --threads 1 --vouch --log log {rules}",
        unruly("record")
    ));
    let log = lines_of_json(&scratch.read("log"));
    let mut heard = lines_of_json(&scratch.read("heard")).into_iter();
    assert_eq!(heard.next().unwrap(), json!({"type": "hello", "protocol": 1, "players": 3, "rules": log[0]["rules"]}));
    let mut seeds = Vec::new();
    let mut passes = 0;
    for game in &log[1..] {
        let seat = game["bots"].as_array().unwrap().iter().position(|bot| bot == "u").unwrap();
        let mut history = Vec::new();
        let mut hand = game["hands"][seat].clone();
        for (index, turn) in game["moves"].as_array().unwrap().iter().enumerate() {
            if turn["pass"] == true {
                passes += 1;
                history.push(json!({"seat": index % 3, "pass": true}));
                continue;
            }
            if index % 3 == seat {
                let message = heard.next().unwrap();
                let fields: Vec<_> = message.as_object().unwrap().keys().collect();
                assert_eq!(fields, ["type", "seat", "role", "hand", "board", "history", "legal", "seed"]);
                assert_eq!((&message["seat"], &message["role"]), (&json!(seat), &game["roles"][seat]));
                assert_eq!((&message["history"], &message["hand"]), (&json!(history), &hand));
                assert_eq!(message["board"].as_array().unwrap().len(), 5);
                let play = json!({"card": turn["card"], "turtle": turn["turtle"]});
                assert!(message["legal"].as_array().unwrap().contains(&play));
                seeds.push(message["seed"].as_u64().unwrap());
                hand = json!([turn["drew"]]);
            }
            history.push(json!({"seat": index % 3, "card": turn["card"], "turtle": turn["turtle"]}));
        }
        let points: Vec<_> = game["points"].as_array().unwrap().iter().map(Value::as_f64).collect();
        assert_eq!(
            heard.next().unwrap(),
            json!({"type": "end", "seat": seat, "roles": game["roles"], "points": points})
        );
    }
    assert_eq!(heard.next(), None);
    seeds.sort_unstable();
    assert!(passes > 0 && seeds.is_sorted_by(|low, high| low < high) && seeds[seeds.len() - 1] < 1 << 53);
}

#[test]
fn a_vouched_for_process_is_started_once_for_each_seat_and_may_say_farewell() {
    let scratch = scratch();
    let bot = unruly("farewell");
    scratch.ok(&format!("run {bot} {bot} greedy --games 30 --threads 1 --vouch"));
    assert_eq!(scratch.read("pids").lines().count(), 2);
    assert_eq!(scratch.read("farewells").lines().count(), 2);
}

#[test]
fn line_endings_and_standard_error_are_no_fault() {
    let scratch = scratch();
    let strategies = |habits| {
        let results = scratch.results(&format!("run {} greedy --games 4 --seed 1 --threads 1", unruly(habits)));
        results["strategies"].as_array().unwrap().iter().map(|row| row["points"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(strategies("windows noisy"), strategies(""));
}

#[test]
fn the_longest_history_does_not_jam_the_pipe() {
    let scratch = scratch();
    // One turtle goes to and fro for ever.
    scratch.write("long.toml", "max_turns = 2000\nstones = 24\nhand = 8\n[deck]\n\"red+\" = 9\n\"red-\" = 9\n");
    let results = scratch.results(&format!("run {} random --games 2 --seed 1 --rules long.toml", unruly("sometimes")));
    assert_eq!(results["games"], 2);
    assert!(results["mean_turns"].as_f64().unwrap() > 1800.0, "a turn of that length is more than a pipe holds");
}
