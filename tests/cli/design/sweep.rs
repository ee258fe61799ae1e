use serde_json::{Value, json};

use super::{list, mean};
use crate::common::Scratch;

const QUICK: &str = "--bot greedy --seed 1 --games 500";

fn column(results: &Value, key: &str) -> Vec<Value> {
    list(&results["variants"]).iter().map(|variant| variant[key].clone()).collect()
}

#[test]
fn a_row_is_what_balance_gives() {
    let scratch = Scratch::new();
    let sweep = scratch.results(&format!("sweep --vary deck.rainbow-=0,3..4 {QUICK}"));
    assert_eq!(column(&sweep, "set"), [0, 3, 4].map(|count| json!({ "deck.rainbow-": count })));
    assert!(mean(&sweep["variants"][0]["turns"]) < mean(&sweep["variants"][2]["turns"]));
    let balance = scratch.results(&format!("balance --set deck.rainbow-=3 {QUICK}"));
    for key in ["rules", "games", "seats", "colours", "turns", "lead_changes", "deal_decides", "skill", "cards"] {
        assert_eq!(sweep["variants"][1][key], balance[key], "{key}");
    }
    assert_eq!(sweep["variants"][1]["standards"]["tests"], 3 * balance["standards"]["tests"].as_u64().unwrap());
}

#[test]
fn a_grid_has_every_combination() {
    let scratch = Scratch::new();
    let line = format!("sweep --vary 'points=[3,2,1],[5,3]' --vary arrow=any,trailing {QUICK}");
    let sets = column(&scratch.results(&format!("{line} --out grid")), "set");
    assert_eq!(sets.len(), 4);
    assert_eq!(sets[2], json!({ "points": [5, 3], "arrow": "any" }));
    let table = scratch.ok(&format!("{line} --format csv"));
    assert!(table.starts_with("variant,points,arrow,games,") && table.lines().count() == 5);
    assert_eq!(table, scratch.read("grid/variants.csv"));
    assert!(scratch.ok(&line).lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn files_are_variants_and_settings_apply_to_each() {
    let scratch = Scratch::new();
    scratch.write("house.toml", "stones = 5\n");
    scratch.write("plain.csv", "card,count\ncolour+,6\n");
    let sweep = scratch.results(&format!("sweep sprint house.toml plain.csv --rules classic --set hand=3 {QUICK}"));
    assert_eq!(column(&sweep, "name"), ["sprint", "house.toml", "plain.csv"]);
    let keys = |rules: &Value| json!([rules["stones"], rules["finishers"], rules["hand"], rules["deck"]["red+"]]);
    let rules: Vec<Value> = column(&sweep, "rules").iter().map(keys).collect();
    assert_eq!(rules, [json!([8, 2, 3, 5]), json!([5, 2, 3, 5]), json!([8, 1, 3, 6])]);
}

#[test]
fn a_bad_variant_is_reported_before_any_game() {
    let scratch = Scratch::new();
    scratch.write("same.toml", "stones = 8\n");
    for (options, phrases) in [
        ("--vary stones=6,8,6", &["repeated", "stones=6"][..]),
        ("--vary deck.red+=1..2 --vary deck.colour+=3..4", &["repeated"]),
        ("sprint same.toml", &["repeated", "same.toml"]),
        ("--vary stones=20..25", &["`25`", "1 to 24"]),
        ("--vary deck.colour+=40,50", &["deck.colour+=50", "255"]),
        ("--vary hand=5,8 --set deck.colour+=0", &["hand=8", "32"]),
        ("--vary stone=1..2", &["`stones`"]),
        ("--vary stones=1 --vary stones=2", &["twice"]),
        ("--vary stones=1..9999999999999", &["at most 1000"]),
        ("--vary deck.red+=0..99 --vary deck.blue+=0..99", &["100 x 100", "at most 1000"]),
        ("missing.csv", &["missing.csv"]),
        ("", &["FILE|PRESET"]),
    ] {
        scratch.fails(&format!("sweep {options} --games 1000M --out made"), 2, phrases);
    }
    assert!(!scratch.path("made").exists());
}

#[test]
fn a_deck_under_any_name_keeps_the_rules() {
    let scratch = Scratch::new();
    scratch.write("a.tsv", "card\tcount\nrainbow+\t30\n");
    scratch.write("b.txt", "card,count\nrainbow+,31\n");
    let sweep = scratch.results(&format!("sweep a.tsv b.txt --rules classic {QUICK}"));
    for (variant, count) in [(0, 30), (1, 31)] {
        let rules = &sweep["variants"][variant]["rules"];
        assert_eq!((&rules["finishers"], &rules["deck"]["rainbow+"]), (&1.into(), &count.into()));
    }
}
