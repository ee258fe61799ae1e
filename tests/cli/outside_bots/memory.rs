//! A process that remembers a game learns nothing of a later one.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::PYTHON;
use crate::common::{Scratch, lines_of_json};

/// The results, and for each process the deal and draw of each game that it saw, named by that draw's cards.
fn witnessed(command: &str) -> (Value, Vec<Vec<String>>) {
    let scratch = Scratch::new();
    scratch.write("witness.py", include_str!("witness.py"));
    scratch.write("seen/0", "");
    let command = command.replace("BOT", &format!("exec:{PYTHON} witness.py"));
    let results = scratch.results(&format!("{command} --seed 1 --set hand=8 --log log"));
    let mut draws = HashMap::new();
    for game in &lines_of_json(&scratch.read("log"))[1..] {
        for (seat, hand) in game["hands"].as_array().unwrap().iter().enumerate() {
            let mut hand = hand.as_array().unwrap().clone();
            hand.sort_by_key(|card| card.as_str().map(str::to_owned));
            draws.insert(format!("{seat} {} {}", Value::from(hand), game["roles"]), game["hands"].to_string());
        }
    }
    let draw = |seen: &Value| draws[&format!("{} {} {}", seen["seat"], seen["hand"], seen["roles"])].clone();
    let files = std::fs::read_dir(scratch.path("seen")).unwrap();
    let texts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    (results, texts.map(|text| lines_of_json(&text).iter().map(draw).collect()).collect())
}

fn repeats(processes: &[Vec<String>]) -> usize {
    processes.iter().map(|draws| draws.len() - draws.iter().collect::<HashSet<_>>().len()).sum()
}

#[test]
fn no_process_sees_a_draw_twice_and_few_are_needed() {
    for command in [
        "run 'a=BOT' 'a=BOT' greedy --series 2 --games 240 --threads 2",
        "compare 'a=BOT' 'b=BOT' --field 'a=BOT' --players 2 --margin 0.001 --games 160 --threads 2",
    ] {
        let (results, processes) = witnessed(command);
        assert!(processes.concat().len() >= 320 && processes.len() <= 20, "{command}: {}", processes.len());
        assert_eq!(repeats(&processes), 0, "{command}");
        assert!(results.get("vouched").is_none());
    }
}

#[test]
fn vouching_is_recorded_and_gives_an_honest_bot_the_same_digits() {
    let command = "run 'a=BOT' greedy greedy --games 60 --threads 1";
    let (mut vouched, processes) = witnessed(&format!("{command} --vouch"));
    assert_eq!(repeats(&processes), 40);
    assert_eq!(vouched.as_object_mut().unwrap().remove("vouched"), Some(true.into()));
    assert_eq!(vouched, witnessed(command).0);
}
