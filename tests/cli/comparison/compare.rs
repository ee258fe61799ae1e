use serde_json::Value;

use super::{PYTHON, count, interval, list, unwrapped, with_outside_bots};
use crate::common::{Scratch, lines_of_json};

#[test]
fn a_gauntlet_is_each_field_in_turn() {
    let scratch = Scratch::new();
    let line = "compare greedy random --seed 3";
    let all = scratch.results(&format!("{line} --gauntlet --field greedy --field random"));
    let each = ["greedy", "random"].map(|field| scratch.results(&format!("{line} --field {field}")));
    assert_eq!(list(&all["tables"]), each);
    let table = scratch.ok(&format!("{line} --gauntlet --field greedy --field random --format csv"));
    assert_eq!(
        table.lines().map(|row| row.split(',').next().unwrap()).collect::<Vec<_>>(),
        ["field", "greedy", "random"]
    );
    scratch.fails(&format!("{line} --gauntlet --field greedy --field random --log log"), 2, &["one opponent"]);
}

#[test]
fn only_an_undecided_comparison_says_how_many_more_games_it_needs() {
    let scratch = Scratch::new();
    let line = "compare greedy random --seed 3";
    let more = scratch.results(&format!("{line} --games 48"))["more_games"].take();
    assert!((1..=count(&more["at_most"])).contains(&count(&more["likely"])));
    let whole = scratch.results(line);
    assert!(whole["more_games"].is_null() && count(&whole["games"]) - 48 <= count(&more["at_most"]));
    assert!(unwrapped(&scratch.ok(&format!("{line} --games 48"))).contains("A verdict is likely to take about"));
}

#[test]
fn a_clear_difference_is_found_within_a_thousand_games() {
    let scratch = Scratch::new();
    for seed in 0..10 {
        let better = scratch.results(&format!("compare greedy random --players 4 --seed {seed}"));
        let worse = scratch.results(&format!("compare random greedy --players 4 --seed {seed}"));
        assert_eq!((&better["verdict"], &worse["verdict"]), (&"better".into(), &"worse".into()));
        assert!(count(&better["games"]) <= 1000 && better["games"] == worse["games"], "{better}");
        let [low, mean, high] = interval(&better["difference"]);
        let mirrored = interval(&worse["difference"]);
        assert!(low > 0.0 && mirrored == [-high, -mean, -low], "{better}");
    }
}

#[test]
fn a_bot_against_itself_is_equal() {
    let scratch = Scratch::new();
    for bot in ["greedy", "random"] {
        let results = scratch.results(&format!("compare {bot} {bot} --players all --seed 1"));
        for table in list(&results["tables"]) {
            let [low, mean, high] = interval(&table["difference"]);
            assert_eq!(table["verdict"], "equal");
            assert!(mean == 0.0 && (-0.02..0.0).contains(&low) && high == -low, "{table}");
            assert!(count(&table["pairing"]["games_saved"]) > count(&table["games"]));
            assert!(list(&table["worst_games"]).is_empty());
        }
    }
    assert_eq!(scratch.results("compare greedy random --players 2 --set points=[1,1]")["verdict"], "equal");
}

#[test]
fn the_cap_the_margin_and_the_error_rate_decide_when_it_ends() {
    let scratch = Scratch::new();
    let run = |flags: &str| scratch.results(&format!("compare greedy random --seed 1 {flags}"));
    let one_deal = run("--games 1");
    assert_eq!((&one_deal["verdict"], &one_deal["games"]), (&"undecided".into(), &8.into()));
    let [low, _, high] = interval(&one_deal["difference"]);
    assert!(low < -2.0 && high > 2.0, "{one_deal}");
    assert!(scratch.ok("compare greedy random --games 1").contains("Rounded up from 1 to 8 games"));
    assert_eq!(run("--margin 2")["verdict"], "equal");
    assert!(count(&run("--alpha 1e-6")["games"]) > 2 * count(&run("")["games"]));
    assert_eq!(scratch.results("compare greedy greedy --margin 0 --games 20k")["verdict"], "undecided");
}

#[test]
fn the_stopping_point_does_not_depend_on_the_threads_or_the_engine() {
    let scratch = Scratch::new();
    let line = "compare greedy random --field greedy --field random --series 3 --alpha 1e-9 --seed 2";
    let first = scratch.results(&format!("{line} --threads 1"));
    for speed in ["--threads 2", "--threads 7", "--simd off"] {
        assert_eq!(first, scratch.results(&format!("{line} {speed}")), "{speed}");
    }
}

#[test]
fn all_table_sizes_are_each_size_in_turn() {
    let scratch = Scratch::new();
    let all = scratch.results("compare greedy random --players all --seed 3");
    let each = (2..=5).map(|players| scratch.results(&format!("compare greedy random --players {players} --seed 3")));
    assert_eq!(list(&all["tables"]), each.collect::<Vec<_>>());
    assert_eq!(scratch.ok("compare greedy random --players all --format csv").lines().count(), 1 + 4);
    let text = scratch.ok("compare greedy random --players all --games 100 --seed 3");
    assert!(
        unwrapped(&text).contains("Beside random, greedy is better at 2 players; undecided at 3, 4 and 5 players."),
        "{text}"
    );
}

/// The seat and the points of the bot with this name.
fn seat_of(game: &Value, name: &str) -> Option<(usize, f64)> {
    let seat = list(&game["bots"]).iter().position(|bot| bot == name)?;
    Some((seat, game["points"][seat].as_f64().unwrap()))
}

#[test]
fn the_log_shows_both_bots_in_the_same_places_and_gives_the_same_figures() {
    let scratch = Scratch::new();
    for table in ["--players 2", "--players 3 --series 4", "--players 4", "--players 5 --series 2"] {
        let line = format!("compare a=random b=greedy --field greedy --field random {table} --seed 4");
        let results = scratch.results(&format!("{line} --log games.jsonl --records games.csv --force"));
        scratch.ok("verify games.jsonl");
        let games = lines_of_json(&scratch.read("games.jsonl")).split_off(1);
        assert!((0..count(&results["games"])).eq(games.iter().map(|game| count(&game["game"]))));
        assert_eq!(
            scratch.read("games.csv").lines().count() as u64,
            1 + games.len() as u64 * count(&results["players"])
        );

        let of = |name| games.iter().filter_map(move |game| Some((game, seat_of(game, name)?)));
        let mut gaps = Vec::new();
        for ((ours, (seat, points)), (theirs, (their_seat, their_points))) in of("a").zip(of("b")) {
            assert_eq!((seat, &ours["roles"], &ours["hands"]), (their_seat, &theirs["roles"], &theirs["hands"]));
            assert_eq!(ours["bots"].to_string().replace("\"a\"", "\"b\""), theirs["bots"].to_string());
            gaps.push((points - their_points, [&ours["game"], &theirs["game"]]));
        }
        assert_eq!(2 * gaps.len(), games.len());
        let mean = gaps.iter().map(|(gap, _)| gap).sum::<f64>() / gaps.len() as f64;
        assert!((interval(&results["difference"])[1] - mean).abs() < 1e-9, "{table}");
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let listed = list(&results["worst_games"]).iter().map(|game| [&game["game"], &game["paired_game"]]);
        assert!(listed.eq(gaps[..5].iter().map(|(_, numbers)| *numbers)), "{table}");
    }
}

#[test]
fn the_report_says_what_was_found_and_how_to_see_the_worst_game() {
    let scratch = Scratch::new();
    let text = scratch.ok("compare random greedy --field greedy --field r=random --seed 5");
    assert!(unwrapped(&text).contains("random is worse than greedy at 4 players against greedy and r:"));
    assert!(text.contains("same deals saved"), "{text}");
    let settings = text.lines().find(|line| line.starts_with("--seed")).unwrap();
    let again = scratch.ok(&format!("compare random greedy --field greedy --field r=random {settings}"));
    assert_eq!(text.lines().last(), again.lines().last());
    let replay = text.lines().last().unwrap().strip_prefix("shell-sprint ").unwrap();
    assert!(scratch.ok(replay).contains("random"));
    assert!(scratch.ok("compare random greedy --log 'my games'").contains("replay 'my games' --game"));
}

#[test]
fn a_cheat_is_marked_on_either_side_and_in_the_field() {
    let scratch = Scratch::new();
    let line = "compare new=cheat:rollouts=4 greedy --field old=cheat:rollouts=2 --players 2 --games 4 --out out";
    let text = unwrapped(&scratch.ok(line));
    assert!(text.contains("new (cheat) and greedy") && text.contains("players against old (cheat)"), "{text}");
    let results: Value = serde_json::from_str(&scratch.read("out/results.json")).unwrap();
    let cheats = [&results["bots"][0], &results["bots"][1], &results["field"][0]].map(|bot| bot["cheat"].as_bool());
    assert_eq!(cheats, [Some(true), Some(false), Some(true)]);
    assert!(scratch.read("out/comparison.csv").contains("new (cheat)"));
}

#[test]
fn outside_bots_get_a_verdict_with_the_same_digits_on_any_threads() {
    let scratch = with_outside_bots();
    let hopeless = format!("compare 'exec:{PYTHON} planted.py 0 1 1' 'exec:{PYTHON} rider.py' --seed 6");
    let results = scratch.results(&format!("{hopeless} --threads 1"));
    assert_eq!(results["verdict"], "worse");
    assert_eq!(results, scratch.results(&format!("{hopeless} --threads 3")));
    let itself = format!("compare 'exec:{PYTHON} rider.py' 'exec:{PYTHON} rider.py' --players 2 --margin 0.2");
    assert_eq!(scratch.results(&itself)["verdict"], "equal");
}

#[test]
fn a_fault_stops_the_comparison_or_is_counted_against_its_bot() {
    let scratch = with_outside_bots();
    let quitter = format!("'quitter=exec:{PYTHON} quitter.py'");
    scratch.fails(&format!("compare greedy {quitter}"), 1, &["quitter", "game 4"]);
    scratch.fails("compare greedy exec:no-such-file", 2, &["no-such-file"]);
    let forfeiting = "--on-fault forfeit --players 2 --games 8 --seed 7";
    let results = scratch.results(&format!("compare {quitter} greedy {forfeiting}"));
    assert_eq!(
        [&results["bots"][0], &results["bots"][1], &results["field"][0]].map(|bot| count(&bot["faults"])),
        [4, 0, 0]
    );
    assert_eq!(interval(&results["bots"][0]["points"])[1], 0.0);
    let text = scratch.ok(&format!("compare greedy random --field {quitter} {forfeiting}"));
    assert!(text.contains("quitter forfeited 8 games by faults as an opponent"), "{text}");
}

#[test]
fn bad_input_is_refused_before_any_file_is_made() {
    let scratch = Scratch::new();
    let big_field = "--field greedy ".repeat(11);
    for (flags, phrase) in [
        ("greedy", "<B>"),
        ("a=greedy a=random", "both named `a`"),
        ("a=greedy random --field a=random", "both named `a`"),
        ("greedy random --field gredy", "greedy"),
        (&format!("greedy random {big_field}"), "10 is the limit"),
        ("greedy random --alpha 0", "0.05"),
        ("greedy random --alpha 5", "0.05"),
        ("greedy random --alpha nan", "0.05"),
        ("greedy random --margin -1", "0.02"),
        ("greedy random --margin inf", "0.02"),
        ("greedy random --players 6", "`all`"),
        ("greedy random --players all", "one table size"),
    ] {
        scratch.fails(&format!("compare {flags} --log games.jsonl"), 2, &[phrase]);
        assert!(!scratch.path("games.jsonl").exists());
    }
}
