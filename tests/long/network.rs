//! `neural` under other rules, and as the designer's player.

use serde_json::Value;

use crate::common::Scratch;
use crate::effort::{Effort, checks, most_misses};
use crate::strength::{among, points};

checks!(it_adapts_to_far_rules, networks_from_nothing_fall_within_the_intervals, only_real_changes_are_found);

fn it_adapts_to_far_rules(effort: Effort) {
    for rules in [
        "--set deck.red+=12 --set deck.red++=4 --set deck.blue-=6",
        "--set stones=3 --set hand=8",
        "--set stones=20",
        "--set stones=24 --set hand=2",
        "--set finishers=4",
        "--set finishers=1 --set stone_order=top",
        "--set finishers=3 --set stone_order=top --set cabbage_order=bottom --set hand=3",
        "--set stones=14 --set deck.colour+++=2 --set deck.rainbow--=4 --set arrow=trailing",
        "--set stone.8.steps=-3 --set stone.7.land=under --set stone.4.steps=3",
        "--set card.shake.target=leader --set card.shake.steps=0 --set card.shake.riders=shed --set deck.shake=6 \
         --set card.barge.target=arrow --set card.barge.steps=3 --set card.barge.land=push --set deck.barge=5",
        "--set card.dive.target=colour --set card.dive.steps=1 --set card.dive.land=under --set deck.dive=3 \
         --set stone.2.steps=2 --set stone.6.stop=true --set stone.8.steps=-1 --set stone.8.land=under",
    ]
    .into_iter()
    .take(effort.pick(1, usize::MAX))
    {
        let results = among("neural", "learned", 4, &format!("{rules} --games {}", effort.pick("4k", "60k")));
        assert!(points(&results, "mean") >= 1.62, "{rules}");
    }
}

/// Every estimate in some results, with where it stands.
fn estimates(results: &Value, path: String) -> Vec<(String, [f64; 3])> {
    match results {
        Value::Object(fields) if fields.contains_key("mean") => {
            vec![(path, ["mean", "low", "high"].map(|end| fields[end].as_f64().unwrap()))]
        }
        Value::Object(fields) => fields.iter().flat_map(|(key, it)| estimates(it, format!("{path}/{key}"))).collect(),
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(place, it)| estimates(it, format!("{path}/{place}"))).collect()
        }
        _ => Vec::new(),
    }
}

/// A network's own figure is a sample too, so an interval is widened by that one's before it is said to miss.
fn networks_from_nothing_fall_within_the_intervals(effort: Effort) {
    let scratch = Scratch::new();
    let figures = |flags: &str| {
        let mut results = scratch.results(&format!("balance {flags} {}", effort.pick("--games 1k --trainings 2", "")));
        results["findings"].take();
        estimates(&results, String::new())
    };
    let usual = figures("--seed 1");
    let mut misses = Vec::new();
    let networks = effort.pick(1, 5);
    for seed in 201..201 + networks {
        // The short form has no time to learn from nothing.
        scratch.ok(&format!("train {} --seed {seed} --out {seed}", effort.pick("--games 1k", "--from nothing")));
        let theirs = figures(&format!("--bot neural:weights={seed} --seed {seed}"));
        assert_eq!(usual.len(), theirs.len());
        for ((path, [mean, low, high]), (_, [their_mean, their_low, their_high])) in usual.iter().zip(theirs) {
            let reach = if their_mean > *mean {
                (high - mean).hypot(their_mean - their_low)
            } else {
                (mean - low).hypot(their_high - their_mean)
            };
            if (their_mean - mean).abs() > reach {
                misses.push(format!("{seed} {path}: {their_mean:.4}, not {low:.4} to {high:.4}"));
            }
        }
    }
    println!("{} of {} figures were missed: {misses:#?}", misses.len(), networks * usual.len());
    assert!(misses.len() <= most_misses(networks * usual.len()));
    assert!(misses.iter().filter(|miss| miss.contains("/turns")).count() <= 1);
}

fn only_real_changes_are_found(effort: Effort) {
    let changes = |flags: &str| {
        let games = effort.pick("--games 6k --trainings 2 --no-card-values", "--games 60k");
        let results = Scratch::new().results(&format!("balance --against sprint --seed 90210 {games} {flags}"));
        results["findings"].as_array().unwrap().iter().filter(|finding| finding["kind"] == "change").count()
    };
    let equal = ["--players 3 --set points=[2,1]", "--players 2 --set points=[1]", "--players 2 --set points=[5,0]"];
    for flags in equal.into_iter().take(effort.pick(1, 3)) {
        assert_eq!(changes(flags), 0, "{flags}");
    }
    assert!(effort == Effort::Short || changes("--rules classic") > 0);
}
