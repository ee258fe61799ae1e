//! Custom cards and stones are measured and varied.

use serde_json::{Value, json};

use super::{card, findings, list, mean};
use crate::common::Scratch;

const DIVE: &str = "--set card.dive.target=colour --set card.dive.steps=1 --set card.dive.land=under --set deck.dive=1";

fn greedy(line: &str) -> Value {
    Scratch::new().results(&format!("{line} --bot greedy --seed 1"))
}

#[test]
fn a_card_that_is_far_too_strong_is_named_first() {
    let rocket = ["target=rainbow", "steps=3", "riders=shed", "land=push"].map(|it| format!("--set card.rocket.{it}"));
    let line =
        format!("balance --bot learned --trainings 2 --games 30k --seed 1 --set deck.rocket=2 {}", rocket.join(" "));
    let results = Scratch::new().results(&line);
    assert_eq!(findings(&results)[0], "card_value rocket");
    assert!(mean(&card(&results, "rocket")["value"]) > 0.2);
}

#[test]
fn a_stone_that_makes_games_drag_is_named_first() {
    let results = greedy("balance --games 2k --set stone.7.steps=-3 --no-card-values");
    assert_eq!(findings(&results)[0], "drags game");
    assert!(results["findings"][0]["text"].as_str().unwrap().contains("tone 7"), "{}", results["findings"][0]);
}

#[test]
fn a_coloured_card_is_valued_for_each_colour_and_as_a_family() {
    let scratch = Scratch::new();
    let results =
        scratch.results(&format!("balance --bot greedy --games 500 {DIVE} --set stone.2.stop=true --out out"));
    assert!(mean(&card(&results, "dive")["played"]) > mean(&card(&results, "red_dive")["played"]));
    assert!(card(&results, "dive")["own_colour"].is_object());
    assert!(scratch.read("out/stones.csv").starts_with("stone,"));
    assert!(scratch.read_page("out/report.html").contains("under the turtles"));
}

#[test]
fn a_sweep_varies_a_cards_count_its_steps_and_a_stone() {
    let vary = "--vary deck.dive=0,2 --vary card.dive.steps=-1,2 --vary stone.4.steps=0,-2";
    let results = greedy(&format!("sweep --games 2k --no-card-values {DIVE} {vary}"));
    let variants = list(&results["variants"]);
    let turns: Vec<f64> = variants.iter().map(|variant| mean(&variant["turns"])).collect();
    assert_eq!((turns.len(), turns[0]), (8, turns[2]), "a card with no copies changes nothing");
    assert!(turns[6] < turns[0] && turns[0] < turns[4] && turns[0] < turns[1]);
    assert_eq!((&variants[0]["stones"], &variants[1]["stones"][0]["stone"]), (&json!([]), &json!(4)));
}

#[test]
fn a_search_finds_the_stone_that_meets_a_goal_and_writes_its_rules() {
    let scratch = Scratch::new();
    let vary = "--vary stone.4.steps=-2..2 --vary card.dive.steps=1..2";
    let results = scratch.results(&format!(
        "search --bot greedy --games 2k --seed 1 --no-card-values {DIVE} {vary} --goal stone-arrivals:4=max --best 1 --out out"
    ));
    let rules = &results["decks"][0]["rules"];
    assert!(rules["stone"]["4"]["steps"].as_i64().unwrap() < 0);
    assert_eq!(&scratch.results("run random --games 2 --rules out/best-1.toml --deck out/best-1.csv")["rules"], rules);
}
