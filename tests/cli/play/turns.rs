//! Taking turns, and refusing those that are not to be taken.

use serde_json::{Value, json};

use super::client::{Server, at, is_finished, list, turn_id};
use crate::common::Scratch;

#[test]
fn illegal_repeated_and_out_of_turn_moves_are_refused_and_the_game_goes_on() {
    let server = Server::start(&Scratch::new(), "--seed 3");
    let mut table = server.open(&["Ann", "Bob", "greedy"], 2);
    let mut refused_moves = 0;
    while !is_finished(&table) {
        let (path, body) = server.next_request(&table);
        let refuse = |action: &str, changes: Value, error: &str| {
            let mut wrong = body.clone();
            wrong.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
            let (status, reply) = server.ask("POST", &at(&table, action), &wrong);
            assert!((400..500).contains(&status) && reply["error"] == error, "{action} {wrong}: {reply}");
        };
        let actor = table["actor"].as_u64().unwrap_or(0);
        for action in ["ready", "move", "bot", "next"] {
            if path != at(&table, action) {
                refuse(action, json!({ "player": actor }), "out_of_turn");
            }
            refuse(action, json!({ "player": actor, "turn": table["turn"].as_u64().unwrap() + 1 }), "stale");
        }
        if body["play"].is_object() {
            refuse("move", json!({ "player": 1 - actor }), "out_of_turn");
            refuse("move", json!({ "player": 99 }), "out_of_turn");
            refuse("move", json!({ "play": null }), "illegal");
            refuse("move", json!({ "play": { "card": "red+++", "turtle": "red" } }), "illegal");
            refuse("move", json!({ "play": { "card": "red+", "turtle": "blue" } }), "illegal");
            refuse("move", json!({ "play": { "card": "ace", "turtle": "blue" } }), "invalid");
            refused_moves += 1;
        }
        assert_eq!(server.get(&at(&table, "")), table);
        table = server.post(&path, &body);
        assert_eq!(server.ask("POST", &path, &body).0, 409, "{path} was taken twice");
        assert_eq!(server.get(&at(&table, "")), table);
    }
    assert!(refused_moves > 10);
    assert_eq!(server.ask("POST", &at(&table, "next"), &turn_id(&table)).0, 409);
}

#[test]
fn a_move_has_the_same_motion_in_its_preview_at_the_table_and_in_the_review() {
    let server = Server::start(&Scratch::new(), "--seed 3");
    let mut table = server.step(&server.step(&server.open(&["Ann", "Bob"], 1)));
    let mut motions = vec![table["motion"].clone()];
    while !is_finished(&table) {
        let secrets = server.get(&at(&table, &format!("secrets/{}", table["actor"])));
        let first_move = list(&secrets["hand"]).iter().find_map(|held| list(&held["moves"]).first());
        table = server.step(&table);
        assert_eq!(table["motion"], first_move.map_or(json!([]), |play| play["motion"].clone()));
        motions.push(table["motion"].clone());
    }
    assert!(motions.iter().any(|motion| motion[0]["turtles"][1].is_string()), "nobody was carried");
    let review = server.get(&at(&table, "games/0"));
    assert!(list(&review["frames"]).iter().map(|frame| &frame["motion"]).eq(&motions));
}

#[test]
fn a_seed_repeats_the_deals_and_each_table_has_its_own() {
    let histories = |seed: u64| {
        let server = Server::start(&Scratch::new(), &format!("--seed {seed}"));
        [0, 1].map(|_| server.finish(server.open(&["Ann", "random"], 1))["history"].take())
    };
    let first = histories(4);
    assert_eq!(first, histories(4));
    assert_ne!(first[0], first[1]);
    assert_ne!(first[0], histories(5)[0]);
}

#[test]
fn players_without_a_move_pass_and_the_game_stalls_in_a_tie() {
    let scratch = Scratch::new();
    scratch.write("back.toml", "[deck]\n\"colour-\" = 2\n");
    let server = Server::start(&scratch, "--rules back.toml --log games.jsonl");
    assert_eq!(server.get("lobby")["sizes"], json!([2]));
    let table = server.finish(server.open(&["Ann", "greedy"], 1));
    assert!(list(&table["history"]).iter().all(|turn| turn["play"].is_null()));
    assert_eq!((&table["results"][0]["stalled"], &table["scores"]), (&json!(true), &json!([2.5, 2.5])));
    assert!(scratch.ok("verify games.jsonl").contains("1 game"));
}

#[test]
fn the_lobby_offers_named_and_built_in_bots_and_marks_every_cheat() {
    let server =
        Server::start(&Scratch::new(), "saint=cheat:rollouts=8,guide=table greedy greedy --series 4 --set stones=3");
    let lobby = server.get("lobby");
    let cheats = list(&lobby["bots"]).iter().filter(|bot| bot["cheat"] == true);
    assert_eq!(Value::from_iter(cheats.map(|bot| bot["name"].clone())), json!(["saint", "cheat"]));
    assert_eq!(lobby["suggested"], json!({ "players": 4, "games": 4, "bots": ["saint", "greedy", "greedy"] }));
    let table = server.finish(server.open(&["Ann", "saint", "mc", "neural"], 1));
    assert_eq!(
        Value::from_iter(list(&table["players"]).iter().map(|p| p["cheat"].clone())),
        json!([false, true, false, false])
    );
}

#[test]
fn bad_input_is_refused_before_anything_is_served_or_written() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let fails =
        |arguments: &str, phrase| scratch.fails(&format!("play --no-open --log new.jsonl {arguments}"), 2, &[phrase]);
    fails("gredy", "greedy");
    fails("--series 21", "1 to 20");
    fails("--port 70000", "0 to 65535");
    fails(&format!("--port {}", server.port), "--port 0");
    scratch.write("small.toml", "[deck]\n\"colour+\" = 1\n");
    fails("--rules small.toml", "Add cards");
    assert!(!scratch.path("new.jsonl").exists());
}
