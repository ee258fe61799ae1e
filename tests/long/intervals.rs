//! About 95% of intervals hold the answer of a far longer run.

use serde_json::Value;

use crate::common::Scratch;
use crate::effort::{Effort, checks};

checks!(intervals_hold_the_truth_as_often_as_they_claim);

fn intervals_hold_the_truth_as_often_as_they_claim(effort: Effort) {
    let scratch = Scratch::new();
    let (seeds, far_more) = effort.pick((60, "400k"), (600, "20M"));
    for (bots, games, series) in [
        ("greedy random random", 900, false),
        ("greedy random --players 3", 900, false),
        ("greedy a=greedy random --players 2 --series 3", 3000, true),
    ] {
        let truth = scratch.results(&format!("run {bots} --games {far_more} --seed {seeds}"));
        let runs: Vec<Value> =
            (0..seeds).map(|seed| scratch.results(&format!("run {bots} --games {games} --seed {seed}"))).collect();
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
                println!("{bots}: {row}/{measure}: {held} of {seeds}");
                let allowed = effort.pick(0.85..=1.0, 0.92..=0.98);
                assert!(
                    allowed.contains(&(held as f64 / f64::from(seeds))),
                    "{bots}: {row}/{measure}: {held} of {seeds}"
                );
            }
        }
    }
}
