//! The cache saves time, and does nothing else.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::common::Scratch;

fn start(scratch: &Scratch, cache: &str, flags: &str) -> Child {
    let mut command = scratch.command(&format!("run neural greedy --games 200 --seed 1 --format json {flags}"));
    command.env("SHELL_SPRINT_CACHE", cache).stdout(Stdio::piped()).spawn().unwrap()
}

fn strategies(child: Child) -> Value {
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["strategies"].take()
}

fn entries(scratch: &Scratch) -> Vec<PathBuf> {
    fs::read_dir(scratch.path("cache")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_shared_damaged_or_unwritable_cache_changes_no_digit() {
    let scratch = Scratch::new();
    let start = |cache| start(&scratch, cache, "--set deck.red+=12");
    let expected = strategies(start("off"));
    assert!(!scratch.path("off").exists());
    for child in [start("cache"), start("cache")] {
        assert_eq!(strategies(child), expected);
    }
    let [entry] = &entries(&scratch)[..] else { panic!("{:?}", entries(&scratch)) };
    let whole = fs::read(entry).unwrap();
    assert_eq!(strategies(start("cache")), expected);

    let mut damaged = whole.clone();
    damaged[1000..50_000].fill(7);
    fs::write(entry, damaged).unwrap();
    assert_eq!(strategies(start("cache")), expected);
    assert!(fs::read(entry).unwrap() == whole);

    scratch.write("file", "mine");
    assert_eq!(strategies(start("file/cache")), expected);
    assert_eq!(scratch.read("file"), "mine");
}

#[test]
fn the_presets_need_no_cache() {
    let scratch = Scratch::new();
    for flags in ["", "--rules classic --players 5", "--set points=[1]"] {
        strategies(start(&scratch, "cache", flags));
    }
    assert!(!scratch.path("cache").exists());
}
