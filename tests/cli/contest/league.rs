//! A table that lasts.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::Value;

use super::entrant;
use crate::common::{Scratch, lines_of_json};

pub const LEAGUE: &str =
    "league class --with greedy --with random --players 3 --games 60 --set stones=4 --out table --no-sandbox";

pub fn class() -> Scratch {
    let scratch = Scratch::new();
    scratch.enter("class/good", "0");
    scratch.enter("class/poor", "0.9");
    scratch
}

pub fn call(scratch: &Scratch, flags: &str) -> (Value, u64) {
    let (mut results, _) = scratch.results_and_warnings(&format!("{LEAGUE} {flags}"));
    let new_games = results["run"].take()["new_games"].as_u64().unwrap();
    (results, new_games)
}

#[test]
fn every_kind_of_bad_entrant_gets_its_reason_and_the_rest_are_rated() {
    let scratch = class();
    for (name, arguments) in [("hangs", "0 hang"), ("crashes", "0 crash"), ("chatty", "0 chatty"), ("slow", "0 slow")] {
        scratch.enter(&format!("class/{name}"), arguments);
    }
    scratch.write("class/broken/bot.py", "import no_such_module");
    scratch.write("class/nested/mine/bot.py", "");
    let (results, _) = call(&scratch, "--move-time 1s --seed 1 --log games.jsonl");
    for (name, status, reason) in [
        ("hangs", "ejected", "no answer within 1s"),
        ("crashes", "ejected", "exited with status 1"),
        ("broken", "broken", "No module named 'no_such_module'"),
        ("nested", "broken", "seems to be in `mine`"),
    ] {
        let entrant = entrant(&results, name);
        assert!(entrant["status"] == status && entrant["rating"].is_null(), "{entrant}");
        assert!(entrant["reason"].as_str().unwrap().contains(reason), "{entrant}");
        assert_eq!(entrant["faults"], if status == "ejected" { 5 } else { 0 });
    }
    for name in ["good", "poor", "chatty", "slow", "greedy", "random"] {
        let entrant = entrant(&results, name);
        assert!(entrant["status"] == "rated" && entrant["faults"] == 0 && entrant["games"].as_u64() >= Some(30));
    }
    assert!(entrant(&results, "good")["rank"].as_u64() < entrant(&results, "poor")["rank"].as_u64());

    let games = &lines_of_json(&scratch.read("games.jsonl"))[1..];
    let is_void = |game: &&Value| game["bots"].as_array().unwrap().iter().any(|bot| bot == "hangs" || bot == "crashes");
    assert_eq!(results["games"], games.len());
    assert_eq!(results["games_set_aside"], games.iter().filter(is_void).count());
    let seats = games.iter().filter(|game| !is_void(game)).flat_map(|game| {
        (0..3).filter(|&seat| game["bots"][seat] == "good").map(|seat| game["points"][seat].as_f64().unwrap())
    });
    let mean = seats.clone().sum::<f64>() / seats.count() as f64;
    assert!((entrant(&results, "good")["points"]["mean"].as_f64().unwrap() - mean).abs() < 1e-9);

    assert!(scratch.read("table/stderr/chatty.txt").contains("Loading the model..."));
    assert!(scratch.read("table/stderr/chatty.txt").len() < 260_000);
    scratch.ok("verify table/lost-games.jsonl");
    assert_eq!(call(&scratch, "--move-time 1s"), (results, 0));
}

#[test]
fn a_call_plays_only_what_is_missing_and_no_draw_twice() {
    let scratch = class();
    let flags = "--seed 1 --log games.jsonl";
    let (first, games) = call(&scratch, flags);
    assert_eq!(first["games"], games);
    scratch.write("class/good/.git/HEAD", "no part of the bot");
    assert_eq!(call(&scratch, flags), (first.clone(), 0));

    let newest = |count: u64| lines_of_json(&scratch.read("games.jsonl")).into_iter().rev().take(count as usize);
    for (name, arguments) in [("late", "0.5"), ("poor", "0.1")] {
        scratch.enter(&format!("class/{name}"), arguments);
        let (_, games) = call(&scratch, flags);
        assert!((30..=66).contains(&games), "{games}");
        assert!(newest(games).all(|game| game["bots"].as_array().unwrap().contains(&name.into())));
    }
    let (before, _) = call(&scratch, flags);
    std::fs::remove_dir_all(scratch.path("class/late")).unwrap();
    let (after, games) = call(&scratch, flags);
    assert_eq!((games, after["entrants"].as_array().unwrap().len()), (0, 4));
    assert_eq!(entrant(&after, "good")["points"], entrant(&before, "good")["points"]);

    let draws: HashSet<String> =
        newest(after["games"].as_u64().unwrap()).map(|game| game["hands"].to_string()).collect();
    assert_eq!(after["games"], draws.len());
    scratch.ok("verify games.jsonl");
}

#[test]
fn each_call_draws_a_seed_that_repeats_it_on_any_threads() {
    let scratch = class();
    scratch.enter("class/flaky", "0 flaky");
    let (first, _) = call(&scratch, "--threads 1");
    assert_eq!(call(&scratch, &format!("--force --threads 3 --seed {}", first["seed"])).0, first);
    assert_ne!(call(&scratch, "--force").0["seed"], first["seed"]);
}

#[test]
fn a_killed_call_has_told_no_seed_and_is_finished_by_the_next() {
    let scratch = class();
    scratch.enter("class/slow", "0 ponder");
    let mut child = scratch.command(&format!("{LEAGUE} --seed 987654321 --log games.jsonl")).spawn().unwrap();
    let ledger = || std::fs::read_to_string(scratch.path("table/league.jsonl")).unwrap_or_default();
    while !ledger().contains("sitting") {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(!(ledger() + &scratch.read("games.jsonl")).contains("987654321"));

    scratch.write("table/league.jsonl", ledger() + r#"{"sitting":{"tab"#);
    std::fs::remove_dir_all(scratch.path("class/slow")).unwrap();
    let (results, games) = call(&scratch, "--log games.jsonl");
    assert!(results["games"].as_u64().unwrap() > games && results["calls"][0]["seed"].is_null());
    assert!(scratch.ok("verify games.jsonl").contains(&format!("{} games", results["games"])));
}

#[cfg(target_os = "linux")]
#[test]
fn only_so_many_processes_are_alive() {
    let scratch = Scratch::new();
    (0..12).for_each(|number| scratch.enter(&format!("class/{number}"), "0.5 counted"));
    std::fs::create_dir(scratch.path("alive")).unwrap();
    let line = "league class --games 4 --players 2 --processes 5 --set stones=2 --no-sandbox";
    let mut child = scratch.command(line).stdout(std::process::Stdio::null()).spawn().unwrap();
    let started = || std::fs::read_dir(scratch.path("alive")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut most = 0;
    while child.try_wait().unwrap().is_none() {
        // All on a list were alive at once if they still are after it was made.
        let pids: Vec<_> = started().collect();
        most = most.max(pids.iter().filter(|pid| std::path::Path::new("/proc").join(pid).exists()).count());
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success() && started().count() >= 12);
    assert!((2..=5).contains(&most), "{most}");
}

#[cfg(unix)]
#[test]
fn an_entrants_text_stays_text() {
    let scratch = class();
    scratch.enter("class/=cmd|<script>x", "0");
    scratch.enter("class/a\u{1b}[2Jb", "0");
    scratch.enter("class/crashes", "0 crash");
    let output = scratch.output(LEAGUE);
    assert!(output.status.success() && !output.stdout.contains(&0x1b) && !output.stderr.contains(&0x1b));
    assert!(String::from_utf8(output.stdout).unwrap().contains("Rename the folder"));
    let page = scratch.read("table/report.html");
    assert!(page.contains("&lt;b&gt;lost") && !page.contains("<script") && !page.contains("<b>lost"));
    let marks = scratch.read("table/entrants.csv");
    assert!(marks.contains("\n'=cmd|<script>x,rated") && !marks.contains('\u{1b}'));
}

#[test]
fn bad_input_is_refused_and_the_league_is_kept() {
    let scratch = class();
    call(&scratch, "");
    let ledger = scratch.read("table/league.jsonl");
    scratch.write("other/report.html", "mine");
    for (line, phrase) in [
        ("league nowhere", "cannot read the folder nowhere"),
        ("league other --with greedy", "needs two entrants"),
        ("league class --with good=greedy", "both named `good`"),
        ("league class --out table", "give --set stones=4 --players 3"),
        ("league class --out other", "--force"),
        ("league class --out class/good/table", "could read it"),
        ("league class --games 2M", "1M"),
        ("league class --log class/good/games.jsonl", "could read it"),
        ("league class --anchor goof", "`good`"),
        ("run greedy --out table", "holds a league"),
    ] {
        scratch.fails(&format!("{line} --no-sandbox"), 2, &[phrase]);
    }
    assert!(scratch.read("table/league.jsonl") == ledger && scratch.read("other/report.html") == "mine");
    scratch.write("table/league.jsonl", ledger.replacen("\"call\"", "\"cell\"", 1));
    scratch.fails(LEAGUE, 2, &["league.jsonl, line 8", "damaged"]);
    scratch.write("table/league.jsonl", ledger.replacen("\"format\":2", "\"format\":3", 1));
    scratch.fails(LEAGUE, 2, &["newer shell-sprint"]);
}
