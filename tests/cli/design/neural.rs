//! Studies with their default player.

use super::{findings, list, margin};
use crate::common::Scratch;

const SMALL: &str = "--seed 1 --games 3k --trainings 2 --no-card-values";

#[test]
fn neural_is_the_default_and_threads_change_nothing() {
    let scratch = Scratch::new();
    let line = format!("sweep --vary deck.rainbow-=3 {SMALL}");
    let results = scratch.results(&format!("{line} --threads 1"));
    assert_eq!(results, scratch.results(&format!("{line} --threads 3 --bot neural")));
    assert_eq!(
        (&results["bot"]["bot"], &results["trainings"], &results["weak"]),
        (&"neural".into(), &2.into(), &false.into())
    );
}

#[test]
fn equal_games_differ_in_nothing() {
    let results = Scratch::new().results(&format!("balance --players 2 --set points=[5,0] --against sprint {SMALL}"));
    let changes = list(&results["against"]["changes"]);
    assert!(changes.len() > 10 && !findings(&results).iter().any(|finding| finding.starts_with("change")));
    assert!(changes.iter().all(|change| change["difference"]["mean"].as_f64().unwrap().abs() < 1e-9), "{changes:?}");
}

#[test]
fn the_report_gives_the_range_of_a_figure_on_which_good_players_disagree() {
    let scratch = Scratch::new();
    let line = "balance --seed 1 --games 12k --no-card-values --out out";
    let results = scratch.results(line);
    let turns = &results["turns"];
    let [lowest, highest] = [0, 1].map(|end| turns["range_of_players"][end].as_f64().unwrap());
    assert!(highest - lowest > 1.0 && turns["low"].as_f64() < Some(lowest) && turns["high"].as_f64() > Some(highest));
    assert!(list(&results["colours"]).iter().all(|colour| colour["win_rate"].get("range_of_players").is_none()));
    let report = scratch.ok(&format!("{line} --resume"));
    assert!(report.split_once("Where good players disagree").unwrap().1.contains("turns"));
}

#[test]
fn one_file_of_weights_is_one_player() {
    let scratch = Scratch::new();
    scratch.ok("train --games 1 --seed 1 --out fixed.weights");
    let results = scratch.results("balance --bot neural:weights=fixed.weights --seed 1 --games 8k --no-card-values");
    assert!(margin(&results["turns"]) < 0.4 && !results.to_string().contains("range_of_players"));
}

#[test]
fn a_search_that_shares_networks_gives_the_same_on_any_threads_and_when_it_is_extended() {
    let scratch = Scratch::new();
    let line = "search --seed 1 --players 3 --trainings 2 --best 2 --no-card-values --goal turns=min \
                --vary deck.rainbow+=4,9,10,16";
    let found = scratch.results(&format!("{line} --games 1k --threads 1"));
    scratch.ok(&format!("{line} --games 10 --threads 3 --out out"));
    assert!(scratch.read("out/checkpoint.json").contains(", network "));
    assert_eq!(found, scratch.results(&format!("{line} --games 1k --threads 3 --out out --resume")));
}
