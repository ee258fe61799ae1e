use serde_json::Value;

use super::{card, findings, list, margin, mean};
use crate::common::Scratch;

fn greedy(options: &str) -> Value {
    Scratch::new().results(&format!("balance --bot greedy --seed 1 {options}"))
}

fn text(results: &Value, place: usize) -> &str {
    results["findings"][place]["text"].as_str().unwrap()
}

#[test]
fn a_colour_with_extra_backward_cards_is_named_first() {
    let results = greedy("--games 8k --set deck.red-=6");
    assert_eq!(findings(&results)[0], "colour red");
    assert!(text(&results, 0).contains("disadvantage") && text(&results, 0).contains("6 red-"));
    assert!(mean(&results["findings"][0]["size"]) < -0.05);
    assert!(!findings(&results).iter().any(|finding| finding.starts_with("fair")));
    let weight = |finding: &Value| mean(&finding["size"]).abs() / finding["threshold"].as_f64().unwrap();
    let rank = |finding: &Value| (finding["kind"] == "ending", -weight(finding));
    assert!(list(&results["findings"]).is_sorted_by_key(rank));
}

#[test]
fn a_deck_that_stalls_is_named_with_the_cause() {
    let stuck = greedy("--games 500 --set deck.colour+=1 --set deck.colour-=8");
    assert_eq!(findings(&stuck)[..2], ["stall game", "passes game"]);
    assert!(text(&stuck, 0).contains("nobody with a legal move"));
    let cut_short = greedy("--games 500 --set max_turns=30");
    assert!(text(&cut_short, 0).contains("limit of 30 turns"));
}

#[test]
fn a_card_that_is_seldom_playable_is_named() {
    let results = greedy("--games 2k --set deck.arrow-=3");
    let cards: Vec<_> = findings(&results).into_iter().filter(|finding| finding.starts_with("card ")).collect();
    assert_eq!(cards, ["card arrow-"]);
}

#[test]
fn a_fair_deck_is_called_fair_only_when_the_games_show_it() {
    let results = greedy("--games 150k");
    assert_eq!(findings(&results), ["ending game", "fair game"]);
    assert!(text(&results, 1).starts_with("The deck is fair"));
    let family = card(&results, "colour+");
    assert!(mean(&family["own_colour"]) > 0.0 && mean(&family["another_colour"]) < 0.0);
    for colour in ["red", "green", "blue", "yellow", "purple"] {
        let value = &card(&results, &format!("{colour}+"))["value"];
        assert!((mean(value) - mean(&family["value"])).abs() < 1.5 * margin(value), "{colour}");
    }
    assert_eq!(findings(&greedy("--games 200")).last().unwrap(), "undecided game");
}

#[test]
fn an_edge_that_is_real_but_under_the_threshold_is_no_finding() {
    let found = |edge| findings(&greedy(&format!("--games 8k --set deck.red-=6 --min-edge {edge}")));
    assert!(found(5).contains(&"colour red".into()));
    assert!(!found(12).contains(&"colour red".into()));
}

#[test]
fn in_a_deck_of_one_card_that_card_is_worth_nothing() {
    let scratch = Scratch::new();
    scratch.write("one.csv", "card,count\nrainbow+,30\n");
    let results = scratch.results("balance --bot greedy --seed 1 --games 500 --deck one.csv");
    assert_eq!(mean(&card(&results, "rainbow+")["value"]), 0.0);
}

#[test]
fn the_deal_decides_all_of_a_race_that_nobody_can_steer() {
    let scratch = Scratch::new();
    scratch.write("red.csv", "card,count\nred+,30\n");
    let results = scratch.results("balance --bot random --seed 1 --games 2k --deck red.csv --rules classic");
    assert_eq!(mean(&results["deal_decides"]), 1.0);
    assert!(mean(&results["skill"][0]["gain"]).abs() < 1e-9);
    for finding in ["colour red", "luck game", "runaway game"] {
        assert!(findings(&results).contains(&finding.into()), "{finding}");
    }
}

#[test]
fn against_changes_only_the_first_rules_and_says_what_changed() {
    let scratch = Scratch::new();
    scratch.write("old.csv", "card,count\ncolour+,6\nrainbow+,4\n");
    let line = "balance --bot greedy --seed 1 --games 2k --rules classic --set stones=2 --against old.csv";
    let results = scratch.results(line);
    let other = &results["against"]["rules"];
    assert_eq!((&results["rules"]["stones"], &other["stones"]), (&2.into(), &8.into()));
    assert_eq!((&other["finishers"], &other["deck"]["red+"]), (&1.into(), &6.into()));
    let turns = list(&results["findings"]).iter().find(|finding| finding["measure"] == "turns").unwrap();
    assert_eq!(mean(&turns["size"]), mean(&results["turns"]) - mean(&results["against"]["turns"]));
    assert!(turns["text"].as_str().unwrap().starts_with("Games are shorter"));
    assert!(scratch.ok("balance --bot greedy --games 2k --against sprint").contains("no change was found"));
}

#[test]
fn another_bot_confirms_a_finding_or_contradicts_it() {
    let results = greedy("--games 8k --set deck.red-=6 --confirm random");
    assert_eq!(results["findings"][0]["confirmation"]["verdict"], "confirmed");
    // A fast turtle carries the others to the win, but only if their owners know to climb on.
    let fast = greedy("--games 4k --set deck.red-=0 --set deck.red++=4 --confirm random");
    assert_eq!(findings(&fast)[0], "colour red");
    assert_eq!(fast["findings"][0]["confirmation"]["verdict"], "contradicted");
}

#[test]
fn learned_is_trained_anew_and_threads_change_nothing() {
    let scratch = Scratch::new();
    let line = "balance --bot learned --seed 1 --games 20k --trainings 2 --set stones=3";
    let results = scratch.results(&format!("{line} --threads 1"));
    assert_eq!(results, scratch.results(&format!("{line} --threads 3")));
    assert_eq!(results["trainings"], 2);
    assert!(mean(&results["skill"][0]["gain"]) > mean(&results["skill"][1]["gain"]));
    assert!(mean(&results["skill"][1]["gain"]) > 0.0);
    assert!(scratch.ok(line).contains("learned is a weak player"));
}

#[test]
fn card_values_can_be_left_out_and_nothing_else_changes() {
    let whole = greedy("--games 1k");
    let less = greedy("--games 1k --no-card-values");
    assert_eq!(less["extra_games"], whole["extra_games"]);
    assert_eq!((&less["seats"], &less["skill"]), (&whole["seats"], &whole["skill"]));
    assert!(card(&less, "arrow+")["value"].is_null());
}

#[test]
fn a_mixed_table_takes_its_card_values_from_games_among_equals() {
    let mixed = |other: &str, flags: &str| greedy(&format!("--games 1k --table greedy --table {other} {flags}"));
    let (with, without) = (mixed("random", ""), mixed("random", "--no-card-values"));
    assert_eq!(with["extra_games"], without["extra_games"].as_u64().unwrap() + 1000);
    assert!(mean(&card(&with, "arrow+")["value"]) != 0.0);
    assert_eq!(card(&with, "arrow+")["value"], card(&mixed("child", ""), "arrow+")["value"]);
}

#[test]
fn engines_and_logging_change_nothing() {
    assert_eq!(greedy("--games 1k"), greedy("--games 1k --simd off --threads 3 --log games.jsonl"));
}

#[test]
fn all_sizes_are_each_size_in_turn() {
    let scratch = Scratch::new();
    let all = scratch.results("balance --bot greedy --seed 1 --games 300 --players all --out all");
    assert_eq!(list(&all["tables"]).iter().map(|table| &table["players"]).collect::<Vec<_>>(), [2, 3, 4, 5]);
    assert_eq!(all["tables"][1], greedy("--games 300 --players 3"));
    assert!(scratch.read("all/measures.csv").contains("\n5,seat_win_rate,4,"));
    assert!(scratch.read("all/cards-2.csv").contains("\ncolour+,25,"));
}

#[test]
fn the_smallest_runs_give_finite_figures_that_fit_the_terminal() {
    let scratch = Scratch::new();
    for options in
        ["--games 1", "--games 3 --players all --against classic", "--games 9 --set points=0 --set max_turns=1"]
    {
        let line = format!("balance --bot random --seed 1 {options}");
        let json = scratch.results(&line).to_string();
        let shown = scratch.ok(&line);
        assert!(["mean", "low", "high"].iter().all(|key| !json.contains(&format!("\"{key}\":null"))), "{options}");
        assert!(!shown.contains("NaN") && shown.lines().all(|line| line.chars().count() <= 80), "{shown}");
    }
}

#[test]
fn a_cheat_is_marked() {
    let shown = Scratch::new().ok("balance --bot fine=cheat:rollouts=1 --games 1 --trainings 2 --players 2");
    assert!(shown.contains("played by fine (cheat)") && shown.contains("fine is a cheat"));
}

#[test]
fn bad_input_is_refused_before_any_game() {
    let scratch = Scratch::new();
    scratch.write("small.csv", "card,count\nred+,12\n");
    scratch.fails("balance --bot gredy", 2, &["`greedy`"]);
    scratch.fails("balance --confirm mcc --out made", 2, &["`mc`"]);
    scratch.fails("balance --against clasic", 2, &["`classic`"]);
    scratch.fails("balance --against small.csv", 2, &["--against small.csv", "12 cards"]);
    scratch.fails("balance --deck small.csv --players all", 2, &["3 hands"]);
    scratch.fails("balance --players all --log games.jsonl", 2, &["one table size"]);
    scratch.fails("balance --trainings 1", 2, &["from 2"]);
    scratch.fails("balance --min-edge nan", 2, &["percentage points"]);
    assert!(!scratch.path("made").exists());
}
