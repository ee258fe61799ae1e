//! Today's speed as a multiple of the last release's, which is built from the repository's history.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::inputs::{CLASS_SIZE, REPOSITORY, SCRATCH};
use crate::rows::{ROWS, Run};
use crate::timing::{self, Ratio};
use crate::{Filter, interfaces};

const RELEASE: &str = "743d1c0";

pub const BALANCE: &str = "balance --set deck.rainbow+=8 --set deck.colour++=2";
pub const SWEEP_OF_STONES: &str = "sweep --vary stones=7,9";
pub const SWEEP_OF_DECKS: &str = "sweep --vary deck.rainbow+=3,7 --vary deck.colour-=1,3";
/// The one that the release's guide works through.
pub const SEARCH: &str = "search --cards 55 --players all --seconds-per-turn 20 --goal minutes=..15 \
    --goal child-wins=max --vary deck.colour+=3..8 --vary deck.colour++=0..3 --vary deck.colour-=0..3 \
    --vary deck.rainbow+=0..9";

/// A name, a command and its target. Every other run of the benchmark that the release can do has a target of 1.
const TARGETS: &[(&str, &str, f64)] = &[
    ("balance", BALANCE, 3.0),
    ("sweep, stones", SWEEP_OF_STONES, 3.0),
    ("sweep, deck", SWEEP_OF_DECKS, 3.0),
    ("search", SEARCH, 4.0),
    ("neural", "run neural --players 4 --games 60k", 1.5),
    ("random", "run random --players 5 --games 20M", 1.3),
    ("greedy", "run greedy --players 5 --games 10M", 1.3),
    ("verify", "verify 50000.jsonl", 2.0),
    ("review", "review 10000.jsonl", 1.5),
    ("export", "export 5000.jsonl --decisions out/decisions.jsonl", 3.0),
    ("train", "train --games 50k --out out/trained.weights", 1.0),
];

pub fn print(is_wanted: Filter) {
    let release = build();
    let others = ROWS.iter().filter(|row| TARGETS.iter().all(|target| !row.0.starts_with(target.0)));
    let others = others.filter_map(|&(name, run, ..)| match run {
        Run::Product(line) if !line.contains("six-cards") => Some((name, line, 1.0)),
        _ => None,
    });
    timing::print_heading(&[
        "Work",
        "The release",
        "Today",
        "Times as fast",
        "Range",
        "Pairs",
        "By CPU time",
        "Target",
    ]);
    for (name, line, target) in TARGETS.iter().copied().chain(others).filter(|row| is_wanted(row.0)) {
        let ratio = Ratio::of(|| {
            let then = timing::run(interfaces::command_line_of(&release, line));
            let now = timing::run(interfaces::command_line(line));
            (then.seconds / now.seconds, [then, now])
        });
        // Even with one thread to play, another reads and writes the files.
        let [then, now] = &ratio.found;
        let by_cpu = then.cpu_seconds / now.cpu_seconds;
        println!("| {name} | {:.3} s | {:.3} s | {ratio} | {by_cpu:.2} | {target} |", then.seconds, now.seconds);
    }
    if is_wanted("league") {
        print_league();
    }
}

/// The CPU time of a game in a confined league, as a multiple of that of the same bots in `run`.
fn print_league() {
    let bots: Vec<String> = (0..CLASS_SIZE).map(|number| format!("dir:class/bot{number}")).collect();
    let run = format!("run {} --players 4 --games 15000", bots.join(" "));
    let microseconds = |line: &str| {
        let timing = timing::run(interfaces::command_line(line));
        1e6 * timing.cpu_seconds / (timing.games_a_second() * timing.seconds)
    };
    let ratio = Ratio::of(|| {
        let [in_run, in_league] = [&run, "league class --out out/league"].map(microseconds);
        (in_league / in_run, [in_run, in_league])
    });
    println!();
    timing::print_heading(&["A game in `run`", "In `league`", "Times the CPU", "Range", "Pairs", "Target"]);
    println!("| {:.0} µs | {:.0} µs | {ratio} | at most 1.5 |", ratio.found[0], ratio.found[1]);
}

fn build() -> PathBuf {
    let folder = Path::new(SCRATCH).join(RELEASE);
    let run = |command: &mut Command| assert!(command.status().is_ok_and(|it| it.success()), "{command:?} failed");
    if !folder.exists() {
        run(Command::new("git").args(["clone", "--quiet", "--no-checkout", REPOSITORY]).arg(&folder));
    }
    run(Command::new("git").args(["checkout", "--quiet", RELEASE]).current_dir(&folder));
    run(Command::new("cargo")
        .args(["build", "--quiet", "--release", "--locked", "--target-dir", "target"])
        .current_dir(&folder));
    folder.join("target/release/shell-sprint")
}
