//! A verdict's words come from its interval, and from what chance would give.

use serde_json::Value;

use super::{findings, list, mean};
use crate::common::{Scratch, python};
use crate::modesty::{assert_says, said};

const QUICK: &str = "--bot greedy --seed 1 --no-card-values";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_series_is_won_by_one_player_and_not_by_all_of_a_bots_seats() {
    for (table, seats) in [("greedy:mistakes=0.2 greedy --players 5", 4.0), ("greedy greedy random", 2.0)] {
        let line = format!("series {table} --games 20k --longest 10 --seed 1");
        let found = &Scratch::new().results(&line)["points_tables"][0];
        assert!(found["better"] == "greedy" && found["games_needed"].is_null(), "{found}");
        let rates = list(&found["lengths"]).iter().map(|length| mean(&length["win_rate"]));
        assert!(rates.clone().all(|rate| 1.0 / (seats + 1.0) < rate && rate <= 1.0 / seats), "{rates:?}");
        assert_says(&line, &["no series is long enough", "one greedy player wins", "chance gives"], &["series needs"]);
    }
}

#[test]
fn a_series_is_said_to_be_long_enough_only_where_its_interval_shows_it() {
    assert_says("series a=greedy b=greedy --target 45% --games 5k --seed 1", &["no bot was shown"], &["needs"]);
    let close = "series greedy random --target 78% --longest 1 --games 300 --seed 1";
    assert_says(close, &["no length was shown to be enough"], &["needs", "too short"]);
    assert_says("series greedy random --target 99.99% --longest 3 --games 3k --seed 1", &["short for 99.99%"], &[]);
}

#[test]
fn each_row_of_a_series_begins_with_its_length() {
    let text = said("series greedy random --points 3,2 --points 1 --games 3k --longest 5 --seed 1");
    assert_eq!(text.matches("by the games in a series games better player wins").count(), 2, "{text}");
}

#[test]
fn a_search_confirms_only_what_the_interval_clears() {
    let scratch = Scratch::new();
    let line = |goal: &str| format!("search {QUICK} --games 4k --goal child-wins={goal} --vary stones=8");
    let figure = scratch.results(&line("max"))["decks"][0]["goals"][0]["value"].take();
    let [low, middle, high] = ["low", "mean", "high"].map(|end| 100.0 * number(&figure[end]));
    for (least, verdict, met, words) in [
        (low - 0.01, "confirmed", Value::from(true), "Fresh games confirm"),
        (middle - 0.01, "undecided", Value::Null, "may or may not meet"),
        (high - 0.01, "undecided", Value::Null, "may or may not meet"),
        (high + 0.01, "contradicted", Value::from(false), "It misses the goal"),
    ] {
        let line = line(&format!("{least}%.."));
        let best = &scratch.results(&line)["decks"][0];
        assert!(best["verdict"] == verdict && best["goals"][0]["met"] == met, "{least}: {}", best["goals"]);
        assert_eq!(best["meets_brief"], verdict == "confirmed");
        let text = said(&line);
        assert!(text.contains(words) && text.contains("confirm") == (verdict == "confirmed"), "{text}");
        assert_eq!(text.contains("No deck meets"), verdict == "contradicted", "{text}");
    }
}

#[test]
fn the_same_game_for_higher_stakes_ties_in_a_search() {
    let line = format!("search {QUICK} --games 4k --goal skill=max --vary 'points=[9,6,3],[3,2,1],[6,4,2]'");
    let found = Scratch::new().results(&line);
    let skills: Vec<f64> = list(&found["decks"]).iter().map(|deck| mean(&deck["goals"][0]["value"])).collect();
    assert!(skills.iter().all(|skill| (skill - skills[0]).abs() < 1e-9), "{skills:?}");
    assert!(found["decks"][0]["name"] == "points=[3,2,1]" && list(&found["ties"]).len() == 2, "{}", found["ties"]);
    assert_says(&line, &["It ties with best-2 and best-3"], &["The best deck found"]);
    assert_says(&format!("{line} --best 1"), &["It ties with 2 other finalists"], &[]);
    assert_says(
        &format!("search {QUICK} --games 1k --goal turns=max --vary stones=4,8"),
        &["The best deck found"],
        &["ties"],
    );
}

/// This holds for any measure, so one that is added later is checked too.
#[test]
fn a_rate_is_a_finding_only_if_it_is_surely_further_from_chance_than_its_threshold() {
    let scratch = Scratch::new();
    scratch.write("red.csv", "card,count\nred+,30\ncolour+,1\n");
    let mut measures = Vec::new();
    for rules in ["", "--set deck.red-=3", "--set stones=2", "--deck red.csv --rules classic", "--bot random"] {
        let bot = if rules.contains("--bot") { "--seed 1 --no-card-values" } else { QUICK };
        let results = scratch.results(&format!("balance {bot} --games 6k --players all {rules}"));
        for (table, finding) in
            list(&results["tables"]).iter().flat_map(|it| list(&it["findings"]).iter().map(move |f| (it, f)))
        {
            if finding["measure"] != "largest_edge" {
                let clearance = number(&finding["size"]["low"]).max(-number(&finding["size"]["high"]));
                assert!(clearance > number(&finding["threshold"]), "{finding}");
            }
            if let Some(chance) = finding["chance"].as_f64().filter(|_| finding["measure"] != "largest_edge") {
                let one_seat = 1.0 / number(&table["players"]);
                assert_eq!(
                    chance,
                    if finding["measure"] == "ending.ended_by_loser" { 1.0 - one_seat } else { one_seat }
                );
                let digits = format!("{:.1}", 100.0 * chance);
                let text = finding["text"].as_str().unwrap().replace(".0%", "%");
                assert!(text.contains(&format!(" {}%", digits.trim_end_matches(".0"))), "{finding}");
                measures.push(finding["measure"].as_str().unwrap().to_owned());
            }
        }
    }
    for measure in ["seat_win_rate", "colour_win_rate", "half_time_leader_wins", "ending.first_arrival_wins"] {
        assert!(measures.iter().any(|found| found == measure), "{measure}");
    }
}

#[test]
fn a_loser_who_ends_no_more_games_than_chance_gives_is_no_finding() {
    let scratch = Scratch::new();
    let is_found = |flags: &str| {
        let results = scratch.results(&format!("balance --seed 1 --no-card-values --games 8k {flags}"));
        list(&results["findings"]).iter().any(|finding| finding["measure"] == "ending.ended_by_loser")
    };
    assert!(!is_found("--bot greedy") && !is_found("--bot greedy --players 2") && !is_found("--bot random"));
    let phrases = ["who loses, where chance gives 75%", "Where the player who ends the game finishes"];
    assert_says(&format!("balance {QUICK} --games 2k"), &phrases, &["striking"]);
}

#[test]
fn an_edge_that_is_real_but_not_surely_over_the_threshold_is_told_as_that() {
    let line = format!("balance {QUICK} --games 50k --rules classic");
    assert_eq!(findings(&Scratch::new().results(&line)).last().unwrap(), "undecided game");
    assert_says(&line, &["(seat 0) wins 23.7%", "That edge is real"], &["is fair", "disadvantage"]);
    assert_says(&format!("sweep classic {QUICK} --games 50k"), &["That edge is real", "may be unfair"], &[]);
}

#[test]
fn forfeits_do_not_pass_for_an_edge_of_every_seat() {
    let scratch = Scratch::new();
    let starter = include_str!("../../../examples/starter.py");
    scratch.write(
        "bot.py",
        starter.replace(
            "moves = message[\"legal\"]",
            "moves = message[\"legal\"] if message[\"seed\"] % 9 else [{\"card\": \"\", \"turtle\": \"\"}]",
        ),
    );
    let bot = format!("--bot 'exec:{} bot.py' --on-fault forfeit", python());
    let results =
        scratch.results(&format!("balance {bot} --players 2 --set stones=2 --games 150 --seed 1 --no-card-values"));
    assert!(list(&results["seats"]).iter().all(|seat| number(&seat["edge"]["high"]) < -0.05), "{}", results["seats"]);
    assert!(!findings(&results).iter().any(|it| it.starts_with("seat") || it.starts_with("colour")));
    assert!(list(&results["findings"]).last().unwrap()["text"].as_str().unwrap().contains("forfeited"));
}

#[test]
fn the_share_of_first_arrivals_is_given_and_a_measure_that_does_not_apply_is_not_crowned() {
    let scratch = Scratch::new();
    assert_says(&format!("balance {QUICK} --games 2k"), &["Such a first arrival comes in 3"], &[]);
    let line = format!("search {QUICK} --games 2k --goal first-arrival-wins=max --vary finishers=1..3");
    let last = &scratch.results(&line)["decks"][2];
    assert!(last["name"] == "finishers=1" && last["goals"][0]["value"].is_null(), "{}", last["goals"]);
    assert!(last["ending"]["first_arrival_wins"].is_null());
    assert_says(&line, &["not apply to best-3: with one finisher"], &["100.0%"]);
    let flat = "balance --bot greedy --seed 1 --games 500 --set points=0";
    assert_says(flat, &["Card values do not apply: every place scores the same"], &["player among"]);
}

#[test]
fn a_wide_interval_says_whether_more_games_would_narrow_it() {
    let line = "balance --seed 1 --no-card-values --games 24k";
    assert_says(line, &["More games would narrow that"], &["good players differ"]);
}

#[test]
fn a_sweeps_sentences_are_true_of_the_variants_that_they_name() {
    let text = said(&format!("sweep sprint classic {QUICK} --games 8k"));
    let opening = text.split("Minutes are counted").next().unwrap();
    assert!(opening.contains("With sprint (present): The first turtle onto the cabbage wins only 1"), "{opening}");
    assert!(opening.contains("With classic: In 1") && !opening.contains("100%") && !opening.contains("also shows"));
    let points = format!("sweep {QUICK} --games 2k --vary 'points=[3,2,1],[5,3,1]'");
    assert_says(&points, &["no variant was shown to differ"], &["Games take from"]);
}

#[test]
fn a_sweep_names_the_fair_variants_first_and_gives_the_present_deck_the_sizes_and_the_pace() {
    let text = said(&format!("sweep {QUICK} --games 150k --vary deck.red-=2,6 --seconds-per-turn 12"));
    assert!(text.contains("seed 1 Fair to every seat and colour: deck.red-=2 (present)."), "{text}");
    assert!(text.contains("2 (present) 52 fair") && text.contains("6 56 red behind"), "{text}");
    assert!(text.contains("at 12 seconds a turn"), "{text}");
}

#[test]
fn a_winner_is_shown_whole_with_its_costs_and_each_cause_to_beware_of() {
    let scratch = Scratch::new();
    let line = format!("search {QUICK} --games 12k --goal child-wins=max --vary stones=2 --vary deck.red+=0");
    let best = &scratch.results(&line)["decks"][0];
    let [turns, skill] = list(&best["costs"]) else { panic!("{}", best["costs"]) };
    let usual = scratch.results(&format!("balance {QUICK} --games 40k"));
    assert!(turns["after"] == best["turns"] && (mean(&turns["before"]) - mean(&usual["turns"])).abs() < 1.0);
    assert!((mean(&skill["before"]) - mean(&usual["skill"][0]["gain"])).abs() < 0.07, "{skill}");

    let text = said(&line);
    for words in [
        "Its games are shorter",
        "Skill counts for less",
        "child-wins is how often one `child`",
        "at 20 seconds a turn",
        "each colour- 2 2",
        "red+ 5 0",
        "arrow+ 3 3 cards in all 52 47 stones 8 2",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
    for cause in ["The player who moves", "The owner of", "Games are over too soon"] {
        assert_eq!(text.matches(&format!("Beware: {cause}")).count(), 1, "{cause}: {text}");
    }
    let (print, _) = best["print_command"].as_str().unwrap().split_once(" > ").unwrap();
    assert!(text.contains(print) && scratch.ok(&print.replacen("shell-sprint", "", 1)).contains("<html"));
}

#[test]
fn a_reading_of_the_roles_is_named_as_one_bots() {
    let line = "balance --seed 1 --no-card-values --games 300 --trainings 2 --players 2";
    assert_says(line, &["the best guess of neural", "one bot's reading", "was not shown to help"], &[]);
}

#[test]
fn each_game_to_watch_is_drawn_once_and_is_linked_from_its_finding() {
    let scratch = Scratch::new();
    let results = scratch.results("balance --table child --table greedy:mistakes=0.2 --set roles=open --games 2k --seed 1 --no-card-values --out out");
    let [loser, arrival] = list(&results["games_to_watch"]) else { panic!("{}", results["games_to_watch"]) };
    assert_eq!(loser["game"], arrival["game"]);
    let page = scratch.read("out/report.html");
    let opening = page.split("Rules: ").next().unwrap();
    assert!(opening.contains(&format!("Watch <a href=\"#entry-Game-{}\">", arrival["game"])));
    assert_eq!((page.matches("class=\"game\"").count(), page.matches("class=\"remark\"").count()), (1, 2));
}
