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

/// The figures are those of `train --from nothing --seed 102`, whose network shows its turtle sooner.
#[test]
fn the_secrets_and_the_ending_allow_for_another_style_of_play() {
    let results = Scratch::new().results("balance --seed 1 --games 60k --no-card-values");
    for (figure, theirs) in [
        ("/roles_read", 0.925),
        ("/roles_read_by_round/2", 0.785),
        ("/told_the_roles/gain", 0.067),
        ("/ending/first_arrival_wins", 0.248),
    ] {
        let end = |end: &str| results.pointer(figure).unwrap()[end].as_f64().unwrap();
        assert!((end("low")..end("high")).contains(&theirs), "{figure}: {} to {}", end("low"), end("high"));
    }
}

#[test]
fn only_a_bot_that_adapts_inherits_noise() {
    let scratch = Scratch::new();
    scratch.ok("train --games 1 --seed 1 --out fixed.weights");
    let turns =
        |bot| margin(&scratch.results(&format!("balance --bot {bot} --seed 1 --games 8k --no-card-values"))["turns"]);
    assert!(turns("neural:weights=fixed.weights") < 0.4 && turns("neural") > 1.2);
}
