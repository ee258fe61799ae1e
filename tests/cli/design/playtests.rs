//! `balance --from`: the measures of games that were played.

use serde_json::{Value, json};

use super::{card, list, margin, mean};
use crate::common::{Scratch, lines_of_json};

pub const BOTS: &str = "--bot greedy --games 2k --seed 9";
const WITHOUT_HANDS: [&str; 13] = [
    "games",
    "turns",
    "turns_p90",
    "lengths",
    "seats",
    "colours",
    "stall_rate",
    "passes",
    "reshuffles",
    "lead_changes",
    "half_time_leader_wins",
    "ender_places",
    "stones",
];

/// The games of a log as the rows of a move sheet, without its header.
pub fn rows_of(log: &str) -> Vec<[String; 4]> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let mut rows = Vec::new();
    for (number, game) in (1..).zip(&lines_of_json(log)[1..]) {
        let players = list(&game["roles"]).len();
        let row = |seat: usize, card, turtle| {
            [format!("{number}"), ["Ann", "Bo", "Cy", "Di", "Ed"][seat].into(), card, turtle]
        };
        rows.extend(list(&game["roles"]).iter().enumerate().map(|(seat, role)| row(seat, "role".into(), text(role))));
        for (turn, it) in list(&game["moves"]).iter().enumerate() {
            let card = if it["pass"] == true { "pass".into() } else { text(&it["card"]) };
            rows.push(row(turn % players, card, text(&it["turtle"])));
        }
    }
    rows
}

pub fn sheet(rows: &[[String; 4]]) -> String {
    rows.iter().fold("game,player,card,turtle\n".into(), |text, row| text + &row.join(",") + "\n")
}

fn found(results: &Value) -> Vec<&str> {
    list(&results["differences"])
        .iter()
        .filter(|it| it["found"] == true)
        .map(|it| it["measure"].as_str().unwrap())
        .collect()
}

#[test]
fn the_log_of_a_balance_gives_its_figures_and_a_sheet_those_without_hands() {
    let scratch = Scratch::new();
    scratch.write("new.toml", std::fs::read(crate::common::project_file("examples/whirlpool.toml")).unwrap());
    for rules in ["", "--rules new.toml --set hand=2", "--set deck.colour-=9 --set hand=2 --set max_turns=90"] {
        let own = scratch
            .results(&format!("balance --bot random --games 300 --players 3 --seed 1 --log a.jsonl --force {rules}"));
        let logged = scratch.results(&format!("balance --from a.jsonl {BOTS}"));
        for field in WITHOUT_HANDS.iter().chain(&["ending", "unplayable", "cards", "colour_cards", "minutes", "rules"])
        {
            assert_eq!(own[field], logged[field], "{field} with {rules}");
            assert!(!own[field].is_null(), "{field}");
        }
        scratch.write("a.csv", sheet(&rows_of(&scratch.read("a.jsonl"))));
        let noted = scratch.results(&format!("balance --from a.csv {BOTS} {rules}"));
        WITHOUT_HANDS.iter().for_each(|field| assert_eq!(own[field], noted[field], "{field} with {rules}"));
        assert_eq!(own["ending"]["first_arrival_wins"], noted["ending"]["first_arrival_wins"]);
        let (ours, theirs) = (card(&own, "rainbow+"), card(&noted, "rainbow+"));
        assert_eq!(ours["played"], theirs["played"]);
        let lacking = [&theirs["value"], &theirs["held"], &theirs["unplayable"], &noted["ending"]["kingmaker"]];
        assert!(lacking.iter().all(|it| it.is_null()) && noted["unplayable"].is_null(), "{lacking:?}");
        assert_eq!(noted["needs_hands"], json!(["unplayable", "ending.kingmaker", "card_value", "card_unplayable"]));
        assert_eq!(logged["bots_play"], noted["bots_play"]);
    }
}

#[test]
fn a_long_log_of_a_table_is_sampled_as_its_balance_was_and_the_bots_play_that_balance() {
    let scratch = Scratch::new();
    let flags = "--bot greedy --games 17k --seed 1 --set stones=2";
    let own = scratch.results(&format!("balance {flags} --players 2 --log a.jsonl"));
    let logged = scratch.results(&format!("balance --from a.jsonl {flags}"));
    assert!(own["watched_games"].as_u64() < own["games"].as_u64());
    for field in ["watched_games", "seats", "lead_changes", "cards"] {
        assert!(own[field] == logged[field] && own[field] == logged["bots_play"][field], "{field}");
    }
    assert_eq!(found(&logged), [""; 0]);
}

#[test]
fn other_play_is_told_from_chance_and_a_dozen_games_are_said_to_be_few() {
    let scratch = Scratch::new();
    scratch.ok("balance --bot random --games 400 --seed 1 --log many.jsonl");
    assert!(found(&scratch.results(&format!("balance --from many.jsonl {BOTS}"))).contains(&"turns"));
    scratch.ok("balance --bot greedy --games 12 --seed 1 --log few.jsonl");
    scratch.write("few.csv", sheet(&rows_of(&scratch.read("few.jsonl"))));
    let text = scratch.ok(&format!("balance --from few.csv {BOTS} --out out")).replace('\n', " ");
    for phrase in ["none of", "So few games show only large differences", "A move sheet has no hands"] {
        assert!(text.contains(phrase), "{phrase} in {text}");
    }
    assert!(
        scratch.read("out/measures.csv").contains("bots_play")
            && scratch.read_page("out/report.html").contains("people")
    );
    scratch.fails(&format!("balance --from few.csv {BOTS} --out out"), 2, &["exists already"]);
    scratch.fails("balance --bot greedy --games 1k --out out --force", 2, &["holds a playtest"]);
    scratch.fails(&format!("balance --from out/measures.csv {BOTS} --out out --force"), 2, &["out/measures.csv"]);
}

#[test]
fn games_that_repeat_a_deal_add_no_certainty() {
    let scratch = Scratch::new();
    scratch.ok("balance --bot greedy --games 480 --seed 1 --log once.jsonl");
    let log = scratch.read("once.jsonl");
    let repeated = log.lines().enumerate().flat_map(|(at, line)| vec![line; if at == 0 { 1 } else { 9 }]);
    scratch.write("often.jsonl", Vec::from_iter(repeated).join("\n"));
    let [once, often] = ["once", "often"].map(|name| scratch.results(&format!("balance --from {name}.jsonl {BOTS}")));
    let width = |results: &Value| list(&results["seats"]).iter().map(|seat| margin(&seat["win_rate"])).sum::<f64>();
    assert!(often["games"] == 4320 && width(&often) > 0.8 * width(&once), "{} {}", width(&often), width(&once));
}

#[test]
fn timed_moves_give_the_seconds_a_turn_and_a_break_is_left_out() {
    let scratch = Scratch::new();
    scratch.ok("balance --bot greedy --games 10 --players 2 --seed 1 --log a.jsonl");
    let mut lines = lines_of_json(&scratch.read("a.jsonl"));
    for game in &mut lines[1..] {
        let time = |turn: usize| turn.is_multiple_of(2).then_some(if turn == 0 { 3_600_000 } else { 7500 });
        game["move_ms"] = json!(Vec::from_iter((0..list(&game["moves"]).len()).map(time)));
        (game["people"], game["hinted"]) = (json!([0]), json!([2, 4]));
    }
    scratch.write("a.jsonl", String::from_iter(lines.iter().map(|line| format!("{line}\n"))));
    let results = scratch.results(&format!("balance --from a.jsonl {BOTS}"));
    let timing = &results["timing"];
    assert!(mean(&timing["seconds"]) == 7.5 && timing["breaks"] == 10 && timing["hinted"] == 20, "{timing}");
    for side in [&results, &results["bots_play"]] {
        assert_eq!(mean(&side["minutes"]), mean(&side["turns"]) * 0.125);
    }
    assert_eq!(
        scratch.results(&format!("balance --from a.jsonl {BOTS} --seconds-per-turn 20"))["seconds_per_turn"],
        20.0
    );
}

#[test]
fn several_files_and_sizes_are_taken_together_if_their_rules_agree() {
    let scratch = Scratch::new();
    scratch.ok("balance --bot greedy --games 5 --players 2 --set stones=5 --log two.jsonl");
    scratch.ok("balance --bot greedy --games 7 --players 3 --set stones=5 --log three.jsonl");
    scratch.write("three.csv", sheet(&rows_of(&scratch.read("three.jsonl"))));
    let results = scratch.results(&format!("balance --from three.csv --from two.jsonl --from three.jsonl {BOTS}"));
    let sizes = list(&results["tables"]).iter().map(|it| json!([it["players"], it["games"], it["games_with_hands"]]));
    assert_eq!(Vec::from_iter(sizes), [json!([2, 5, 5]), json!([3, 14, 7])]);
    scratch.write("empty.jsonl", r#"{"format": 1}"#);
    std::fs::hard_link(scratch.path("two.jsonl"), scratch.path("linked.jsonl")).unwrap();
    for (flags, phrase) in [
        ("--from two.jsonl --set stones=6", "stones=5"),
        ("--from two.jsonl --from empty.jsonl", "those of two.jsonl"),
        ("--from two.jsonl --from ./two.jsonl", "twice"),
        ("--from two.jsonl --from linked.jsonl", "twice"),
        ("--from empty.jsonl", "has no game"),
        ("--from missing.csv", "cannot read missing.csv"),
        ("--from two.jsonl --players 2", "takes no --players"),
        ("--from two.jsonl --log new.jsonl", "takes no --log"),
        ("--from three.jsonl --table child --table greedy", "--table seats 2"),
    ] {
        scratch.fails(&format!("balance {flags} {BOTS}"), 2, &[phrase]);
    }
}
