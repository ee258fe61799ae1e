//! `train`, and the files that it writes.

use std::fs;

use super::points;
use crate::common::Scratch;

const TRAIN: &str = "train --players 2 --from nothing --seed 1";

impl Scratch {
    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }
}

#[test]
fn it_learns_and_every_machine_writes_the_same_bytes() {
    let scratch = Scratch::new();
    let results = scratch.results(&format!("{TRAIN} --games 12k --threads 3 --out a"));
    let curve = results["curve"].as_array().unwrap();
    assert_eq!(curve.len(), 11);
    assert!(curve[10]["points"]["low"].as_f64().unwrap() > curve[0]["points"]["high"].as_f64().unwrap() + 0.2);
    assert_eq!(results, scratch.results(&format!("{TRAIN} --games 12k --threads 1 --simd off --out b")));
    assert!(scratch.bytes("a") == scratch.bytes("b"));
    assert!(points(&scratch.results("run neural:weights=a greedy --games 2k --seed 2"), "low") > 2.5);
}

#[test]
fn it_hands_back_the_starting_network_unless_it_has_a_stronger_one() {
    let scratch = Scratch::new();
    let score = |bot: &str, rules: &str| {
        let line = format!("run {bot} greedy --games 400 --seed 1 {rules}");
        scratch.results(&line)["strategies"][0]["points"].take()
    };
    // So short a training only disturbs the shipped weights.
    let line = "train --players 2 --seed 1 --games 3k --out same";
    assert_eq!(scratch.results(line)["kept_after_games"], 0);
    assert_eq!(score("neural:weights=same", ""), score("neural", ""));
    assert!(scratch.ok(&format!("{line} --resume")).contains("No later network"));

    let rules = "--set stones=2 --set points=[0,1]";
    let results = scratch.results(&format!("train --players 2 --seed 1 --games 20k --out better {rules}"));
    assert!(results["kept_after_games"].is_null());
    assert!(score("neural:weights=better", rules)["low"].as_f64().unwrap() > 0.5);
}

#[cfg(unix)]
#[test]
fn an_interrupted_training_goes_on_to_the_same_bytes() {
    use rustix::process::{Pid, Signal, kill_process};

    let scratch = Scratch::new();
    // The rival plays its first legal move. Once, in the midst of the learning, it waits for the interrupt.
    scratch.write(
        "rival.py",
        r#"import json, os, sys, time
turns = 0
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"name": "first"}', flush=True)
    if message["type"] == "turn":
        turns += 1
        if turns == 1500 and os.path.exists("armed"):
            os.rename("armed", "waiting")
            time.sleep(3)
        print(json.dumps(message["legal"][0]), flush=True)
"#,
    );
    let line = "train --players 2 --set stones=2 --against 'exec:python3 rival.py' --seed 1 --games 4k";
    scratch.ok(&format!("{line} --out whole"));
    scratch.write("armed", "");
    let mut child =
        scratch.command(&format!("{line} --out parts")).stdout(std::process::Stdio::null()).spawn().unwrap();
    while !scratch.path("waiting").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let resumed: serde_json::Value = scratch.ok(&format!("{line} --out parts --resume --format json")).parse().unwrap();
    assert!((1..4000).contains(&resumed["run"]["resumed_games"].as_u64().unwrap()));
    assert!(scratch.bytes("whole") == scratch.bytes("parts"));
}

#[test]
fn nothing_is_overwritten_and_only_the_same_training_is_resumed() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{TRAIN} --games 300 --out w"));
    scratch.write("notes", "mine");
    let before = scratch.bytes("w");
    for (line, phrase) in [
        (format!("{TRAIN} --out w"), "--force"),
        (format!("{TRAIN} --out notes --resume"), "notes"),
        (format!("{TRAIN} --out notes --force"), "notes"),
        (format!("{TRAIN} --out w --resume --set hand=4"), "hand 5, not 4"),
        (format!("{TRAIN} --out w --resume --against greedy"), "--against"),
        (format!("{TRAIN} --out w --resume --games 100"), "--games 300"),
        ("train --players 2 --from w --out w --force".into(), "this command reads"),
        ("train --players 2 --against neural:weights=w --out w --force".into(), "this command reads"),
    ] {
        scratch.fails(&line, 2, &[phrase]);
    }
    assert!(scratch.bytes("w") == before && scratch.read("notes") == "mine");
    assert!(scratch.results(&format!("{TRAIN} --out w --resume --games 900"))["games"].as_u64().unwrap() >= 900);
}

#[test]
fn wrong_or_damaged_weights_are_refused() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{TRAIN} --games 1 --out w"));
    let whole = scratch.bytes("w");
    let mut edited = whole.clone();
    edited[5000] ^= 1;
    scratch.write("edited", edited);
    scratch.write("cut", &whole[..whole.len() / 2]);
    scratch.write("text", "stones = 4\n");
    scratch.write("later", "shell-sprint weights\n{\"format\":2,\"network\":1}\n");
    for (arguments, phrases) in [
        ("w --players 3", ["players 2, not 3", "train"]),
        ("w --rules classic", ["finishers 2, not 1", "train"]),
        ("w --set deck.red+=9", ["deck.red+ 5, not 9", "train"]),
        ("edited", ["edited", "damaged"]),
        ("cut", ["cut", "damaged"]),
        ("text", ["text", "not a file of weights"]),
        ("later", ["later", "newer shell-sprint"]),
        ("missing", ["missing", "cannot"]),
    ] {
        scratch.fails(&format!("run greedy neural:weights={arguments} --games 2"), 2, &phrases);
    }
    scratch.ok("run greedy neural:weights=w --games 2 --set points=[1]");
}

#[test]
fn saved_work_knows_which_weights_played() {
    let scratch = Scratch::new();
    let run = "run neural:weights=w greedy --seed 1 --out out --resume --games";
    scratch.ok(&format!("{TRAIN} --games 1 --out w"));
    let version = scratch.results(&format!("{run} 10"))["strategies"][0]["version"].take();
    scratch.ok(&format!("{TRAIN} --games 500 --out w --force"));
    scratch.fails(&format!("{run} 20"), 2, &[version.as_str().unwrap(), "the file that it reads has changed"]);
}
