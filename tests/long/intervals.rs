//! About 95% of intervals hold the answer of a far longer run.

use serde_json::Value;

use crate::common::Scratch;

const SEEDS: u64 = 600;

#[test]
#[ignore = "long"]
fn intervals_hold_the_truth_as_often_as_they_claim() {
    let scratch = Scratch::new();
    for (bots, games, series) in [
        ("greedy random random", 900, false),
        ("greedy random --players 3", 900, false),
        ("greedy a=greedy random --players 2 --series 3", 3000, true),
    ] {
        let truth = scratch.results(&format!("run {bots} --games 20M --seed {SEEDS}"));
        let runs: Vec<Value> =
            (0..SEEDS).map(|seed| scratch.results(&format!("run {bots} --games {games} --seed {seed}"))).collect();
        let measures = if series {
            &["points", "win_rate", "series_points", "series_win_rate"][..]
        } else {
            &["points", "win_rate"]
        };
        for row in ["/strategies/0", "/strategies/1", "/seats/0", "/colours/2"] {
            for measure in measures {
                let at = |results: &Value, part: &str| {
                    results.pointer(&format!("{row}/{measure}/{part}")).unwrap().as_f64().unwrap()
                };
                let held =
                    runs.iter().filter(|run| (at(run, "low")..=at(run, "high")).contains(&at(&truth, "mean"))).count();
                println!("{bots}: {row}/{measure}: {held} of {SEEDS}");
                assert!(
                    (0.92..=0.98).contains(&(held as f64 / SEEDS as f64)),
                    "{bots}: {row}/{measure}: {held} of {SEEDS}"
                );
            }
        }
    }
}
