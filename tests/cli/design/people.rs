//! Children at the table, minutes, the ending and the secrets.

use super::{findings, list, margin, mean};
use crate::common::Scratch;

const QUICK: &str = "--seed 1 --games 3k --no-card-values";

#[test]
fn the_first_screen_tells_of_the_default_decks_ending_and_not_of_a_plain_races() {
    let scratch = Scratch::new();
    let top = |flags: &str| {
        let text = scratch.ok(&format!("balance --bot greedy {QUICK} {flags}"));
        text.split("Rules:").next().unwrap().replace('\n', " ")
    };
    for shown in [top("--out out"), top("--players all")] {
        assert!(shown.contains("first turtle onto the cabbage wins only"), "{shown}");
    }
    assert!(scratch.read("out/report.html").contains("How games end"));
    assert!(!top("--rules classic --players 2").contains("cabbage"));
}

#[test]
fn games_that_drag_or_end_at_once_and_stuck_hands_are_findings() {
    let scratch = Scratch::new();
    let found = |flags: &str| findings(&scratch.results(&format!("balance --bot greedy {QUICK} {flags}")));
    let usual = found("");
    for (flags, finding) in [
        ("--seconds-per-turn 60", "drags game"),
        ("--set stones=1", "short game"),
        ("--set deck.colour-=20 --set max_turns=100", "hand game"),
    ] {
        assert!(found(flags).contains(&finding.into()) && !usual.contains(&finding.into()), "{finding}");
    }
}

#[test]
fn a_mixed_table_gives_the_same_digits_in_either_engine_and_in_shards() {
    let scratch = Scratch::new();
    let table = "--table child --table greedy:mistakes=0.3 --table greedy --seed 1 --games 20k --no-card-values";
    let whole = scratch.results(&format!("balance {table}"));
    let wins: Vec<f64> = list(&whole["table"]).iter().map(|player| mean(&player["win_rate"])).collect();
    assert!(
        wins[0] < wins[2] && wins[1] < wins[2] && whole["players"] == 3 && whole["bot"]["name"] == "greedy",
        "{wins:?}"
    );
    assert_eq!(whole, scratch.results(&format!("balance {table} --simd off --threads 1")));
    (0..2).for_each(|shard| drop(scratch.ok(&format!("balance {table} --shard {shard}/2 --out {shard}"))));
    assert_eq!(whole, scratch.results("merge 0 1"));
    assert_eq!(whole["table"], scratch.results(&format!("sweep {table} --vary stones=8"))["variants"][0]["table"]);
}

#[test]
fn a_table_that_cannot_be_seated_is_refused() {
    let scratch = Scratch::new();
    scratch.fails("balance --table child", 2, &["once for each seat"]);
    scratch.fails(&format!("sweep --vary hand=3 {}", "--table child ".repeat(6)), 2, &["6 times"]);
    scratch.fails("balance --table child --table greedy --players 4", 2, &["Leave out --players"]);
    scratch.fails("balance --table child --table gredy", 2, &["`greedy`"]);
    scratch.fails("balance --table a=child --table a=greedy", 2, &["label of its own"]);
    scratch.fails("balance --table child --table greedy --confirm mc", 2, &["--confirm"]);
    scratch.fails("balance --seconds-per-turn 0", 2, &["0.1 to 3600"]);
}

#[test]
fn knowing_the_roles_is_worth_what_a_told_player_gains_and_nothing_is_said_of_open_ones() {
    let scratch = Scratch::new();
    let line = "balance --seed 1 --players 3 --no-card-values";
    let secret = scratch.results(&format!("{line} --games 45k"));
    assert!(secret["told_the_roles"]["gain"]["low"].as_f64() > Some(0.0), "{}", secret["told_the_roles"]);
    let rounds = list(&secret["roles_read_by_round"]);
    assert!(mean(&rounds[0]) + margin(&rounds[0]) < mean(&rounds[5]));
    let open = scratch.results(&format!("{line} --trainings 2 --games 200 --set roles=open"));
    assert!(open["told_the_roles"].is_null() && open["roles_read"].is_null());
}

#[test]
fn children_and_mistakes_play_alike_in_either_engine() {
    let scratch = Scratch::new();
    let line = "run child greedy:mistakes=0.3 learned:mistakes=0.05 --set stones=4 --games 900 --seed 1";
    scratch.ok(&format!("{line} --log vector"));
    scratch.ok(&format!("{line} --log reference --simd off"));
    scratch.assert_same_file("vector", "reference");
    let points = |bot: &str| {
        mean(&scratch.results(&format!("run a={bot} random --games 20k --seed 1"))["strategies"][0]["points"])
    };
    let [none, some, all] = ["0", "0.5", "1"].map(|share| points(&format!("greedy:mistakes={share}")));
    assert!(none > some + 0.05 && some > all + 0.05 && (all - 2.5).abs() < 0.02, "{none} {some} {all}");
}
