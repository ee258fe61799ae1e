use super::{list, mean};
use crate::common::Scratch;

#[test]
fn the_length_of_a_hidden_deck_is_recovered_in_files_that_run_takes() {
    let scratch = Scratch::new();
    let length = |rules: &str| {
        let results = scratch.results(&format!("run greedy --players 4 --games 100k --seed 9 {rules}"));
        results["mean_turns"].as_f64().unwrap()
    };
    let hidden = length("--set deck.colour+=3 --set deck.colour-=3 --set deck.arrow+=6");
    assert!((hidden - length("")).abs() > 2.0);
    let found = scratch.results(&format!(
        "search --bot greedy --seed 1 --games 40k --candidates 32 --best 2 --out found --goal turns={hidden} \
         --vary deck.colour+=3..7 --vary deck.colour++=0..3 --vary deck.colour-=0..4 --vary deck.rainbow-=0..6"
    ));
    assert_eq!((found["tried"].as_u64(), list(&found["decks"]).len()), (Some(32), 2));
    assert_eq!(found["decks"][0]["goals"][0]["met"], true);
    let by_rules = length("--rules found/best-1.toml");
    assert!((by_rules - hidden).abs() < 0.5, "{by_rules} for {hidden}");
    assert_eq!(by_rules, length("--deck found/best-1.csv"));
}

#[test]
fn a_small_grid_is_tried_whole_without_its_invalid_decks() {
    let scratch = Scratch::new();
    let line =
        "search --bot greedy --seed 1 --games 5k --set deck.red-=6 --goal colour-edge=min --vary deck.red-=7,2,5,250";
    let found = scratch.results(&format!("{line} --threads 1"));
    assert_eq!((found["tried"].as_u64(), found["exhaustive"].as_bool()), (Some(3), Some(true)));
    assert_eq!(found["decks"][0]["set"]["deck.red-"], 2);
    assert_eq!(found, scratch.results(&format!("{line} --threads 3")));
}

#[test]
fn a_goal_out_of_reach_is_said_to_be_missed() {
    let shown = Scratch::new().ok("search --bot greedy --seed 1 --games 500 --goal turns=5 --vary deck.arrow+=2..3");
    assert!(shown.contains("misses the goal turns=5"), "{shown}");
}

/// The games of each stage in a folder's checkpoint whose name begins so.
fn games_of(scratch: &Scratch, folder: &str, beginning: &str) -> Vec<u64> {
    let saved: serde_json::Value = serde_json::from_str(&scratch.read(&format!("{folder}/checkpoint.json"))).unwrap();
    let stages = list(&saved["checkpoint"]["stages"]).iter();
    stages
        .filter(|it| it["name"].as_str().unwrap().starts_with(beginning))
        .map(|it| it["games"].as_u64().unwrap())
        .collect()
}

#[test]
fn hopeless_decks_and_settled_goals_are_spared_games_unless_those_are_given() {
    let scratch = Scratch::new();
    let line = "search --bot greedy --seed 1 --best 1 --no-card-values --goal turns=..60 --goal child-wins=max \
                --vary stones=3,9,11,13";
    let spared = scratch.results(&format!("{line} --out spared"));
    let whole = scratch.results(&format!("{line} --out whole --games 500k"));
    assert_eq!(spared["decks"], whole["decks"]);
    assert_eq!(games_of(&scratch, "whole", "trying"), [100_000; 8]);
    assert_eq!(games_of(&scratch, "whole", "final"), [500_000; 8]);
    assert_eq!(games_of(&scratch, "spared", "screening"), [12_500; 8]);
    assert!(games_of(&scratch, "spared", "trying").len() < 8);
    assert_eq!(games_of(&scratch, "spared", "final"), [100_000, 500_000]);

    // Each goes on as it began, and a run that is given its games then plays them all.
    for folder in ["spared", "whole"] {
        let before = games_of(&scratch, folder, "");
        scratch.ok(&format!("{line} --out {folder} --resume"));
        assert_eq!(games_of(&scratch, folder, ""), before);
    }
    assert_eq!(scratch.results(&format!("{line} --out spared --resume --games 500k")), whole);
}

/// With so few games, the deck that seems to favour the first seat most is only the luckiest.
#[test]
fn the_figures_shown_are_not_those_that_chose_the_winner() {
    let scratch = Scratch::new();
    let lead = |seed: u32| {
        let line = format!("search --bot random --seed {seed} --games 50 --best 1 --goal first-seat-edge=max");
        mean(
            &scratch.results(&format!("{line} --vary deck.arrow+=0..7 --vary deck.rainbow+=2..5"))["decks"][0]["seats"]
                [0]["edge"],
        )
    };
    // The best of five finalists would be about 7 points ahead, and this mean is good to 1.4.
    let average = (0..20).map(lead).sum::<f64>() / 20.0;
    assert!(average.abs() < 0.035, "{average}");
}

#[test]
fn a_bad_goal_or_grid_is_refused() {
    let scratch = Scratch::new();
    scratch.fails("search --goal turn=30 --vary hand=1..2", 2, &["`turns`"]);
    scratch.fails("search --goal stalls=1 --vary hand=1..2", 2, &["1%"]);
    scratch.fails("search --goal turns=30 --goal turns=min --vary hand=1..2", 2, &["two goals"]);
    scratch.fails("search --goal turns=30", 2, &["--vary"]);
    scratch.fails("search --goal turns=30 --vary deck.colour+=60..70", 2, &["no deck", "255"]);
}
