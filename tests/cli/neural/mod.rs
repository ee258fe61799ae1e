//! `neural`: its cache, its training and its files.

mod cache;
mod train;

use serde_json::Value;
use shell_sprint_engine::Simd;

use crate::common::Scratch;

fn points(results: &Value, end: &str) -> f64 {
    results["strategies"][0]["points"][end].as_f64().unwrap()
}

#[test]
fn it_beats_learned_and_its_beliefs_are_measured() {
    let results = Scratch::new().results("run neural learned learned learned --games 4k --seed 1");
    assert!(points(&results, "low") > 1.75);
    assert!(results["strategies"][0]["inference"][3]["accuracy"]["mean"].as_f64().unwrap() > 0.9);
}

#[test]
fn the_instructions_and_threads_change_no_digit() {
    let scratch = Scratch::new();
    let line = "run neural mc:rollouts=16 greedy --games 90 --seed 1 --set deck.red++=7";
    assert_eq!(
        scratch.results(&format!("{line} --threads 3")),
        scratch.results(&format!("{line} --threads 1 --simd off"))
    );
}

#[test]
fn it_plays_and_believes_alike_in_either_engine() {
    let scratch = Scratch::new();
    scratch.write("six.toml", include_str!("../../../benches/speed/six-cards.toml"));
    for table in [
        "neural --players 5",
        "neural greedy child --series 2",
        "neural:hide=off,mistakes=0.1 random --set roles=open",
        "neural learned --players 4 --rules six.toml",
    ] {
        let line = format!("run {table} --games 240 --seed 1 --force");
        let reference = scratch.results(&format!("{line} --simd off --log reference"));
        for simd in Simd::available() {
            assert_eq!(reference, scratch.results(&format!("{line} --simd {simd} --log vector")), "{table}, {simd}");
            scratch.assert_same_file("vector", "reference");
        }
    }
    let line = "balance --seed 1 --players 3 --games 1200";
    assert_eq!(scratch.results(line), scratch.results(&format!("{line} --simd off")));
}

#[test]
fn a_shift_or_a_multiple_of_the_points_changes_no_move() {
    let scratch = Scratch::new();
    let moves = |points: &str| -> Vec<Value> {
        scratch.ok(&format!("run neural mc:rollouts=16,hide=on cheat:rollouts=8 --games 30 --seed 1 --log log --force --set points={points}"));
        crate::common::lines_of_json(&scratch.read("log"))[1..].iter().map(|game| game["moves"].clone()).collect()
    };
    let usual = moves("[3,2,1]");
    assert!(usual == moves("[2,1]") && usual == moves("[17,10,3,99]"));
}
