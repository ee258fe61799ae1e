//! Which turns of a finished game are called mistakes.

use serde_json::Value;

use super::client::{Server, list};
use crate::common::Scratch;

#[test]
fn careless_moves_are_mistakes_and_the_noise_in_the_ratings_is_not() {
    let scratch = Scratch::new();
    scratch.ok("run random mc mc --games 6 --seed 1 --log games.jsonl");
    let server = Server::start(&scratch, "--log games.jsonl");
    // For `random` and for `mc`: the moves, those that a single rating puts behind another, and the mistakes.
    let mut counts = [[0; 3]; 2];
    for place in 0..6 {
        let game = server.get(&format!("log/games/{place}"));
        for (number, turn) in list(&game["history"]).iter().enumerate().filter(|(_, turn)| turn["play"].is_object()) {
            let player = turn["player"].as_u64().unwrap() as usize;
            let mistake = server.get(&format!("log/games/{place}/mistake/{number}"));
            let hint = server.get(&format!("log/games/{place}/hints/{number}"))[player]["ratings"][0].take();
            let is_hint = |play: &Value| ["card", "turtle"].iter().all(|&key| play[key] == hint[key]);
            let count = &mut counts[usize::from(game["players"][player]["name"] == "mc")];
            count[0] += 1;
            count[1] += usize::from(!is_hint(&turn["play"]));
            if mistake.is_object() {
                count[2] += 1;
                let lost = ["low", "mean", "high"].map(|key| mistake["lost"][key].as_f64().unwrap() as f32);
                assert!(is_hint(&mistake["better"]) && lost[0] >= 0.04 && lost.is_sorted(), "{mistake}");
            }
        }
    }
    let [careless, strong] = counts;
    assert!(careless[2] * 4 > careless[0], "{counts:?}");
    assert!(strong[2] * 4 < strong[1] && strong[2] * 20 < strong[0], "{counts:?}");
    assert_eq!(server.status("log/games/0/mistake/9999"), 404);
}
