//! A league loses nothing, cuts back no file but its own, and finds any damage to its ledger.

use std::sync::{Arc, Mutex};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use shell_sprint::Monitor;
use shell_sprint::jobs::{Job, League, RunOptions};

use super::league::{LEAGUE, call, class};
use crate::common::Scratch;

const YARDSTICKS: &str =
    "league . --with greedy --with random --with child --players 2 --set stones=3 --out .t --log log";

fn damaged(ledger: &[u8], rng: &mut StdRng) -> Vec<u8> {
    let mut lines: Vec<&[u8]> = ledger.split_inclusive(|&byte| byte == b'\n').collect();
    let [line, other] = [(); 2].map(|()| rng.random_range(0..lines.len()));
    let (mut bytes, place) = (ledger.to_vec(), rng.random_range(0..ledger.len()));
    match rng.random_range(0..8) {
        0 => lines.insert(other, lines[line]),
        1 => drop(lines.remove(line)),
        2 => lines.swap(line, other),
        3 => lines.truncate(line),
        kind => {
            match kind {
                4 => bytes[place] ^= 1 << rng.random_range(0..8),
                5 => drop(bytes.remove(place)),
                6 => bytes.insert(place, b'1'),
                _ => bytes.truncate(place),
            }
            return bytes;
        }
    }
    lines.concat()
}

#[test]
fn no_damage_changes_the_table_in_silence() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("class")).unwrap();
    let mut league = League::new(scratch.path("class"));
    (league.with, league.players) = (["greedy", "random", "child"].map(String::from).into(), 2);
    let mut options = RunOptions::seeded(1);
    options.out = Some(scratch.path("table"));
    for games in [10, 20] {
        league.games = games;
        league.run(&options).unwrap();
    }
    let (whole, table) = (scratch.snapshot("table"), league.run(&options).unwrap().csv());
    let (mut rng, mut refusals, mut warnings) = (StdRng::seed_from_u64(1), 0, 0);
    for trial in 0..400 {
        whole.iter().for_each(|(name, bytes)| scratch.write(name, bytes));
        scratch.write("table/league.jsonl", damaged(&whole["table/league.jsonl"], &mut rng));
        let notices = Arc::new(Mutex::new(String::new()));
        let heard = notices.clone();
        match league.run_with(&options, Monitor::new().with_notices(move |it| heard.lock().unwrap().push_str(it))) {
            Err(_) => refusals += 1,
            Ok(_) if notices.lock().unwrap().contains("has lost its last lines") => warnings += 1,
            Ok(output) => assert_eq!(output.csv(), table, "trial {trial}"),
        }
    }
    assert!(refusals > 200 && warnings > 50, "{refusals} and {warnings}");
}

#[test]
fn the_advice_on_any_damaged_line_works_with_the_log_and_the_records() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{YARDSTICKS} --games 4"));
    let line = format!("{YARDSTICKS} --games 8 --records rows");
    scratch.ok(&line);
    let (whole, ledger) = (scratch.snapshot("."), scratch.read(".t/league.jsonl"));
    let lines: Vec<&str> = ledger.split_inclusive('\n').collect();
    for number in 2..=lines.len() {
        whole.iter().for_each(|(name, bytes)| scratch.write(name, bytes));
        scratch.write(".t/league.jsonl", ledger.replacen(lines[number - 1], &format!(" {}", lines[number - 1]), 1));
        let advice = String::from_utf8(scratch.output(&line).stderr).unwrap();
        assert!(advice.contains(&format!("line {number}: the league is damaged")), "{advice}");
        scratch.write(".t/league.jsonl", lines[..number - 1].concat());
        for file in ["log", "rows"].iter().filter(|file| advice.contains(&format!("{file} away"))) {
            std::fs::remove_file(scratch.path(file)).unwrap();
        }
        let games = scratch.results(&line)["games"].take();
        assert!(scratch.ok("verify log").contains(&format!(" {games} games")), "line {number}");
    }
}

#[test]
fn a_refused_call_changes_nothing_even_with_force() {
    let scratch = class();
    call(&scratch, "--log table/games.jsonl");
    let before = scratch.snapshot("table");
    for (line, phrase) in [
        (format!("{LEAGUE} --with x=exec:false --log table/games.jsonl"), "could not be started"),
        (format!("{LEAGUE} --with neural:weights=nowhere"), "nowhere"),
        (format!("{LEAGUE} --log table/league.jsonl"), "two outputs"),
        ("run greedy --out table".into(), "holds a league"),
        ("review table/games.jsonl --out table".into(), "holds a league"),
        ("run greedy --log table/league.jsonl".into(), "belongs to the league"),
        ("export table/games.jsonl --decisions table/entrants.csv".into(), "belongs to the league"),
    ] {
        scratch.fails(&format!("{line} --force"), 2, &[phrase]);
        assert!(scratch.snapshot("table") == before, "{line}");
    }
    call(&scratch, "--force");
    assert!(!scratch.path("table/games.jsonl").exists());
    assert!(scratch.read("table/earlier/1-games.jsonl").as_bytes() == before["table/games.jsonl"]);
}

#[test]
fn a_league_adds_to_no_file_that_another_command_has_written_since() {
    for other in
        ["run greedy random --set stones=3 --games 2", "league . --with child --with random --players 2 --set stones=3"]
    {
        for (flag, file) in [("--log", "log"), ("--records", "rows")] {
            let scratch = Scratch::new();
            scratch.ok(&format!("{YARDSTICKS} --records rows --games 8"));
            scratch.ok(&format!("{other} {flag} {file} --force"));
            let theirs = scratch.read(file);
            scratch.fails(&format!("{YARDSTICKS} --records rows --games 16"), 2, &["no longer as this league left it"]);
            assert!(scratch.read(file) == theirs);
        }
    }
}
