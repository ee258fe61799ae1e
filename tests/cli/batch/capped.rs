//! Under a cap on its memory, a run is played or refused. It never aborts.

use std::process::{Command, Output};

use crate::common::Scratch;

fn within_a_gigabyte(line: &str) -> Output {
    let script = format!("ulimit -v 1000000; exec \"$0\" {line} --threads 2 --seed 1");
    let (scratch, mut shell) = (Scratch::new(), Command::new("sh"));
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_shell-sprint")]).env("SHELL_SPRINT_CACHE", "off");
    shell.current_dir(scratch.path(".")).output().unwrap()
}

#[test]
fn trainings_that_cannot_fit_are_refused_before_any_game() {
    let output = within_a_gigabyte("balance --bot learned --set stones=24 --trainings 100");
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains("fewer --trainings"), "{message}");
}

#[test]
fn fifty_bots_share_one_table() {
    let bots: String = (0..50).map(|number| format!(" g{number}=greedy")).collect();
    let output = within_a_gigabyte(&format!("run {bots} --players 2 --games 2450 --set stones=24"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "writes 5 GB of log to /dev/null; run it with --release"]
fn the_longest_deal_is_logged_in_pieces() {
    // One turtle goes to and fro for ever.
    let others = ["colour+", "colour++", "colour-", "rainbow+", "rainbow-", "arrow+", "arrow++"];
    let deck = others.map(|card| format!("--set deck.{card}=0")).join(" ") + " --set deck.red+=30 --set deck.red-=30";
    let rules = format!("{deck} --set max_turns=10000 --set stones=24 --set hand=8 --players 5 --series 1000");
    let output = within_a_gigabyte(&format!("run random {rules} --games 10000 --log /dev/null --format json"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let results: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(results["mean_turns"].as_f64() > Some(9000.0), "{}", results["mean_turns"]);
}

#[test]
fn long_games_are_exported_and_an_endless_ledger_is_refused() {
    let scratch = Scratch::new();
    let others = ["colour+", "colour++", "colour-", "rainbow+", "rainbow-", "arrow+", "arrow++"];
    let deck = others.map(|card| format!("--set deck.{card}=0")).join(" ") + " --set deck.red+=30 --set deck.red-=30";
    scratch.ok(&format!("run random {deck} --set max_turns=2000 --games 2 --log log"));
    scratch.write("table/league.jsonl", "");
    std::fs::File::create(scratch.path("table/league.jsonl")).unwrap().set_len(3 << 30).unwrap();
    let capped = |line: &str| {
        let script = format!("ulimit -d 150000; exec \"$0\" {line} --threads 1");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_shell-sprint")]).current_dir(scratch.path(""));
        shell.output().unwrap().status.code()
    };
    // The text of these two games is 170 MB.
    assert_eq!(capped("export log --decisions /dev/null"), Some(0));
    assert_eq!(capped("league . --with greedy --with random --out table"), Some(2));
}
