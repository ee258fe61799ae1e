//! `balance` and `search` against known answers.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde::Deserialize;
use serde_json::Value;

use crate::common::Scratch;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The mean, and half the width of the interval.
fn parts(estimate: &Value) -> (f64, f64) {
    let [mean, low, high] = ["mean", "low", "high"].map(|key| estimate[key].as_f64().unwrap());
    (mean, (high - low) / 2.0)
}

/// With the threshold at its lowest and few games, only the test of significance holds false findings back.
#[test]
#[ignore = "plays 400 runs"]
fn symmetric_colours_are_flagged_within_the_error_rate() {
    let scratch = Scratch::new();
    let (mut flagged, mut held) = (0, 0);
    for seed in 0..400 {
        let results = scratch.results(&format!("balance --bot greedy --games 2k --min-edge 0.1 --seed {seed}"));
        flagged += usize::from(list(&results["findings"]).iter().any(|finding| finding["kind"] == "colour"));
        let edges = list(&results["colours"]).iter().map(|colour| parts(&colour["edge"]));
        held += edges.filter(|(edge, margin)| edge.abs() <= *margin).count();
    }
    println!("a colour was flagged in {flagged} of 400 seeds; {held} of 2000 intervals held par");
    assert!(flagged <= 20 && (1870..=1930).contains(&held));
}

#[test]
#[ignore = "trains learned 120 times"]
fn training_noise_is_in_the_intervals_and_passes_for_no_edge() {
    let scratch = Scratch::new();
    let run = |seed: u32| scratch.results(&format!("balance --games 200k --trainings 4 --min-edge 0.1 --seed {seed}"));
    let runs: Vec<Value> = (0..30).map(run).collect();
    let flagged =
        runs.iter().filter(|run| list(&run["findings"]).iter().any(|finding| finding["kind"] == "colour")).count();
    let turns: Vec<(f64, f64)> = runs.iter().map(|run| parts(&run["turns"])).collect();
    let truth = turns.iter().map(|(mean, _)| mean).sum::<f64>() / turns.len() as f64;
    let held = turns.iter().filter(|(mean, margin)| (mean - truth).abs() <= *margin).count();
    println!("a colour was flagged in {flagged} of 30 seeds; {held} of 30 intervals held the mean length");
    assert!(flagged <= 3 && held >= 26);
}

#[derive(Deserialize)]
struct Logged {
    roles: Vec<String>,
    hands: Vec<Vec<String>>,
    points: Vec<f64>,
}

/// Cards are dealt at random, so the mean points of those who happen to be dealt one measure its value with no gift.
#[test]
#[ignore = "reads a log of 400,000 games"]
fn card_values_agree_with_the_points_of_those_who_were_dealt_them() {
    let scratch = Scratch::new();
    let mut command = scratch.command("run greedy --players 4 --games 400k --seed 1 --format csv --log games.jsonl");
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
    // By name: the gain, and the copies, in each deal.
    let mut deals: BTreeMap<String, Vec<(f64, f64)>> = BTreeMap::new();
    let lines = BufReader::new(std::fs::File::open(scratch.path("games.jsonl")).unwrap()).lines().skip(1);
    for (number, line) in lines.enumerate() {
        let game: Logged = serde_json::from_str(&line.unwrap()).unwrap();
        for ((role, hand), points) in game.roles.iter().zip(&game.hands).zip(&game.points) {
            for card in hand {
                let (target, signs) = card.split_at(card.find(['+', '-']).unwrap());
                let whose = if target == role { "own_colour" } else { "another_colour" };
                let family = (!matches!(target, "rainbow" | "arrow")).then(|| format!("colour{signs} {whose}"));
                for name in family.into_iter().chain([format!("{card} value")]) {
                    let sums = deals.entry(name).or_insert_with(|| vec![(0.0, 0.0); 100_000]);
                    sums[number / 4] = (sums[number / 4].0 + points - 1.5, sums[number / 4].1 + 1.0);
                }
            }
        }
    }

    let results = scratch.results("balance --bot greedy --seed 2");
    assert_eq!(deals.len(), 19 + 6);
    for (name, sums) in deals {
        let copies: f64 = sums.iter().map(|(_, copies)| copies).sum();
        let direct = sums.iter().map(|(gain, _)| gain).sum::<f64>() / copies;
        let error = sums.iter().map(|(gain, count)| (gain - direct * count).powi(2)).sum::<f64>().sqrt() / copies;
        let (card, figure) = name.split_once(' ').unwrap();
        let cards = list(&results["cards"]).iter().chain(list(&results["colour_cards"]));
        let (value, margin) = parts(&cards.into_iter().find(|it| it["card"] == card).unwrap()[figure]);
        let errors = (value - direct) / error.hypot(margin / 1.96);
        println!("{name}: {value:+.4} by gifts, {direct:+.4} ±{:.4} as dealt ({errors:+.1} errors)", 1.96 * error);
        assert!(errors.abs() < 3.3, "{name}");
    }
}

#[test]
#[ignore = "trains learned 30 times"]
fn balance_is_as_precise_as_the_guide_says_and_colours_agree() {
    for players in 2..=5 {
        let table = Scratch::new().results(&format!("balance --seed 1 --players {players}"));
        let widest =
            |key: &str, figure: &str| list(&table[key]).iter().map(|it| parts(&it[figure]).1).fold(0.0, f64::max);
        let (seats, cards) = (widest("seats", "win_rate"), widest("cards", "value"));
        println!("{} players: seats ±{:.3} points, cards ±{cards:.4}", table["players"], 100.0 * seats);
        assert!(seats <= 0.002 && cards <= 0.01);
        for colours in (0..3).map(|family| list(&table["cards"])[..15].iter().skip(family).step_by(3)) {
            let values: Vec<(f64, f64)> = colours.map(|card| parts(&card["value"])).collect();
            assert!(values.iter().all(|a| values.iter().all(|b| (a.0 - b.0).abs() <= 1.2 * (a.1 + b.1))), "{values:?}");
        }
    }
}

#[test]
#[ignore = "trains learned about 150 times"]
fn search_recovers_the_length_of_hidden_decks() {
    let scratch = Scratch::new();
    let vary = "--vary deck.colour+=3..7 --vary deck.colour++=0..3 --vary deck.colour-=0..3 --vary deck.rainbow-=0..4";
    for (number, (bot, hidden)) in [
        ("greedy", "--set deck.colour+=3 --set deck.colour-=3 --set deck.arrow+=6"),
        ("greedy", "--set deck.colour++=3 --set deck.rainbow-=0"),
        ("learned", "--set deck.colour+=6 --set deck.colour++=2 --set deck.rainbow-=1"),
    ]
    .into_iter()
    .enumerate()
    {
        let length = |rules: &str| {
            parts(&scratch.results(&format!("balance --bot {bot} --games 200k --seed 5 {rules}"))["turns"]).0
        };
        let target = length(hidden);
        scratch.ok(&format!(
            "search --bot {bot} --seed 6 --goal turns={target} --goal first-seat-edge=min {vary} --out {number}"
        ));
        let found = length(&format!("--rules {number}/best-1.toml"));
        println!("{bot}: asked for {target:.2} turns, and got {found:.2}");
        assert!((found - target).abs() <= 0.5);
    }
}
