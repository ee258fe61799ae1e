//! Every command, through each interface, on a small input and on one that is ten times as large.

use std::process::Command;

use crate::timing::{self, Ratio};
use crate::{Filter, interfaces};

/// A name, a command in which `{}` stands for the size, and the smaller size.
const COMMANDS: &[(&str, &str, u64)] = &[
    ("run, tables", "run random greedy --players 4 --games {}", 1_000_000),
    ("run, neural", "run neural greedy --players 3 --games {}", 10_000),
    ("run, mc", "run mc neural --players 2 --games {}", 100),
    ("run, a model", "run onnx:tiny.onnx greedy --players 4 --games {}", 5000),
    ("run, outside", "run dir:class/bot0 greedy --players 4 --games {}", 200),
    ("run, logged", "run greedy --players 4 --games {} --out out/run --log out/games.jsonl", 20_000),
    ("compare", "compare neural neural:mistakes=0.0001 --margin 0.00001 --games {}", 10_000),
    ("tune", "tune neural --vary mistakes=0,0.0001,0.0002 --margin 0.00001 --games {}", 10_000),
    ("series", "series neural greedy greedy greedy --games {}", 20_000),
    ("league", "league class --with greedy --games {} --out out/league", 40),
    ("balance", "balance --rules classic --games {}", 10_000),
    ("balance, invented cards", "balance --rules six-cards.toml --bot greedy --games {}", 200_000),
    ("balance --from", "balance --from {}.jsonl --bot greedy", 10_000),
    ("sweep", "sweep --vary deck.arrow+=1,3 --players 3 --games {}", 5000),
    (
        "search",
        "search --goal turns=40 --vary deck.colour++=0..3 --vary deck.rainbow-=0..3 --bot greedy --games {}",
        100_000,
    ),
    ("train", "train --games {} --out out/trained.weights", 10_000),
    ("check-bot", "check-bot dir:class/bot0 --games {}", 20),
    ("merge", "merge {}.shard0 {}.shard1 --out out/merged --log out/games.jsonl", 20_000),
    ("verify", "verify {}.jsonl", 10_000),
    ("replay", "replay {}.jsonl --game LAST", 10_000),
    ("review", "review {}.jsonl", 3000),
    ("export", "export {}.jsonl --decisions out/decisions.jsonl", 1000),
    ("export, arrays", "export {}.jsonl --decisions out/decisions.npz", 1000),
];

pub fn print(is_wanted: Filter) {
    let columns = ["Command", "Size", "Cost", "Range", "Pairs", "Rust", "Python"];
    timing::print_heading(&[&columns[..], &["Ten times", "Rust", "Python", "MB", "MB at ten times"]].concat());
    for &(name, line, size) in COMMANDS.iter().filter(|row| is_wanted(row.0)) {
        let [small, large] = [size, 10 * size]
            .map(|size| line.replace("{}", &size.to_string()).replace("LAST", &(size - 1).to_string()));
        let cost = Ratio::of(|| {
            let baseline = timing::run(interfaces::baseline("4 20000 random"));
            let ours = timing::run(interfaces::command_line(&small));
            (baseline.games_a_second() * ours.seconds, ours)
        });
        let growth = Ratio::of(|| {
            let tenfold = timing::run(interfaces::command_line(&large));
            (tenfold.seconds / cost.found.seconds, tenfold)
        });
        let (once, tenfold) = (&cost.found, &growth.found);
        println!(
            "| {name} | {size} | {cost} | {} | {:.1} | {} | {:.0} | {:.0} |",
            by_the_others(&small, once.seconds),
            growth.median,
            by_the_others(&large, tenfold.seconds),
            once.megabytes,
            tenfold.megabytes
        );
    }
}

/// The times of Rust and of Python, as multiples of the command line's.
fn by_the_others(line: &str, seconds: f64) -> String {
    let multiple = |it: Option<Command>| it.map_or("".into(), |it| format!("{:.2}", timing::run(it).seconds / seconds));
    format!("{} | {}", multiple(interfaces::rust(line)), multiple(interfaces::python(line)))
}

/// The time and the peak memory of far longer runs.
pub fn print_memory(is_wanted: Filter) {
    timing::print_heading(&["Run", "Seconds", "MB"]);
    let runs = ["10M", "100M", "1000M", "10M --log /dev/null"];
    let runs = runs.map(|games| format!("run random --players 5 --threads 2 --games {games}"));
    let playtests = [1000, 1_000_000].map(|games| format!("balance --from {games}.jsonl --bot random"));
    for line in runs.iter().chain(&playtests).filter(|line| is_wanted(line)) {
        let timing = timing::run(interfaces::command_line(line));
        println!("| {line} | {:.1} | {:.0} |", timing.seconds, timing.megabytes);
    }
}
