//! No report says more than its games can tell.

use crate::common::Scratch;

/// A report's text on one line.
pub fn said(line: &str) -> String {
    Scratch::new().ok(line).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_says(line: &str, phrases: &[&str], never: &[&str]) {
    let text = said(line);
    assert!(phrases.iter().all(|it| text.contains(it)) && !never.iter().any(|it| text.contains(it)), "{text}");
}

#[test]
fn equal_bots_are_not_ranked() {
    let twins = "run new=greedy old=greedy --games 3000 --seed 1";
    assert_says(twins, &["not told apart"], &["scored the most", "series"]);
    assert_says(&format!("{twins} --series 3"), &["In series won"], &["the most"]);
    let unequal = "run greedy random --games 3000 --series 3 --seed 1";
    assert_says(unequal, &["greedy scored the most", "greedy won the most series"], &["not told apart"]);
}

#[test]
fn no_share_is_written_beyond_0_or_100() {
    for line in ["compare greedy random", "balance --bot greedy --games 80", "run greedy random --games 8"] {
        let text = said(&format!("{line} --seed 1"));
        let words: Vec<&str> = text.split(' ').collect();
        assert!(text.contains("% to "), "{text}");
        for pair in words.windows(2).filter(|pair| !pair[0].starts_with(['+', '-']) && !pair[0].starts_with("0.0%")) {
            let share = pair[0].strip_suffix('%').and_then(|share| share.parse::<f64>().ok());
            let margin =
                pair[1].strip_prefix('±').and_then(|margin| margin.trim_end_matches(['.', ',']).parse::<f64>().ok());
            assert!(share.zip(margin).is_none_or(|(share, by)| by <= share && share + by <= 100.001), "{pair:?}");
        }
        assert!(!text.contains("decides -"), "{text}");
    }
}

#[test]
fn the_same_game_for_higher_stakes_is_no_change() {
    let line = "balance --bot greedy --set points=[30,20,10] --against sprint --games 20k --seed 1";
    assert_says(line, &["no change was found"], &["scaled to these points"]);
}

#[test]
fn a_second_opinion_says_when_the_size_differs() {
    let line = "balance --bot greedy --set deck.red-=9 --confirm random --confirm-games 40k --games 40k --seed 1";
    let finding = &Scratch::new().results(&format!("{line} --no-card-values"))["findings"][0];
    assert_eq!(finding["confirmation"]["size_differs"], true, "{finding}");
    assert!(finding["confirmation"]["text"].as_str().unwrap().starts_with("The size depends on the players."));
}

#[test]
fn one_cause_gets_one_headline() {
    let line = "balance --bot greedy --set deck.red-=5 --against sprint --games 100k --no-card-values --seed 1";
    let text = said(line);
    let opening = text.split("Rules:").next().unwrap();
    assert_eq!(opening.matches("The owner of").count(), 1, "{opening}");
    assert!(opening.contains("With sprint the figure is") && text.contains("Further findings"), "{text}");
    let text = said(&format!("{line} --players all"));
    let opening = text.split("Rules:").next().unwrap();
    assert_eq!(["The owner of", "Games are longer"].map(|words| opening.matches(words).count()), [4, 4], "{opening}");
}

#[test]
fn a_search_does_not_rank_by_what_it_could_not_measure() {
    // No card can be played, so nobody ever leads.
    let scratch = Scratch::new();
    scratch.write("stuck.toml", "[deck]\n\"red-\" = 30\n");
    let line = "search --bot greedy --rules stuck.toml --goal half-time-leader=25% --games 500 --seed 1 --best 1";
    let best = &scratch.results(&format!("{line} --vary deck.rainbow+=0,20"))["decks"][0];
    assert_eq!(best["set"]["deck.rainbow+"], 20);
    let text = scratch.ok(&format!("{line} --vary stones=3,4"));
    assert!(text.contains("No game bore on the goal") && !text.contains("misses"), "{text}");
}

#[test]
fn a_searchs_charts_show_what_is_met_and_which_way_is_better() {
    let scratch = Scratch::new();
    let goals = "--goal turns=28..32 --goal first-seat-edge=min --goal lead-changes=max";
    scratch.ok(&format!("search --bot greedy {goals} --vary stones=5..8 --games 500 --seed 1 --out out"));
    let page = scratch.read("out/report.html").replace('\u{a0}', " ");
    for phrase in ["class=\"wanted\"", "28 to 32", "nearer to the line", "further right", "search began from"] {
        assert!(page.contains(phrase), "{phrase}");
    }
}

#[test]
fn the_command_for_the_first_worst_game_draws_that_game() {
    let text = said("compare greedy learned --players all --set stones=4 --seed 1");
    let after = |phrase: &str| text.rsplit_once(phrase).unwrap().1.split(' ').collect::<Vec<_>>();
    assert_eq!(after("B's points ")[..2], [after("--players ")[0], after("--game ")[0]]);
}

#[test]
fn beliefs_are_scored_for_each_opponent() {
    let line = "run random greedy mc:rollouts=8,guide=table --set stones=5 --games 300 --seed 1";
    let strategies = &Scratch::new().results(line)["strategies"];
    let [random, greedy] = &strategies[2]["inference_by_opponent"].as_array().unwrap()[..] else { panic!() };
    assert!(random["opponent"] == "random" && random["accuracy"]["low"].as_f64() < Some(0.34));
    assert!(greedy["true_at_80"]["low"].as_f64() > random["true_at_80"]["high"].as_f64());
    let whole = strategies[2]["inference"].as_array().unwrap().last().unwrap();
    assert_eq!(whole["readings"], random["readings"].as_u64().unwrap() + greedy["readings"].as_u64().unwrap());
    assert_says(line, &["by whose role was read", "no better than a guess"], &[]);
}

#[test]
fn a_shard_is_not_told_to_ask_for_more_games() {
    let line = "run a=random b=random c=random d=random --players 2 --games 12 --seed 1 --shard 0/3";
    assert_says(line, &["Play the rest of the run"], &["Raise --games"]);
}

#[test]
fn a_large_seed_is_also_given_as_text() {
    let scratch = Scratch::new();
    let results = scratch.results("run random --games 4 --seed 18446744073709551615 --log log");
    assert_eq!(results["seed_text"], "18446744073709551615");
    assert!(scratch.read("log").contains(r#""seed_text":"18446744073709551615""#));
}

#[test]
fn a_log_with_an_unknown_rule_is_refused_by_name() {
    let scratch = Scratch::new();
    scratch.ok("run random --games 4 --log log");
    scratch.write("other", scratch.read("log").replace(r#""format":1,"#, r#""format":1,"wind":2,"#));
    scratch.ok("verify other");
    scratch.write("other", scratch.read("log").replace(r#""rules":{"#, r#""rules":{"wind":2,"#));
    scratch.fails("verify other", 1, &["`wind`"]);
}

#[test]
fn the_headline_and_the_ratings_give_one_answer() {
    let scratch = Scratch::new();
    let mut verdicts = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let line = format!("run a=greedy b=greedy:mistakes=0.1 c=greedy:mistakes=0.5 --games 1500 --seed {seed}");
        let is_told_apart = scratch.results(&line)["league"]["ratings"][0]["told_apart_from_next"] == true;
        assert_eq!(scratch.ok(&line).contains("not told apart at the top"), !is_told_apart, "seed {seed}");
        verdicts.insert(is_told_apart);
    }
    assert_eq!(verdicts.len(), 2);
}
