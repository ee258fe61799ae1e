//! A league's table is of the bots and the limits of today, and its page says nothing else.

use rustix::process::Signal;
use serde_json::Value;

use super::entrant;
use super::league::{LEAGUE, call, class};
use crate::common::{Scratch, has_bubblewrap, lines_of_json};
use crate::running::{Running, wait_until};

fn mean(results: &Value, name: &str, figure: &str) -> f64 {
    entrant(results, name)[figure]["mean"].as_f64().unwrap()
}

#[test]
fn an_entrant_that_plays_otherwise_by_a_hidden_or_linked_file_begins_again() {
    let scratch = class();
    let policy = |share: f64| format!("import sys\nsys.argv[1:] = ['{share}']\nexec(open('entrant.py').read())");
    std::fs::create_dir(scratch.path("elsewhere")).unwrap();
    for (name, file) in [("hides", ".policy"), ("links", "lib/policy")] {
        scratch.enter(&format!("class/{name}"), "");
        std::fs::remove_file(scratch.path(&format!("class/{name}/bot.toml"))).unwrap();
        scratch.write(&format!("class/{name}/bot.py"), format!("exec(open('{file}').read())"));
    }
    std::os::unix::fs::symlink(scratch.path("elsewhere"), scratch.path("class/links/lib")).unwrap();
    let versions = |share: f64| {
        ["class/hides/.policy", "elsewhere/policy"].iter().for_each(|file| scratch.write(file, policy(share)));
        let (results, games) = call(&scratch, "--log log");
        (["hides", "links", "good"].map(|name| entrant(&results, name)["version"].clone()), games)
    };
    let (first, _) = versions(0.0);
    let (second, games) = versions(1.0);
    assert!(first[0] != second[0] && first[1] != second[1] && first[2] == second[2] && games > 0);
    assert_eq!(versions(1.0), (second.clone(), 0));
    assert_eq!(versions(0.0), (first, 0));
    let last = lines_of_json(&scratch.read("log")).pop().unwrap();
    assert!(last["versions"].as_array().unwrap().iter().any(|version| second[..2].contains(version)), "{last}");
}

#[test]
fn a_shorter_move_time_replays_whoever_needed_longer_and_time_outs_are_timed_and_logged() {
    let scratch = class();
    scratch.enter("class/dozy", "0 dozy");
    let line = LEAGUE.replace("--games 60", "--games 12 --seed 1 --log log");
    let (before, _) = scratch.results_and_warnings(&line);
    assert_eq!(entrant(&before, "dozy")["faults"], 0);
    let (after, notices) = scratch.results_and_warnings(&format!("{line} --move-time 500ms"));
    assert!(notices.contains("`dozy` played under other limits") && !notices.contains("`good`"), "{notices}");
    assert!(entrant(&after, "dozy")["faults"].as_u64() > Some(0) && after["games_set_aside"].as_u64() > Some(0));
    let times = after["run"]["move_times"].as_array().unwrap().iter().find(|it| it["name"] == "dozy").unwrap();
    assert!(times["longest"].as_f64() >= Some(0.5), "{times}");

    let games = lines_of_json(&scratch.read("log"));
    let game = games.iter().find(|game| game["faults"].is_array()).unwrap();
    let (fault, turn) = (&game["faults"][0], game["faults"][0]["turn"].as_u64().unwrap());
    assert!(game["forfeits"][0] == fault["seat"] && (turn - 1) % 3 == fault["seat"], "{game}");
    let drawn = scratch.ok(&format!("replay log --game {}", game["game"])).replace('\n', " ");
    let at_the_fault = drawn.split(&format!("Turn {turn}:")).nth(1).unwrap().split("Turn ").next().unwrap();
    assert!(at_the_fault.contains("has forfeited") && at_the_fault.contains("500ms"), "{drawn}");
    assert!(!drawn.split(&format!("Turn {turn}:")).next().unwrap().contains("forfeit"));
    assert!(scratch.read("table/report.html").contains("faults here"));
}

#[test]
fn games_without_the_sandbox_do_not_count_within_it_and_a_shared_folder_mends_an_ejection() {
    if !has_bubblewrap() {
        return;
    }
    let scratch = class();
    scratch.write("data/table.txt", "");
    scratch.enter("class/needy", &format!("0 needy {}", scratch.path("data").display()));
    let (trusted, _) = call(&scratch, "");
    let line = LEAGUE.replace("--no-sandbox", "");
    let confined = scratch.results(&line);
    assert!(entrant(&trusted, "needy")["status"] == "rated" && entrant(&confined, "needy")["status"] == "ejected");
    assert!(confined["games_set_aside"].as_u64() > Some(trusted["games"].as_u64().unwrap() * 9 / 10));
    let shared = scratch.results(&format!("{line} --sandbox-path data"));
    assert_eq!(entrant(&shared, "needy")["status"], "rated");
    assert!(!scratch.read("table/report.html").contains("eject"));
}

#[test]
fn an_ejection_ends_when_what_the_entrant_needed_is_back() {
    let scratch = class();
    scratch.enter("class/needy", &format!("0 needy {}", scratch.path("data").display()));
    assert_eq!(entrant(&call(&scratch, "").0, "needy")["status"], "ejected");
    assert_eq!(call(&scratch, "").1, 0);
    scratch.write("data/table.txt", "");
    assert_eq!(entrant(&call(&scratch, "").0, "needy")["status"], "rated");
}

#[test]
fn two_classes_that_are_put_together_meet() {
    for yardstick in ["", "--with greedy"] {
        let scratch = Scratch::new();
        for (class, name) in [("a", "a1"), ("a", "a2"), ("b", "b1"), ("b", "b2")] {
            [class, "both"].iter().for_each(|folder| scratch.enter(&format!("{folder}/{name}"), "0.5"));
        }
        let flags = format!("--players 2 --games 60 --set stones=3 --out table --no-sandbox {yardstick}");
        let [_, _, both, again] = ["a", "b", "both", "both"].map(|it| scratch.results(&format!("league {it} {flags}")));
        let pairs = both["head_to_head"].as_array().unwrap();
        assert!(pairs.iter().any(|pair| pair["strategy"] == "a1" && pair["rival"] == "b2"));
        assert!(entrant(&both, "a1")["rating"]["high"].as_f64().unwrap() - mean(&both, "a1", "rating") < 150.0);
        assert_eq!(both, again);
    }
}

#[test]
fn many_newcomers_meet_the_entrants_that_were_there() {
    let scratch = Scratch::new();
    let with = |numbers: std::ops::Range<u32>| numbers.map(|it| format!(" --with r{it}=random")).collect::<String>();
    scratch.ok(&format!("league . --games 40 --out .table{}", with(0..4)));
    let results = scratch.results(&format!("league . --games 40 --out .table{}", with(0..20)));
    assert!(entrant(&results, "r0")["games"].as_u64() > Some(50), "{}", entrant(&results, "r0"));
}

#[test]
fn an_anchor_is_rated_0_and_keeps_the_others_in_place() {
    let scratch = class();
    let (all, _) = call(&scratch, "--anchor greedy");
    let (centred, _) = call(&scratch, "");
    assert_eq!(entrant(&all, "greedy")["rating"], serde_json::json!({ "mean": 0.0, "low": 0.0, "high": 0.0 }));
    let lead = mean(&centred, "good", "rating") - mean(&centred, "greedy", "rating");
    std::fs::remove_dir_all(scratch.path("class/poor")).unwrap();
    for results in [all, call(&scratch, "--anchor greedy").0] {
        assert!((mean(&results, "good", "rating") - lead).abs() < 1e-6);
    }
    scratch.write("class/late/notes.txt", "");
    scratch.fails(&format!("{LEAGUE} --anchor late"), 2, &["--anchor", "broken"]);
}

#[test]
fn series_won_equal_a_recount_of_the_log() {
    let scratch = class();
    scratch.enter("class/good", "0 record");
    scratch.enter("class/crashes", "0 crash");
    let (results, _) = call(&scratch, "--series 4 --log log --seed 1");
    assert_eq!(entrant(&results, "crashes")["faults"], 5);
    let mut games = lines_of_json(&scratch.read("log")).split_off(1);
    games.retain(|game| !game["bots"].as_array().unwrap().contains(&"crashes".into()));
    let (mut won, mut played) = (0.0, 0.0);
    for series in games.chunk_by(|game, next| game["series"] == next["series"]) {
        assert!(series.len() == 4 && series.windows(2).all(|pair| pair[0]["entrants"][1] == pair[1]["entrants"][0]));
        let total = |seat: usize| {
            (0..4).map(|game| series[game]["points"][(seat + 6 - game) % 3].as_f64().unwrap()).sum::<f64>()
        };
        let best: Vec<usize> = (0..3).filter(|&seat| (0..3).all(|other| total(other) <= total(seat))).collect();
        for seat in (0..3).filter(|&seat| series[0]["bots"][seat] == "good") {
            (won, played) = (won + f64::from(best.contains(&seat)) / best.len() as f64, played + 1.0);
        }
    }
    assert!((mean(&results, "good", "series_win_rate") - won / played).abs() < 1e-9);
    assert!(scratch.read("table/stderr/good.txt").contains(r#""series":{"game":3,"of":4"#));
    assert!(scratch.read("table/entrants.csv").contains("series_win_rate_low"));
    scratch.fails(LEAGUE, 2, &["--series 4"]);
}

#[test]
fn a_page_is_dated_and_true_after_an_interrupt_and_for_one_entrant_alone() {
    let scratch = class();
    call(&scratch, "");
    let games = || scratch.read("table/league.jsonl").matches("sitting").count();
    let before = games();
    let running = Running::start(&scratch, &LEAGUE.replace("--games 60", "--games 1M --force"));
    wait_until(|| games() > before);
    assert_eq!(running.stop(Signal::INT).status.code(), Some(130));
    let (page, results) =
        (scratch.read("table/report.html"), scratch.read("table/results.json").parse::<Value>().unwrap());
    assert!(page.contains("PARTIAL") && page.contains("The table as of 20") && results["games"] == 3 * games());

    std::fs::remove_dir_all(scratch.path("class/poor")).unwrap();
    scratch.write("class/late/notes.txt", "");
    let alone = scratch.ok("league class --no-sandbox --out alone");
    assert!(
        alone.contains("Nobody is rated") && scratch.read("alone/entrants.csv").contains("good,waiting"),
        "{alone}"
    );
    assert!(alone.lines().any(|row| row.split_whitespace().eq(["late", "broken"])), "{alone}");
}
