//! What a second thread gains, and how much of each command only one thread can do.

use crate::timing::{self, Ratio};
use crate::{Filter, interfaces, release};

const COMMANDS: &[(&str, &str)] = &[
    ("run, random", "run random --players 5 --games 30M"),
    ("run, neural", "run neural --players 4 --games 150k"),
    ("balance", release::BALANCE),
    ("sweep, stones", release::SWEEP_OF_STONES),
    ("sweep, deck", release::SWEEP_OF_DECKS),
    ("search", release::SEARCH),
    ("train", "train --out out/trained.weights"),
    ("train, short", "train --games 200k --out out/trained.weights"),
];

pub fn print(is_wanted: Filter) {
    timing::print_heading(&["Command", "Two threads", "Range", "Pairs", "Serial"]);
    for (name, line) in COMMANDS.iter().filter(|row| is_wanted(row.0)) {
        let gain = Ratio::of(|| {
            let [one, two] = [1, 2].map(|it| timing::run(interfaces::command_line(&format!("{line} --threads {it}"))));
            // For as long as the work is serial, one of the two threads is idle.
            (one.seconds / two.seconds, (2.0 * two.seconds - two.cpu_seconds) / two.cpu_seconds)
        });
        println!("| {name} | {gain} | {:.1}% |", 100.0 * gain.found);
    }
}
