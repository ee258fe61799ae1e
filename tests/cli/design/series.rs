//! How long a series must be.

use super::{list, margin, mean};
use crate::common::{Scratch, lines_of_json};

#[test]
fn each_figure_is_in_the_log() {
    let scratch = Scratch::new();
    let results =
        scratch.results("series greedy random random --points 4,1 --longest 7 --games 1400 --seed 1 --log log");
    scratch.ok("verify log");
    let games = &lines_of_json(&scratch.read("log"))[1..];
    // The first move passes on with each game, and greedy has it first.
    let points = |game: usize, player: usize| games[game]["points"][(player + 3 - game % 3) % 3].as_f64().unwrap();
    assert!((0..games.len()).all(|game| games[game]["bots"][(3 - game % 3) % 3] == "greedy"));
    for length in [1, 2, 3, 7] {
        let (mut wins, mut open, mut ties, mut series) = (0.0, 0.0, 0.0, 0.0);
        for start in (0..games.len()).filter(|game| game % 7 % length == 0 && game % 7 + length <= 7) {
            let totals =
                |end: usize| [0, 1, 2].map(|player| (start..end).map(|game| points(game, player)).sum::<f64>());
            let near_the_top =
                |totals: [f64; 3], gap: f64| totals.map(|own| totals.iter().all(|other| own + gap + 1e-9 >= *other));
            let count = |flags: [bool; 3]| flags.iter().filter(|&&flag| flag).count() as f64;
            let winners = near_the_top(totals(start + length), 0.0);
            wins += f64::from(u8::from(winners[0])) / count(winners);
            ties += f64::from(u8::from(count(winners) > 1.0));
            open += f64::from(u8::from(count(near_the_top(totals(start + length - 1), 4.0)) > 1.0));
            series += 1.0;
        }
        let found = &results["points_tables"][0]["lengths"][length - 1];
        for (key, count) in [("win_rate", wins), ("last_game_matters", open), ("ties", ties)] {
            assert!((mean(&found[key]) - count / series).abs() < 1e-9, "{key} of {found}");
        }
    }
}

#[test]
fn the_answer_agrees_with_series_that_run_plays() {
    let scratch = Scratch::new();
    let line = "series random greedy --players 2 --points 3,2 --target 90% --longest 20 --games 100k --seed 1";
    let whole = scratch.results(line);
    let table = &whole["points_tables"][0];
    let needed = table["games_needed"].as_u64().unwrap() as usize;
    let rate = |length: usize| &list(&table["lengths"])[length - 1]["win_rate"];
    assert!(table["better"] == "greedy" && mean(rate(needed - 1)) < 0.9 && mean(rate(needed)) >= 0.9);
    let played =
        &scratch.results(&format!("run greedy random --series {needed} --games 100k --seed 2"))["strategies"][0];
    assert!((mean(&played["series_win_rate"]) - mean(rate(needed))).abs() < 2.0 * margin(rate(needed)));

    assert_eq!(whole, scratch.results(&format!("{line} --threads 1 --simd off")));
    (0..2).for_each(|shard| drop(scratch.ok(&format!("{line} --shard {shard}/2 --out {shard}"))));
    assert_eq!(whole, scratch.results("merge 0 1"));
}

#[test]
fn a_target_out_of_reach_and_equal_players_are_said_to_be_so() {
    let scratch = Scratch::new();
    let shown = |flags: &str| scratch.ok(&format!("series {flags} --games 5k --seed 1")).replace('\n', " ");
    assert!(shown("greedy random --longest 1 --target 99%").contains("is too short"));
    assert!(shown("a=greedy b=greedy").contains("no bot was shown to be the better"));
}

#[test]
fn bad_questions_are_refused() {
    let scratch = Scratch::new();
    for (flags, cause) in [
        ("greedy greedy", "no better player"),
        ("greedy random child --players 2", "3 bots were named for 2 seats"),
        ("greedy random --target 80", "such as 80%"),
        ("greedy random --points 3,x", "--points 3,x"),
        ("greedy random --points 3,2 --points 3,2,0", "twice"),
        ("greedy random --points 3,3", "every series ties"),
        ("greedy random --points 3 --points 2 --log log", "one points table"),
    ] {
        scratch.fails(&format!("series {flags}"), 2, &[cause]);
    }
}
