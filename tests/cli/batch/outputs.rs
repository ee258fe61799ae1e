//! Nothing is replaced unasked, and a refusal leaves nothing behind.

use super::{BALANCE, COMPARE, RUN, SEARCH, SWEEP, TUNE};
use crate::common::Scratch;

/// It would take a day, so a refusal must come before the games.
const ENDLESS: &str = "run random greedy --games 1T";

#[test]
fn every_file_that_a_command_writes_is_protected_before_any_game() {
    let run = "run random greedy mc:rollouts=8,guide=table --set stones=3 --series 2";
    let sizes = "balance --bot greedy --players all";
    for command in [run, COMPARE, TUNE, BALANCE, sizes, SWEEP, SEARCH] {
        let scratch = Scratch::new();
        scratch.ok(&format!("{command} --games 200 --out all"));
        for name in scratch.listing("all").into_iter().filter(|name| !name.starts_with("checkpoint")) {
            scratch.write(&format!("{name}.d/{name}"), "mine");
            scratch.fails(&format!("{command} --out {name}.d --dry-run"), 2, &["exists already", "--force"]);
            assert_eq!(scratch.listing(&format!("{name}.d")), [name.as_str()]);
        }
    }
}

#[test]
fn other_files_may_share_the_folder() {
    let scratch = Scratch::new();
    scratch.write("out/deck.csv", "mine");
    scratch.ok(&format!("{RUN} --games 30 --out out"));
    scratch.ok(&format!("{RUN} --games 30 --out out --force"));
    assert_eq!(scratch.read("out/deck.csv"), "mine");
}

#[test]
fn a_refusal_leaves_no_file_or_folder() {
    let scratch = Scratch::new();
    scratch.fails(&format!("{ENDLESS} --out a/b --log log --records nowhere/rows"), 2, &["nowhere"]);
    scratch.fails(&format!("{ENDLESS} --out a --log same --records ./same"), 2, &["two outputs"]);
    for name in ["results.json", "checkpoint.json", "strategies.csv"] {
        scratch.fails(&format!("{ENDLESS} --out a --records a/{name}"), 2, &["two outputs"]);
    }
    scratch.fails(&format!("{ENDLESS} --resume"), 2, &["--out"]);
    assert_eq!(scratch.ok(&format!("{ENDLESS} --out a/b --log log --dry-run")), "");
    assert_eq!(scratch.listing("."), [""; 0]);
}

#[test]
fn force_replaces_the_whole_set() {
    let scratch = Scratch::new();
    scratch.ok("run random greedy other=greedy --games 300 --out out --log log");
    scratch.fails(&format!("{RUN} --games 30 --out out"), 2, &["--resume", "--force"]);
    scratch.fails(&format!("{RUN} --games 30 --log log"), 2, &["log exists already"]);
    scratch.ok(&format!("{RUN} --games 30 --out out --log log --force"));
    scratch.ok(&format!("{RUN} --games 30 --out new --log new.log"));
    assert_eq!(scratch.listing("out"), scratch.listing("new"));
    assert_eq!(scratch.saved_results("out"), scratch.saved_results("new"));
    scratch.assert_same_file("log", "new.log");
}

#[cfg(unix)]
#[test]
fn a_bot_that_fails_at_once_costs_no_file_and_leaves_none() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 30 --out old --log old.log"));
    let before = ["old.log", "old/checkpoint.json"].map(|name| scratch.read(name));
    scratch.fails("run greedy exec:false --out old --log old.log --force", 2, &["could not be started"]);
    assert_eq!(["old.log", "old/checkpoint.json"].map(|name| scratch.read(name)), before);

    scratch.write("bot.sh", "read -r line; echo '{\"name\": \"brief\"}'; read -r line");
    scratch.fails("run greedy 'exec:sh bot.sh' --out new --log new.log", 1, &["faulted"]);
    assert_eq!(scratch.listing("."), ["bot.sh", "old", "old.log"]);
}

#[test]
fn the_report_gives_a_command_that_repeats_the_run() {
    let scratch = Scratch::new();
    scratch.ok("run random greedy --games 30 --out=a --resume --force --threads 1 --log a.log");
    let seed = &scratch.json("a/results.json")["seed"];
    for index in 0..2 {
        scratch.ok(&format!("run random greedy --seed {seed} --shard {index}/2 --games 30 --out s{index}"));
    }
    scratch.ok("merge s0 s1 --out b");
    assert!(
        scratch
            .read_page("a/report.html")
            .contains(&format!("shell-sprint run random greedy --games 30 --seed {seed}<"))
    );
    scratch.assert_same_file("a/report.html", "b/report.html");
}

#[test]
fn threads_follow_the_cpus_that_slurm_gave() {
    let scratch = Scratch::new();
    let threads = |flags: &str, variable: &str| {
        let mut command = scratch.command(&format!("{RUN} --games 3 --format json {flags}"));
        let output = command.env_remove("SLURM_CPUS_PER_TASK").env(variable, "1").output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["run"]["threads"].take()
    };
    assert_eq!(threads("", "SLURM_CPUS_PER_TASK"), 1);
    assert_eq!(threads("", "SLURM_CPUS_ON_NODE"), 1);
    assert_eq!(threads("--threads 3", "SLURM_CPUS_PER_TASK"), 3);
}
