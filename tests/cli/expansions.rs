//! Every bot and command, under rules with custom cards and stones.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Scratch, lines_of_json, points_of, project_file, python};

/// A folder whose `six.toml` has six custom cards and four stones.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("six.toml", include_str!("../../benches/speed/six-cards.toml"));
    scratch
}

#[test]
fn move_tables_stay_in_the_vector_engine_and_log_the_reference_engines_games() {
    let scratch = scratch();
    let line = "run learned greedy child random --rules six.toml --set cabbage=locked --games 400 --seed 1";
    let quick: Value = scratch.ok(&format!("{line} --log quick --format json")).parse().unwrap();
    assert_ne!(quick["run"]["path"], "reference");
    assert!(points_of(&quick, "learned", "low") > points_of(&quick, "random", "high"));
    scratch.ok(&format!("{line} --log plain --simd off"));
    assert!(scratch.read("quick").lines().skip(1).eq(scratch.read("plain").lines().skip(1)));
    assert!(scratch.ok("verify quick").contains("400 games"));
}

#[test]
fn the_strong_bots_play_them_and_their_log_is_replayed_reviewed_and_exported() {
    let scratch = scratch();
    // The judge takes the adapted weights from the cache.
    let results_of = |line: &str| -> Value {
        let output = scratch.command(&format!("{line} --format json")).env("SHELL_SPRINT_CACHE", "cache").output();
        serde_json::from_slice(&output.unwrap().stdout).unwrap()
    };
    let results = results_of("run neural mc:rollouts=16 random --rules six.toml --games 90 --seed 1 --log log");
    for bot in ["neural", "mc:rollouts=16"] {
        assert!(points_of(&results, bot, "low") > points_of(&results, "random", "high"), "{bot}");
    }
    scratch.ok("verify log");
    let games = lines_of_json(&scratch.read("log"));
    let barged = games.iter().find(|game| game["moves"].to_string().contains(r#"{"card":"barge""#)).unwrap();
    assert!(scratch.ok(&format!("replay log --game {}", barged["game"])).contains("barge"));

    let review = results_of("review log --games 30");
    assert_eq!(review["bots"].as_array().unwrap().len(), 3);
    scratch.ok("export log --decisions decisions.jsonl");
    let decisions = lines_of_json(&scratch.read("decisions.jsonl"));
    assert!(decisions.iter().any(|line| line["move"] == json!({"card": "red_dive", "turtle": "red"})));
    assert!(decisions.iter().all(|line| line["legal"].as_array().unwrap().contains(&line["move"])));
}

/// It plays at random, and exits if the boards that it is sent are not those that `movement.py` works out.
const CHECKER: &str = r#"
import json, random, sys
from movement import after
for message in map(json.loads, sys.stdin):
    if message["type"] == "hello":
        rules = message["rules"]
        print("{}", flush=True)
    elif message["type"] == "turn":
        board = [["red", "green", "blue", "yellow", "purple"]] + [[]] * (rules["stones"] + 1)
        for move in message["history"]:
            board = board if "pass" in move else after(rules, board, move)
        assert board[1:] == message["board"][1:]
        print(json.dumps(random.Random(message["seed"]).choice(message["legal"])), flush=True)
"#;

#[test]
fn an_outside_bot_is_told_enough_to_work_out_each_move() {
    let scratch = scratch();
    scratch.write("checker.py", CHECKER);
    scratch.write("movement.py", include_str!("../../examples/movement.py"));
    scratch.ok(&format!("run 'exec:{} checker.py' random --rules six.toml --games 20 --seed 1", python()));
}

#[test]
fn the_example_of_movement_agrees_with_another_programs_games() {
    let script = r#"
import json, sys
from movement import after
header, *games = map(json.loads, open(sys.argv[1]))
for game in games:
    board = [["red", "green", "blue", "yellow", "purple"]] + [[]] * 9
    for move in game["moves"]:
        board = board if "pass" in move else after(header["rules"], board, move)
    assert board[1:] == game["board"][1:]
print(len(games))"#;
    let mut command = Command::new(python());
    command.args(["-B", "-c", script]).arg(project_file("tests/data/mechanics-games.jsonl"));
    assert_eq!(command.current_dir(project_file("examples")).output().unwrap().stdout.trim_ascii(), b"40");
}

#[test]
fn a_run_is_not_resumed_under_another_definition() {
    let scratch = scratch();
    let line = "run greedy random --rules six.toml --seed 1 --out out --resume";
    scratch.ok(&format!("{line} --games 100"));
    for (setting, key) in [("card.dive.land=push", "card.dive.land"), ("stone.6.stop=false", "stone.6.stop")] {
        scratch.fails(&format!("{line} --games 200 --set {setting}"), 2, &[key]);
    }
    let fresh = scratch.results("run greedy random --rules six.toml --seed 1 --games 200");
    assert_eq!(scratch.results(&format!("{line} --games 200")), fresh);
}

#[test]
fn tables_that_play_no_part_change_no_digit() {
    let idle = "--set card.x.target=leader --set card.x.steps=-3 --set stone.3.stop=false";
    let strategies = |flags: &str| {
        Scratch::new().results(&format!("run neural greedy learned --games 90 --seed 1 {flags}"))["strategies"].take()
    };
    assert_eq!(strategies(idle), strategies(""));
}
