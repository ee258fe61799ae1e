use std::collections::HashMap;

use serde_json::Value;

use super::{interval, list};
use crate::common::{Scratch, lines_of_json};

fn ranking(results: &Value) -> Vec<&str> {
    list(&results["league"]["ratings"]).iter().map(|rating| rating["name"].as_str().unwrap()).collect()
}

#[test]
fn ratings_recover_a_known_order_and_name_the_neighbours_that_are_close() {
    let scratch = Scratch::new();
    let line = "run random a=greedy learned b=greedy --games 20k --seed 1";
    let results = scratch.results(line);
    let names = ranking(&results);
    assert_eq!((names[0], names[3]), ("learned", "random"));
    let told: Vec<_> =
        list(&results["league"]["ratings"]).iter().map(|rating| rating["told_apart_from_next"].as_bool()).collect();
    assert_eq!(told, [Some(true), Some(false), Some(true), None]);
}

#[test]
fn the_report_has_the_league_from_three_strategies_up() {
    let scratch = Scratch::new();
    let text = scratch.ok("run a=greedy b=greedy random --games 3k --seed 1 --out league");
    assert!(text.contains("Not yet told apart: a and b.") || text.contains("Not yet told apart: b and a."), "{text}");
    assert!(text.contains("Head to head") && text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert_eq!(scratch.read("league/head_to_head.csv").lines().count(), 1 + 6);
    assert_eq!(scratch.read("league/ratings.csv").lines().count(), 1 + 3);
    assert!(scratch.results("run greedy greedy random --games 30").get("league").is_none());
}

#[test]
fn neither_the_order_of_the_arguments_nor_the_threads_change_a_digit() {
    let scratch = Scratch::new();
    let run = |bots: &str, more: &str| {
        let mut results = scratch.results(&format!("run {bots} --players 3 --games 6k --seed 2 {more}"));
        results["strategies"].as_array_mut().unwrap().sort_by_key(|strategy| strategy["name"].to_string());
        results["bots"].take();
        results
    };
    let first = run("a=greedy b=random c=greedy d=random", "--threads 1");
    assert_eq!(first, run("d=random c=greedy a=greedy b=random", "--threads 7"));
    assert_eq!(first, run("c=greedy a=greedy d=random b=random", "--simd off"));
}

#[test]
fn head_to_head_rates_can_be_recounted_from_the_log() {
    let scratch = Scratch::new();
    for table in ["--players 2", "--players 3 --series 2", "--players 4", "--players 5", "a=greedy c=random"] {
        // Every place scores differently, so the points give the order.
        let line = format!("run z=greedy a=greedy c=random {table} --set points=[5,4,3,2,1] --games 600 --seed 3");
        let results = scratch.results(&format!("{line} --log games.jsonl --force"));
        let mut counts = HashMap::<_, (f64, u64)>::new();
        for game in &lines_of_json(&scratch.read("games.jsonl"))[1..] {
            let seats = || list(&game["bots"]).iter().zip(list(&game["points"]).iter().map(Value::as_f64));
            for (bot, ours) in seats() {
                for (rival, theirs) in seats().filter(|&(rival, _)| rival != bot) {
                    let (score, met) = counts.entry((bot.clone(), rival.clone())).or_default();
                    *score += if ours == theirs { 0.5 } else { f64::from(ours > theirs) };
                    *met += 1;
                }
            }
        }
        assert_eq!(list(&results["league"]["head_to_head"]).len(), counts.len());
        for pair in list(&results["league"]["head_to_head"]) {
            let (score, met) = counts[&(pair["strategy"].clone(), pair["rival"].clone())];
            assert_eq!(pair["meetings"], met, "{table}");
            assert!((interval(&pair["ahead"])[1] - score / met as f64).abs() < 1e-12, "{table}: {pair}");
        }
        assert_eq!(results, scratch.results(&line));
    }
}

#[test]
fn with_more_bots_than_seats_every_pair_meets() {
    let bots: Vec<String> = (0..50).map(|bot| format!("b{bot}={}", ["random", "greedy"][bot % 2])).collect();
    let results = Scratch::new().results(&format!("run {} --players 2 --games 9800 --seed 4", bots.join(" ")));
    let pairs = list(&results["league"]["head_to_head"]);
    assert_eq!(pairs.len(), 50 * 49);
    assert!(pairs.iter().all(|pair| pair["meetings"] == 8));
    assert!(ranking(&results)[..25].iter().all(|name| name.ends_with(['1', '3', '5', '7', '9'])));
}

#[test]
fn one_deal_gives_finite_ratings_that_tell_nobody_apart() {
    let scratch = Scratch::new();
    for seed in 0..10 {
        let line = format!("run greedy a=random b=random c=random --players 3 --games 1 --seed {seed}");
        let results = scratch.results(&line);
        assert_eq!(ranking(&results).len(), 3, "a bot that never played has no rating");
        for rating in list(&results["league"]["ratings"]) {
            let [low, _, high] = interval(&rating["rating"]);
            assert!(low < -200.0 && high > 200.0 && rating["told_apart_from_next"] != true, "{rating}");
        }
    }
}
