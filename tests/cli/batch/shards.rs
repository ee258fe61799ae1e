//! `--shard` and `merge`.

use super::{BALANCE, COMPARE, RUN, SWEEP};
use crate::common::Scratch;

impl Scratch {
    /// Plays the shards into `s0`, `s1` and so on. In `command`, `#` stands for the shard's number.
    fn play_shards(&self, command: &str, count: usize) {
        for index in 0..count {
            let command = command.replace('#', &index.to_string());
            self.ok(&format!("{command} --shard {index}/{count} --out s{index} --threads {}", index % 3 + 1));
        }
    }
}

const TRANSCRIBED: &str = "--log s#.log --records s#/rows --resume";
const MERGED: &str = "--out out --log log --records rows";

#[test]
fn shards_in_any_order_equal_the_whole_run() {
    let scratch = Scratch::new();
    let command = "run random greedy other=greedy --players 2 --series 2 --games 20001 --seed 3";
    scratch.play_shards(command, 3);
    let whole = scratch.results(command);
    for order in ["s0 s1 s2", "s0 s2 s1", "s1 s0 s2", "s1 s2 s0", "s2 s0 s1", "s2 s1 s0"] {
        assert_eq!(scratch.results(&format!("merge {order}")), whole);
    }
    let games = ["s0", "s1", "s2"].map(|shard| scratch.saved_results(shard)["games"].as_u64().unwrap());
    assert_eq!(whole["games"], games.iter().sum::<u64>());
    assert!(games.iter().all(|games| (6400..7000).contains(games)), "{games:?}");
    assert_eq!(scratch.json("s1/results.json")["run"]["shard"], "1/3");
}

#[test]
fn sweeps_and_balance_studies_merge() {
    for command in [SWEEP, "balance --bot greedy --players all --seed 7"] {
        let scratch = Scratch::new();
        let command = format!("{command} --games 1500");
        scratch.play_shards(&command, 2);
        assert_eq!(scratch.results("merge s1 s0"), scratch.results(&command));
    }
}

#[test]
fn the_merge_plays_what_depends_on_all_shards() {
    let scratch = Scratch::new();
    let command = format!("{BALANCE} --games 1500");
    scratch.play_shards(&format!("{command} {TRANSCRIBED}"), 3);
    scratch.ok(&format!("merge s1 s2 s0 {MERGED}"));
    scratch.assert_as_if_unbroken(&command);
    assert!(scratch.read("out/results.json").contains("\"verdict\""));
    assert!(!scratch.read("s0/checkpoint.json").contains("confirming"));
}

#[test]
fn logs_are_joined_and_shards_extend() {
    let scratch = Scratch::new();
    // At first one shard has no deal, and in the end each has blocks of both sizes.
    for games in [20, 3300] {
        scratch.play_shards(&format!("{RUN} --games {games} {TRANSCRIBED}"), 3);
        scratch.ok(&format!("merge s2 s0 s1 {MERGED} --resume"));
        scratch.assert_as_if_unbroken(&format!("{RUN} --games {games}"));
    }
    scratch.ok("verify s1.log");
    scratch.ok(&format!("{RUN} --games 3400 {MERGED} --resume"));
    assert_eq!(scratch.json("out/results.json")["run"]["resumed_games"], 3300);
    scratch.assert_as_if_unbroken(&format!("{RUN} --games 3400"));
}

#[test]
fn shards_may_be_moved_with_their_logs_or_without() {
    let scratch = Scratch::new();
    scratch.play_shards(&format!("{RUN} --games 60 {TRANSCRIBED}"), 2);
    std::fs::create_dir(scratch.path("moved")).unwrap();
    for name in ["s0", "s0.log", "s1"] {
        std::fs::rename(scratch.path(name), scratch.path("moved").join(name)).unwrap();
    }
    scratch.ok(&format!("merge moved/s0 moved/s1 {MERGED}"));
    scratch.assert_as_if_unbroken(&format!("{RUN} --games 60"));
}

#[test]
fn what_is_not_one_whole_run_is_refused() {
    let scratch = Scratch::new();
    scratch.play_shards(&format!("{RUN} --games 300 --log s#.log"), 2);
    let refused = |folders: &str, phrases: &[&str]| scratch.fails(&format!("merge {folders} --out out"), 2, phrases);
    refused("s0 s1 ./s0", &["shard 0/2 is given twice"]);
    refused("s1", &["shard 0 of 2 is missing"]);
    refused("s0 s9", &["s9 is not a folder"]);
    refused("s0 .", &["holds no checkpoint.json"]);
    refused("s0 s1 --seed 7", &["--seed"]);
    refused("s0 s1 --records rows", &["no file for --records"]);
    refused("s0 s1 --log s1.log --force", &["shard 1/2's own"]);
    scratch.fails("merge s0 s1 --out s0 --force", 2, &["shard 0/2's own"]);
    for (command, difference) in [
        ("run random greedy --players 3 --seed 8 --games 300 --shard 1/2".into(), "seed: 7 in s0, 8 in other"),
        (format!("{RUN} --games 600 --shard 1/2"), "games: 300 in s0, 600 in other"),
        (format!("{RUN} --games 300 --shard 1/2 --rules classic"), "rules.finishers"),
        (format!("{RUN} --games 300 --shard 3/10"), "number of shards: 2 in s0, 10 in other"),
    ] {
        scratch.ok(&format!("{command} --out other --force"));
        refused("s0 other", &["another run", difference]);
    }
    refused("other", &["shards 0, 1, 2, 4-9 of 10 are missing"]);

    scratch.write("s1.log", scratch.read("s1.log").replacen("red", "rod", 1));
    refused("s0 s1 --log log", &["s1.log has been changed"]);
    scratch.forge("s1", "\"finished\":true", "\"finished\":false");
    refused("s0 s1", &["shard 1 of 2 is not finished", "--resume"]);
    scratch.write("s1/checkpoint.json", scratch.read("s1/checkpoint.json").replace("\"stalled\":0", "\"stalled\":1"));
    refused("s0 s1", &["checkpoint.json is damaged", "--resume"]);
    assert!(!scratch.path("out").exists() && !scratch.path("log").exists());
}

#[test]
fn a_shard_needs_a_seed_and_a_place_in_the_run() {
    let scratch = Scratch::new();
    scratch.fails("run random --shard 0/2 --out s0", 2, &["--seed"]);
    scratch.fails(&format!("{COMPARE} --shard 0/2"), 2, &["cannot be split"]);
    scratch.fails(&format!("{RUN} --shard 2/2"), 2, &["0/2 to 1/2"]);
    for shard in ["0/0", "1", "a/b", "-1/2", "0/10001", "0/99999999999999999999"] {
        scratch.fails(&format!("{RUN} --shard={shard}"), 2, &["I/N"]);
    }
}

#[test]
fn an_older_bots_shards_merge_only_with_each_other() {
    let scratch = Scratch::new();
    scratch.play_shards(&format!("{RUN} --games 300"), 2);
    let mut expected = scratch.results("merge s0 s1");
    scratch.age_greedy("s0");
    scratch.fails("merge s0 s1", 2, &["version of bot `greedy`: 0 in s0"]);
    scratch.age_greedy("s1");
    expected["strategies"][1]["version"] = "0".into();
    assert_eq!(scratch.results("merge s0 s1"), expected);

    scratch.forge("s1", "\"name\":\"run\"", "\"name\":\"another stage\"");
    scratch.fails("merge s0 s1", 2, &["games left to play", "version of bot `greedy`"]);
}

#[cfg(unix)]
#[test]
fn a_merge_needs_no_program_of_an_outside_bot() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", super::FIRST_MOVE);
    let command = "run greedy 'exec:sh bot.sh' --set stones=2 --games 12 --seed 1";
    scratch.play_shards(command, 2);
    let whole = scratch.results(command);
    std::fs::remove_file(scratch.path("bot.sh")).unwrap();
    assert_eq!(scratch.results("merge s0 s1"), whole);

    scratch.forge("s1", "\"name\":\"run\"", "\"name\":\"another stage\"");
    scratch.fails("merge s0 s1", 2, &["games left to play", "bot.sh"]);
}
