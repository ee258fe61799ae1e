use serde_json::{Value, json};

use crate::common::{Scratch, lines_of_json, project_file};

fn vectors(name: &str) -> String {
    std::fs::read_to_string(project_file(&format!("tests/data/{name}-games.jsonl"))).unwrap()
}

#[test]
fn accepts_games_that_other_programs_played() {
    let scratch = Scratch::new();
    for (name, games) in
        [("corner", "56 games"), ("variant", "60 games"), ("mechanics", "40 games"), ("locked", "20 games")]
    {
        scratch.write("log", vectors(name));
        assert!(scratch.ok("verify log").contains(games));
    }
}

#[test]
fn refuses_those_games_when_a_definition_is_changed() {
    let scratch = Scratch::new();
    for (name, from, to) in [
        ("mechanics", r#""steps":1,"land":"under""#, r#""steps":1,"land":"top""#),
        ("mechanics", r#""steps":0,"riders":"leave""#, r#""steps":0,"riders":"shed""#),
        ("mechanics", r#""leader","steps":0"#, r#""arrow","steps":0"#),
        ("mechanics", r#""steps":3,"land":"push""#, r#""steps":3,"land":"top""#),
        ("mechanics", r#""steps":-2,"riders":"shed""#, r#""steps":-1,"riders":"shed""#),
        ("mechanics", r#""steps":2,"riders":"leave""#, r#""steps":2,"riders":"carry""#),
        ("mechanics", r#""2":{"steps":2}"#, r#""2":{"steps":1}"#),
        ("mechanics", r#""steps":-1,"land":"under""#, r#""steps":-1"#),
        ("mechanics", r#""stop":true"#, r#""stop":false"#),
        ("mechanics", r#""8":{"land":"push"}"#, r#""8":{}"#),
        ("locked", r#""locked""#, r#""open""#),
    ] {
        scratch.write("log", vectors(name).replacen(from, to, 1));
        scratch.fails("verify log", 1, &["line "]);
    }
}

#[test]
fn names_the_line_turn_and_rule_of_a_fault() {
    let scratch = Scratch::new();
    let lines = lines_of_json(&vectors("corner"));
    let last = lines[1]["moves"].as_array().unwrap().len() - 1;
    let drawing =
        json!({"card": lines[1]["moves"][last]["card"], "turtle": lines[1]["moves"][last]["turtle"], "drew": "red+"});
    let cut_short = Value::from(&lines[1]["moves"].as_array().unwrap()[..last]);
    for (pointer, value, phrase) in [
        ("/moves/0/turtle", json!("red"), "turn 1: green+ moves green, not red"),
        ("/moves/0/card", json!("red+"), "turn 1: seat 0 does not hold red+"),
        ("/moves/0/card", json!("gren+"), "turn 1: there is no card `gren+`"),
        ("/moves/0", json!({"card": "blue-", "turtle": "blue", "drew": "red++"}), "turn 1: blue is on the start"),
        ("/moves/1/drew", json!("blue++"), "turn 2: seat 1 drew blue++, but the pile holds none"),
        ("/moves/1/drew", Value::Null, "turn 2: seat 1 must draw"),
        ("/moves/2", json!({"pass": true}), "turn 3: seat 0 may not pass"),
        (&format!("/moves/{last}"), drawing, "draws nothing"),
        ("/moves", cut_short, "the game goes on"),
        ("/board/1", json!(["red", "green"]), "the board is not"),
        ("/points/0", json!(2.001), "the points are"),
        ("/stalled", json!(true), "`stalled` is true"),
        ("/roles/1", json!("blue"), "two players own blue"),
        ("/hands/1/0", json!("blue++"), "more blue++ than the deck's 1"),
    ] {
        let mut game = lines[1].clone();
        *game.pointer_mut(pointer).unwrap() = value;
        scratch.write("log", format!("{}\n{}\n{game}\n", lines[0], lines[2]));
        scratch.fails("verify log", 1, &["line 3", phrase]);
    }
}

#[test]
fn honours_forfeits_and_ignores_unknown_fields() {
    let scratch = Scratch::new();
    let mut game = lines_of_json(&vectors("corner")).remove(1);
    game["forfeits"] = json!([0]);
    game["weather"] = json!("fine");
    scratch.write("log", format!("{{\"format\": 1, \"by\": 7}}\n{game}\n"));
    scratch.fails("verify log", 1, &["the points are"]);
    game["points"][0] = json!(0.0000001);
    scratch.write("log", format!("{{\"format\": 1, \"by\": 7}}\n{game}\n"));
    scratch.ok("verify log");
}

#[test]
fn refuses_what_is_not_a_log() {
    let scratch = Scratch::new();
    scratch.fails("verify missing", 2, &["cannot read missing"]);
    for (text, phrase) in [
        ("", "is empty"),
        ("hello", "line 1"),
        ("{\"format\": 2}", "format 2"),
        ("{\"format\": 1}\n{\"game\"", "line 2"),
    ] {
        scratch.write("log", text);
        scratch.fails("verify log", 1, &[phrase]);
    }
}
