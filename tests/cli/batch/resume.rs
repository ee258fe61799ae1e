//! What `--resume` goes on with, and what it refuses.

use super::{BALANCE, COMPARE, RUN, SEARCH, SWEEP, TUNE};
use crate::common::Scratch;

const FILES: &str = "--out out --log log --records rows";

impl Scratch {
    /// Checks `out`, `log` and `rows` against a run of this command that was never stopped.
    #[track_caller]
    pub(super) fn assert_as_if_unbroken(&self, command: &str) {
        let unbroken = self.results(&format!("{command} --log whole.log --records whole.rows --force"));
        assert_eq!(self.saved_results("out"), unbroken);
        self.assert_same_file("log", "whole.log");
        self.assert_same_file("rows", "whole.rows");
    }
}

#[test]
fn it_starts_then_repeats_then_extends() {
    let scratch = Scratch::new();
    let first = scratch.ok(&format!("run random greedy --games 100 {FILES} --resume"));
    let (results, seed) = (scratch.read("out/results.json"), scratch.json("out/results.json")["seed"].take());
    assert_eq!(scratch.json("out/results.json")["run"]["resumed_games"], 0);

    assert_eq!(scratch.ok(&format!("run random greedy --games 100 {FILES} --resume")), first);
    assert_eq!(scratch.ok("run random greedy --games 100 --out out --resume"), first);
    assert_eq!(scratch.read("out/results.json"), results);

    scratch.ok(&format!("run random greedy --games 301 {FILES} --resume --threads 3 --simd off"));
    assert_eq!(scratch.json("out/results.json")["run"]["resumed_games"], 100);
    scratch.assert_as_if_unbroken(&format!("run random greedy --games 301 --seed {seed}"));
}

#[test]
fn every_command_extends() {
    for command in [&format!("{COMPARE} --players all"), TUNE, SWEEP, SEARCH] {
        let scratch = Scratch::new();
        scratch.ok(&format!("{command} --games 300 --out out"));
        let command = format!("{command} --games 1300");
        assert_eq!(scratch.results(&format!("{command} --out out --resume")), scratch.results(&command));
        assert_ne!(scratch.json("out/results.json")["run"]["resumed_games"], 0, "{command}");
    }
    for command in [COMPARE, BALANCE] {
        let scratch = Scratch::new();
        for games in [100, 700] {
            scratch.ok(&format!("{command} --games {games} {FILES} --resume"));
        }
        assert_ne!(scratch.json("out/results.json")["run"]["resumed_games"], 0, "{command}");
        scratch.assert_as_if_unbroken(&format!("{command} --games 700"));
    }
}

#[test]
fn a_verdict_stands_when_the_cap_is_raised() {
    let scratch = Scratch::new();
    scratch.ok(&format!("compare greedy random --seed 7 --games 100k {FILES}"));
    scratch.ok(&format!("compare greedy random --seed 7 --games 200k {FILES} --resume"));
    let results = scratch.json("out/results.json");
    assert_eq!((&results["verdict"], &results["run"]["resumed_games"]), (&"better".into(), &results["games"]));
    scratch.assert_as_if_unbroken("compare greedy random --seed 7 --games 200k");
}

#[test]
fn results_that_were_removed_are_written_again() {
    let scratch = Scratch::new();
    let results = scratch.results(&format!("{RUN} --games 90 --out out"));
    std::fs::remove_file(scratch.path("out/results.json")).unwrap();
    scratch.ok(&format!("{RUN} --games 90 --out out --resume"));
    assert_eq!(scratch.saved_results("out"), results);
}

#[test]
fn another_run_is_refused_by_its_difference() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 90 --out out"));
    let saved = scratch.read("out/checkpoint.json");
    for (command, difference) in [
        ("run random greedy --players 3 --seed 8".into(), "seed: 7 then, 8 now"),
        ("run random greedy --players 4".into(), "players: 3 then, 4 now"),
        ("run random learned --players 3".into(), "bots: `random` `greedy` then, `random` `learned` now"),
        (SWEEP.into(), "the command: run then, sweep now"),
        (format!("{RUN} --set stones=9"), "rules.stones: 8 then, 9 now"),
        (format!("{RUN} --set deck.red++=3"), "rules.deck.red++: 1 then, 3 now"),
        (format!("{RUN} --series 2"), "series: none then, 2 now"),
        (format!("{RUN} --shard 1/2"), "--shard: 0/1 then, 1/2 now"),
        (format!("{RUN} --games 60"), "--games 90 or more"),
        (format!("{RUN} --log log"), "no file for --log"),
    ] {
        scratch.fails(&format!("{command} --out out --resume"), 2, &[difference]);
    }
    assert_eq!(scratch.read("out/checkpoint.json"), saved);
    assert_eq!(scratch.listing("."), ["out"]);
}

#[cfg(unix)]
#[test]
fn an_edited_script_is_another_bot() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", super::FIRST_MOVE);
    let command = |games| format!("run greedy 'mine=exec:sh bot.sh' --seed 1 --games {games}");
    scratch.ok(&format!("{} {FILES}", command(4)));
    scratch.ok(&format!("{} {FILES} --resume", command(8)));
    scratch.assert_as_if_unbroken(&command(8));
    scratch.write("bot.sh", format!("{}# better\n", super::FIRST_MOVE));
    for games in [8, 12] {
        scratch.fails(&format!("{} {FILES} --resume", command(games)), 2, &["bot `mine`", "edited"]);
    }
}

#[test]
fn an_older_bots_results_open_but_are_not_added_to() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 90 --out out"));
    scratch.age_greedy("out");
    assert_eq!(scratch.results(&format!("{RUN} --games 90 --out out --resume"))["strategies"][1]["version"], "0");
    let output = scratch.output(&format!("{RUN} --games 180 --out out --resume"));
    let [report, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.code() == Some(2) && error.contains("version of bot `greedy`: 0 then"), "{error}");
    assert!(report.contains("90 games"), "{report}");
}

#[test]
fn with_nothing_saved_no_file_is_emptied() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 300 --log log --records rows"));
    scratch.fails(&format!("{RUN} --games 30 {FILES} --resume"), 2, &["log exists already"]);
    scratch.ok(&format!("{RUN} --games 30 {FILES} --resume --force"));
    scratch.assert_as_if_unbroken(&format!("{RUN} --games 30"));

    scratch.write("notes", "mine");
    scratch.fails(&format!("{RUN} --out other --log notes --resume"), 2, &["notes exists already"]);
    scratch.fails(&format!("{RUN} --shard 1/2 --out other --log log --resume"), 2, &["log exists already"]);
    scratch.fails(&format!("{RUN} --out out --log notes --records rows --resume"), 2, &["notes lacks games"]);
    assert_eq!(scratch.read("notes"), "mine");
}

#[test]
fn a_log_cannot_be_dropped_by_mistake() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 30 --out out --log log"));
    scratch.fails(&format!("{RUN} --games 60 --out out --resume"), 2, &["started with --log"]);
    #[cfg(unix)]
    {
        let output = scratch.output(&format!("{RUN} --games 60 --out out --resume --log /dev/null"));
        assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("cannot be cut back"));
        scratch.fails(&format!("{RUN} --games 90 --out out --resume --log log"), 2, &["no file for --log"]);
    }
}

type Damage = fn(&str) -> String;

const DAMAGES: [(Damage, &str); 4] = [
    (|text| text[..text.len() / 2].into(), "is damaged: it is cut short"),
    (|_| String::new(), "is damaged: it is cut short"),
    (|text| text.replace("\"stalled\":0", "\"stalled\":1"), "is damaged: its checksum does not match"),
    (|text| "\0".repeat(text.len()), "is damaged"),
];

#[test]
fn a_damaged_checkpoint_is_named_and_the_one_before_goes_on() {
    for (damage, sign) in DAMAGES {
        let scratch = Scratch::new();
        scratch.ok(&format!("{RUN} --games 90 {FILES}"));
        scratch.write("out/checkpoint.json", damage(&scratch.read("out/checkpoint.json")));
        let output = scratch.output(&format!("{RUN} --games 180 {FILES} --resume"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && message.contains(&format!("checkpoint.json {sign}")), "{message}");
        assert_eq!(scratch.json("out/results.json")["run"]["resumed_games"], 90);
        scratch.assert_as_if_unbroken(&format!("{RUN} --games 180"));
    }
}

#[test]
fn with_no_good_checkpoint_nothing_is_touched() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 90 {FILES}"));
    let command = format!("{RUN} --games 180 {FILES} --resume");
    let log = scratch.read("log");
    let [latest, previous] = ["out/checkpoint.json", "out/checkpoint.previous.json"];
    let good = scratch.read(latest);
    scratch.write(latest, good.replacen("\"format\":1", "\"format\":2", 1));
    scratch.fails(&command, 2, &["format 2", "newer"]);
    for (damage, sign) in DAMAGES {
        [latest, previous].iter().for_each(|name| scratch.write(name, damage(&good)));
        scratch.fails(&command, 2, &[sign, "checkpoint.previous.json", "--force"]);
    }
    assert_eq!(scratch.read("log"), log);

    scratch.write(latest, &good);
    scratch.write("log", log.replacen("red", "rod", 1));
    scratch.fails(&command, 2, &["log has been changed"]);
    scratch.write("log", &log[..log.len() - 1]);
    scratch.fails(&command, 2, &["log lacks games"]);
    scratch.write("log", format!("{log}{{\"game\":90,\"de"));
    scratch.ok(&command);
    scratch.assert_as_if_unbroken(&format!("{RUN} --games 180"));
}

#[test]
fn a_checkpoint_with_an_unknown_rule_is_refused_by_name() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 30 --shard 0/1 --out out"));
    scratch.forge("out", r#""rules":{"#, r#""rules":{"wind":2,"#);
    scratch.fails(&format!("{RUN} --games 60 --out out --resume"), 2, &["wind"]);
    scratch.fails("merge out", 2, &["wind"]);
}
