//! `balance` and `search` against known answers.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde::Deserialize;
use serde_json::Value;

use crate::common::Scratch;
use crate::effort::{Effort, checks, most_misses};

checks!(
    symmetric_colours_are_flagged_within_the_error_rate,
    a_sweep_shares_the_error_rate_among_its_variants,
    training_noise_is_in_the_intervals_and_passes_for_no_edge,
    card_values_agree_with_the_points_of_those_who_were_dealt_them,
    balance_is_as_precise_as_the_guide_says_and_colours_agree,
    few_games_of_the_bot_itself_seldom_differ_from_it,
    search_recovers_the_length_of_hidden_decks,
    search_seldom_confirms_a_goal_that_is_just_missed
);

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The mean, and half the width of the interval.
fn parts(estimate: &Value) -> (f64, f64) {
    let [mean, low, high] = ["mean", "low", "high"].map(|key| estimate[key].as_f64().unwrap());
    (mean, (high - low) / 2.0)
}

/// With the threshold at its lowest and few games, only the test of significance holds false findings back.
fn symmetric_colours_are_flagged_within_the_error_rate(effort: Effort) {
    let scratch = Scratch::new();
    let mut flagged = 0;
    let mut held = 0;
    let seeds = effort.pick(20, 400);
    for seed in 0..seeds {
        let results = scratch.results(&format!("balance --bot greedy --games 2k --min-edge 0.1 --seed {seed}"));
        flagged += usize::from(list(&results["findings"]).iter().any(|finding| finding["kind"] == "colour"));
        let edges = list(&results["colours"]).iter().map(|colour| parts(&colour["edge"]));
        held += edges.filter(|(edge, margin)| edge.abs() <= *margin).count();
    }
    println!("a colour was flagged in {flagged} of {seeds} seeds; {held} of {} intervals held par", 5 * seeds);
    assert!(flagged <= seeds / 20 && 5 * seeds - held <= most_misses(5 * seeds));
    assert!(effort == Effort::Short || held <= 1930);
}

fn few_games_of_the_bot_itself_seldom_differ_from_it(effort: Effort) {
    let scratch = Scratch::new();
    let seeds = effort.pick(4, 200);
    for games in [3, 12, 60, 300] {
        let differs = |seed: &usize| {
            scratch.ok(&format!("balance --bot greedy --games {games} --seed {seed} --log a.jsonl --force"));
            let results = scratch.results(&format!("balance --from a.jsonl --bot greedy --games 4k --seed 1{seed:04}"));
            list(&results["differences"]).iter().any(|difference| difference["found"] == true)
        };
        let flagged = (0..seeds).filter(differs).count();
        println!("{games} games differed from their own bot in {flagged} of {seeds} seeds");
        assert!(flagged <= seeds / 20);
    }
}

fn a_sweep_shares_the_error_rate_among_its_variants(effort: Effort) {
    let scratch = Scratch::new();
    let seeds = effort.pick(5, 400);
    let has_false_finding = |seed: &usize| {
        let line = "sweep --bot greedy --vary stones=2..7 --games 2k --min-edge 0.1 --no-card-values";
        let results = scratch.results(&format!("{line} --seed {seed}"));
        list(&results["variants"]).iter().flat_map(|it| list(&it["findings"])).any(|it| it["kind"] == "colour")
    };
    let flagged = (0..seeds).filter(has_false_finding).count();
    println!("a colour of one of six variants was flagged in {flagged} of {seeds} seeds");
    assert!(flagged <= seeds / 20);
}

fn training_noise_is_in_the_intervals_and_passes_for_no_edge(effort: Effort) {
    let scratch = Scratch::new();
    let (seeds, size) = effort.pick((3, "--games 10k --trainings 2"), (60, "--games 600k --set stones=4"));
    let run = |seed: usize| {
        scratch.results(&format!("balance --bot learned {size} --no-card-values --min-edge 0.1 --seed {seed}"))
    };
    let runs: Vec<Value> = (0..seeds).map(run).collect();
    let flagged =
        runs.iter().filter(|run| list(&run["findings"]).iter().any(|finding| finding["kind"] == "colour")).count();
    let turns: Vec<(f64, f64)> = runs.iter().map(|run| parts(&run["turns"])).collect();
    let truth = turns.iter().map(|(mean, _)| mean).sum::<f64>() / turns.len() as f64;
    let held = turns.iter().filter(|(mean, margin)| (mean - truth).abs() <= *margin).count();
    println!("a colour was flagged in {flagged} of {seeds} seeds; {held} intervals held the mean length");
    assert!(flagged <= seeds / 20 && seeds - held <= most_misses(seeds));
}

#[derive(Deserialize)]
struct Logged {
    roles: Vec<String>,
    hands: Vec<Vec<String>>,
    points: Vec<f64>,
}

/// Cards are dealt at random, so the mean points of those who happen to be dealt one measure its value, in any log.
fn card_values_agree_with_the_points_of_those_who_were_dealt_them(effort: Effort) {
    let scratch = Scratch::new();
    let games = effort.pick(8000, 400_000);
    let mut command =
        scratch.command(&format!("run greedy --players 4 --games {games} --seed 1 --format csv --log games.jsonl"));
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
                    let sums = deals.entry(name).or_insert_with(|| vec![(0.0, 0.0); games / 4]);
                    sums[number / 4] = (sums[number / 4].0 + points - 1.5, sums[number / 4].1 + 1.0);
                }
            }
        }
    }

    let results = scratch.results(&format!("balance --bot greedy --seed 2 {}", effort.pick("--games 40k", "")));
    assert_eq!(deals.len(), 19 + 6);
    for (name, sums) in deals {
        let copies: f64 = sums.iter().map(|(_, copies)| copies).sum();
        let direct = sums.iter().map(|(gain, _)| gain).sum::<f64>() / copies;
        let error = sums.iter().map(|(gain, count)| (gain - direct * count).powi(2)).sum::<f64>().sqrt() / copies;
        let (card, figure) = name.split_once(' ').unwrap();
        let cards = list(&results["cards"]).iter().chain(list(&results["colour_cards"]));
        let (value, margin) = parts(&cards.into_iter().find(|it| it["card"] == card).unwrap()[figure]);
        let errors = (value - direct) / error.hypot(margin / 1.96);
        println!("{name}: {value:+.4} by balance, {direct:+.4} ±{:.4} in a log ({errors:+.1} errors)", 1.96 * error);
        assert!(errors.abs() < 3.3, "{name}");
    }
}

fn balance_is_as_precise_as_the_guide_says_and_colours_agree(effort: Effort) {
    // A twenty-fifth of the games gives five times the margins.
    let (sizes, games, widening) = effort.pick((4..=4, "--games 80k", 5.0), (2..=5, "", 1.0));
    for players in sizes {
        let table = Scratch::new().results(&format!("balance --bot learned --seed 1 --players {players} {games}"));
        let widest =
            |key: &str, figure: &str| list(&table[key]).iter().map(|it| parts(&it[figure]).1).fold(0.0, f64::max);
        let seats = widest("seats", "win_rate");
        let cards = widest("cards", "value");
        println!("{} players: seats ±{:.3} points, cards ±{cards:.4}", table["players"], 100.0 * seats);
        assert!(seats <= 0.002 * widening && cards <= 0.01 * widening);
        for colours in (0..3).map(|family| list(&table["cards"])[..15].iter().skip(family).step_by(3)) {
            let values: Vec<(f64, f64)> = colours.map(|card| parts(&card["value"])).collect();
            assert!(values.iter().all(|a| values.iter().all(|b| (a.0 - b.0).abs() <= 1.2 * (a.1 + b.1))), "{values:?}");
        }
    }
}

fn search_recovers_the_length_of_hidden_decks(effort: Effort) {
    let scratch = Scratch::new();
    let vary = "--vary deck.colour+=3..7 --vary deck.colour++=0..3 --vary deck.colour-=0..3 --vary deck.rainbow-=0..4";
    for (number, (bot, hidden)) in [
        ("greedy", "--set deck.colour+=3 --set deck.colour-=3 --set deck.arrow+=6"),
        ("greedy", "--set deck.colour++=3 --set deck.rainbow-=0"),
        ("learned", "--set deck.colour+=6 --set deck.colour++=2 --set deck.rainbow-=1"),
    ]
    .into_iter()
    .take(effort.pick(1, 3))
    .enumerate()
    {
        let games = effort.pick("--games 20k", "");
        let length = |rules: &str| {
            parts(&scratch.results(&format!("balance --bot {bot} --games {} --seed 5 {rules}", effort.pick("20k", "200k")))["turns"]).0
        };
        let target = length(hidden);
        scratch.ok(&format!(
            "search --bot {bot} --seed 6 --goal turns={target} --goal first-seat-edge=min {vary} {games} --out {number}"
        ));
        let found = length(&format!("--rules {number}/best-1.toml"));
        println!("{bot}: asked for {target:.2} turns, and got {found:.2}");
        assert!((found - target).abs() <= 0.5);
    }
}

/// The goal lies a hair above the truth, where a verdict by the mean would confirm it half of the time.
fn search_seldom_confirms_a_goal_that_is_just_missed(effort: Effort) {
    let scratch = Scratch::new();
    let truth =
        scratch.results(&format!("run child greedy greedy greedy --seed 1 --games {}", effort.pick("200k", "4M")));
    let child = list(&truth["strategies"]).iter().find(|bot| bot["name"] == "child").unwrap();
    let goal = format!("--goal child-wins={}%..", 100.0 * child["win_rate"]["high"].as_f64().unwrap());
    let is_confirmed = |seed: &usize| {
        let line = format!("search --bot greedy --games 2k --no-card-values {goal} --vary stones=8 --seed {seed}");
        scratch.results(&line)["decks"][0]["meets_brief"] == true
    };
    let seeds = effort.pick(20, 400);
    let confirmed = (0..seeds).filter(is_confirmed).count();
    println!("a goal that is just missed was confirmed in {confirmed} of {seeds} seeds");
    assert!(confirmed <= most_misses(seeds));
}
