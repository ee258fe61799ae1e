//! What a seed gives never changes by accident. If one of these tests fails, mend the code.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::common::{Scratch, lines_of_json, project_file};

/// A digest of every deal and move of a run.
fn digest(arguments: &str) -> String {
    let scratch = Scratch::new();
    scratch.ok(&format!("run {arguments} --seed 2026 --log log"));
    let mut digest = Sha256::new();
    for game in &lines_of_json(&scratch.read("log"))[1..] {
        ["bots", "roles", "hands", "moves", "points"].iter().for_each(|field| digest.update(game[field].to_string()));
    }
    format!("{:x}", digest.finalize())[..16].to_owned()
}

#[test]
fn a_seed_gives_the_same_games_for_ever() {
    let digests = [
        "random --players 2",
        "random greedy --players 3 --series 2",
        "greedy --players 4 --rules classic",
        "greedy random a=random b=greedy c=random d=random --players 5",
        "greedy random --set stones=20 --set hand=2 --set deck.colour+++=1 --set deck.arrow--=4 --set arrow=trailing",
    ]
    .map(|arguments| digest(&format!("{arguments} --games 300")));
    assert_eq!(
        digests,
        ["2867cbd87d9ae9db", "7cdf616b3455916d", "708c1eda1649d4e3", "4690f61e28207f02", "45d4671e6357dcf6"]
    );
}

/// These bots may grow stronger. Whoever changes one raises its version and its digests together.
#[test]
fn a_version_of_a_bot_always_plays_alike() {
    let kinds: Value = Scratch::new().ok("bots --format json").parse().unwrap();
    for (bot, version, arguments, expected) in [
        ("learned", "1", "learned greedy --players 4 --games 300", "6ce601805392c76b"),
        (
            "learned",
            "1",
            "learned learned:hide=on --players 2 --rules classic --set stones=5 --games 300",
            "e26934a552df8b56",
        ),
        ("mc", "1", "mc learned greedy random --games 24", "4e60b5d962f0f238"),
        (
            "mc",
            "1",
            "mc:rollouts=64,rounds=1,hide=on mc:infer=off --players 3 --set stones=5 --set hand=3 --games 24",
            "9b7350a13bc52a00",
        ),
        ("cheat", "1", "cheat:rollouts=64 greedy --set stones=4 --games 24", "eaea53866c6a6c1c"),
    ] {
        let kind = kinds["bots"].as_array().unwrap().iter().find(|kind| kind["name"] == bot).unwrap();
        assert_eq!((kind["version"].as_str().unwrap(), &*digest(arguments)), (version, expected), "{arguments}");
    }
}

/// Results may gain fields. Every field that they had keeps its value.
#[track_caller]
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (_, Value::Object(old)) => {
            old.iter().for_each(|(key, old)| assert_holds(&new[key], old, &format!("{path}.{key}")))
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            for (place, (new, old)) in new.iter().zip(old).enumerate() {
                assert_holds(new, old, &format!("{path}.{place}"));
            }
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn every_command_gives_its_pinned_json() {
    let scratch = Scratch::new();
    for shard in 0..2 {
        let outputs = format!("--out shard-{shard} --log shard-{shard}/games.jsonl");
        scratch.ok(&format!("run greedy random --games 40 --seed 2026 --shard {shard}/2 {outputs}"));
    }
    for name in
        ["run", "compare", "tune", "balance", "sweep", "search", "check-bot", "bots", "rules", "verify", "merge"]
    {
        let text = std::fs::read_to_string(project_file(&format!("tests/golden/{name}.json"))).unwrap();
        let golden: Value = text.parse().unwrap();
        let results = scratch.ok(&format!("{} --format json", golden["command"].as_str().unwrap()));
        assert_holds(&results.parse().unwrap(), &golden["results"], name);
    }
}
