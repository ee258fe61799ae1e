//! The server holds the secrets.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::client::{Server, at, is_finished, list};
use crate::common::{Scratch, lines_of_json};

const SEED: &str = "8765432109876";

fn keys(value: &Value) -> String {
    value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_series_shows_only_the_secrets_of_the_person_who_is_to_act() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &format!("--seed {SEED} --log games.jsonl"));
    let mut table = server.open(&["Ann", "greedy", "Bob", "random"], 2);
    let mut shown = Vec::new();
    while !is_finished(&table) {
        // A new field must be added here by someone who has made sure that it is public.
        let public =
            "id players phones games game turn phase actor open_roles board motion history cards_left results scores";
        assert_eq!(keys(&table), public);
        assert!(table["open_roles"].is_null());
        assert!(list(&table["players"]).iter().all(|player| keys(player) == "name person cheat forfeited"));
        for turn in list(&table["history"]) {
            assert_eq!(keys(turn), "player play");
            assert!(turn["play"].is_null() || keys(&turn["play"]) == "card turtle");
        }
        let game = table["game"].as_u64().unwrap() as usize;
        let is_over = table["phase"] == "over";
        assert_eq!(list(&table["results"]).len(), game + usize::from(is_over));
        if !is_over {
            assert_eq!(server.status(&at(&table, &format!("games/{game}"))), 403);
            assert_eq!(server.status(&at(&table, &format!("games/{game}/hints/0"))), 403);
            assert_eq!(server.status(&at(&table, &format!("games/{game}/mistake/0"))), 403);
        }
        for player in 0..6 {
            if table["actor"] == player && player % 2 == 0 {
                let secrets = server.get(&at(&table, &format!("secrets/{player}")));
                assert_eq!(keys(&secrets), "player role hand");
                assert!(list(&secrets["hand"]).iter().all(|held| keys(held) == "card moves blocked_on"));
                shown.push((game, player, table["turn"].as_u64().unwrap() as usize, secrets));
            } else {
                assert_eq!(server.status(&at(&table, &format!("secrets/{player}"))), 403);
                assert_eq!(server.status(&at(&table, &format!("hint/{player}"))), 403);
            }
        }
        table = server.step(&table);
        assert!(!table.to_string().contains(SEED));
    }

    let games = lines_of_json(&scratch.read("games.jsonl")).split_off(1);
    let reviews = [0, 1].map(|game| server.get(&at(&table, &format!("games/{game}"))));
    assert!(shown.len() > 10);
    for (game, player, turn, secrets) in shown {
        let seat = (player + 4 - game) % 4;
        assert_eq!(secrets["role"], games[game]["roles"][seat]);
        let cards = Value::from_iter(list(&secrets["hand"]).iter().map(|held| held["card"].clone()));
        assert_eq!(cards, reviews[game]["frames"][turn]["hands"][player]);
        if turn == 0 {
            assert_eq!(cards, games[game]["hands"][seat]);
        }
    }
    assert!(scratch.read("games.jsonl").contains(SEED));
    for path in ["lobby", "log/from/0", "log/games/0", &at(&table, "games/0")] {
        let reply = server.get(path).to_string();
        assert!(!reply.contains(SEED) && !reply.contains("seed") && !reply.contains("dice"), "{path}");
    }
}

#[test]
fn a_person_alone_sees_their_own_cards_at_any_time_and_never_a_bots() {
    let server = Server::start(&Scratch::new(), "");
    let table = server.step(&server.open(&["greedy", "Ann"], 1));
    assert_eq!((&table["phase"], &table["actor"]), (&json!("turn"), &json!(0)));
    assert_eq!([0, 1].map(|player| server.status(&at(&table, &format!("secrets/{player}")))), [403, 200]);
}

#[test]
fn deals_that_look_the_same_from_a_seat_give_the_same_replies_and_hint() {
    let scratch = Scratch::new();
    scratch.write("few.toml", "stones = 2\nhand = 1\n[deck]\n\"rainbow+\" = 9\n\"arrow+\" = 3\n");
    let server = Server::start(&scratch, "--rules few.toml --seed 1");
    let mut seen = HashMap::new();
    let mut other_deals = 0;
    for _ in 0..20 {
        let mut table = server.step(&server.open(&["Ann", "random", "random"], 1));
        let secrets = server.get(&at(&table, "secrets/0"));
        let hint = server.get(&at(&table, "hint/0"));
        assert_eq!(list(&hint["ratings"]).len(), 5);
        let roles = Value::from_iter(
            list(&server.finish(table.clone())["results"][0]["places"]).iter().map(|place| place["role"].clone()),
        );
        table["id"].take();
        let earlier = seen.entry(secrets.to_string()).or_insert((table.clone(), hint.clone(), roles.clone()));
        assert_eq!((&earlier.0, &earlier.1), (&table, &hint));
        other_deals += usize::from(earlier.2 != roles);
    }
    assert!(other_deals >= 5);
}

#[test]
fn a_review_gives_the_hint_that_the_player_would_have_had() {
    let server = Server::start(&Scratch::new(), "--seed 2 --set stones=4");
    let mut table = server.open(&["Ann", "greedy", "greedy"], 2);
    while table["game"] != 1 || table["turn"] != 5 {
        table = server.step(&table);
    }
    assert_eq!(table["actor"], 0);
    let hint = server.get(&at(&table, "hint/0"));
    let role = server.get(&at(&table, "secrets/0"))["role"].take();
    let own = ["red", "green", "blue", "yellow", "purple"].iter().position(|&colour| role == colour).unwrap();
    assert!(hint["beliefs"][0][own].as_f64().unwrap() > 0.999 && hint["beliefs"][1][own] == 0.0);
    let table = server.finish(table);
    assert_eq!(server.get(&at(&table, "games/1/hints/5"))[0], hint);
    assert_eq!(server.status(&at(&table, "games/1/hints/9999")), 404);
}
