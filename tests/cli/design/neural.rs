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
fn only_a_bot_that_adapts_inherits_noise() {
    let scratch = Scratch::new();
    scratch.ok("train --games 1 --seed 1 --out fixed.weights");
    let turns =
        |bot| margin(&scratch.results(&format!("balance --bot {bot} --seed 1 --games 8k --no-card-values"))["turns"]);
    assert!(turns("neural:weights=fixed.weights") < 0.4 && turns("neural") > 1.2);
}
