//! One search for a whole brief.

use serde_json::Value;

use super::{list, mean};
use crate::common::Scratch;

const SEARCH: &str = "search --bot greedy --seed 1 --games 4k --no-card-values";
const DECKS: &str = "--vary deck.colour+=3..8 --vary deck.colour++=0..3 --vary deck.rainbow+=0..9";

fn cards(deck: &Value) -> u64 {
    deck["rules"]["deck"].as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum()
}

#[test]
fn the_best_deck_has_its_size_meets_the_goals_at_every_table_and_can_be_played() {
    let scratch = Scratch::new();
    let line = format!("{SEARCH} --cards 55 --players all --goal minutes=..12 --goal child-wins=max {DECKS} --best 2");
    let found = scratch.results(&format!("{line} --out found"));
    let best = &found["decks"][0];
    assert!(list(&found["decks"]).iter().all(|deck| cards(deck) == 55) && best["meets_brief"] == true, "{best}");
    assert_eq!((list(&found["tables"]).len(), list(&best["goals"]).len()), (4, 8));
    for (players, table) in (2..).zip(list(&found["tables"])) {
        let others = "greedy ".repeat(players - 1);
        let run = |bots: &str| {
            scratch.results(&format!("run {bots} {others} --games 40k --seed 2 --rules found/best-1.toml"))
        };
        assert!(run("greedy")["mean_turns"].as_f64().unwrap() * 20.0 / 60.0 < 12.0);
        let (child, goal) = (mean(&run("child")["strategies"][0]["win_rate"]), &table["decks"][0]["goals"][1]);
        assert!((mean(&goal["value"]) - child).abs() < 0.025 && goal["players"] == players, "{goal} for {child}");
    }
    let flags = best["command"].as_str().unwrap().strip_prefix("shell-sprint play").unwrap();
    assert_eq!(scratch.ok(&format!("rules {flags}")), scratch.ok("rules --rules found/best-1.toml"));
    assert_eq!(found, scratch.results(&format!("{line} --threads 1")));
}

#[test]
fn goals_that_cannot_be_had_together_are_named_beside_the_nearest_deck() {
    let scratch = Scratch::new();
    let line = format!(
        "{SEARCH} --vary stones=3,12 --goal turns=..30 --goal lead-changes=6.. --goal kingmaker=90%.. --goal stalls=..1%"
    );
    let found = scratch.results(&line);
    let goals: Vec<String> = list(&found["conflicts"]).iter().map(|conflict| conflict["goals"].to_string()).collect();
    assert_eq!(goals, [r#"["kingmaker=90%.."]"#, r#"["turns=..30","lead-changes=6.."]"#]);
    let shown = scratch.ok(&line).replace('\n', " ");
    for words in ["No deck meets the brief", "conflict: turns=..30 and lead-changes=6..", "The nearest deck has"] {
        assert!(shown.contains(words), "{shown}");
    }
}

#[test]
fn every_measure_of_a_report_can_be_a_goal() {
    let scratch = Scratch::new();
    let table = "--table child --table neural --trainings 2 --games 60 --seed 1";
    let measures = scratch.ok(&format!("balance {table} --format csv"));
    let mut goals = Vec::new();
    for row in measures.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()) {
        if goals.iter().all(|(name, _)| *name != row[1]) {
            goals.push((row[1], if row[2] == "game" { String::new() } else { format!(":{}", row[2]) }));
        }
    }
    let flags: String = goals.iter().map(|(name, subject)| format!(" --goal {name}{subject}=max")).collect();
    let found = scratch.results(&format!("search {table} --no-card-values --vary stones=8 {flags}"));
    let met = list(&found["decks"][0]["goals"]);
    assert!(
        goals.len() > 20 && met.len() == goals.len() && met.iter().all(|goal| goal["value"].is_object()),
        "{met:?}"
    );
}

#[test]
fn a_sweep_at_every_size_is_the_sweeps_of_each() {
    let scratch = Scratch::new();
    let line = "sweep --bot greedy --seed 1 --games 500 --vary stones=3,5";
    let all = scratch.results(&format!("{line} --players all --out out"));
    assert_eq!(all["tables"][1], scratch.results(&format!("{line} --players 3")));
    let rows = scratch.read("out/variants.csv");
    assert!(rows.starts_with("variant,players,stones,") && rows.lines().count() == 9, "{rows}");
}

#[test]
fn a_brief_that_cannot_be_searched_is_refused() {
    let scratch = Scratch::new();
    for (flags, cause) in [
        ("--cards 54 --goal turns=30", "from 42 to 67"),
        ("--cards 60..50 --goal turns=30", "50..60"),
        ("--goal wins:child=max", "needs a --table"),
        ("--table child --table greedy --goal wins:chld=max", "`child`"),
        ("--players all --goal seat-wins:2=max", "a table of 2"),
        ("--goal roles-worth=max", "pays no heed"),
        ("--goal card-value=max", "card-value:arrow++"),
    ] {
        scratch.fails(&format!("{SEARCH} --vary deck.colour+=3..8 {flags}"), 2, &[cause]);
    }
}
