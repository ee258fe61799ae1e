//! The bots are as strong, and as well calibrated, as they are meant to be. No seed here was used for tuning.

use serde_json::Value;

use crate::common::Scratch;

/// The results of one bot at a table of another.
fn among(bot: &str, field: &str, players: usize, flags: &str) -> Value {
    let line = format!("run hero={bot} {} {flags} --seed 90210", format!("{field} ").repeat(players - 1));
    let results = Scratch::new().results(&line)["strategies"][0].take();
    println!("{line}: {}", results["points"]);
    results
}

fn points(results: &Value, end: &str) -> f64 {
    results["points"][end].as_f64().unwrap()
}

#[test]
#[ignore = "long"]
fn known_answers_hold_to_their_last_digit() {
    for (players, turns, greedy) in [(2, 40.66, 2.781), (3, 40.47, 2.505), (4, 40.27, 2.188), (5, 40.05, 1.880)] {
        let results = Scratch::new().results(&format!("run random --players {players} --games 50M --seed 1"));
        println!("{players} random players: {} turns", results["mean_turns"]);
        assert!((results["mean_turns"].as_f64().unwrap() - turns).abs() < 0.015);
        assert!((points(&among("greedy", "random", players, "--games 5M"), "mean") - greedy).abs() < 0.005);
    }
}

#[test]
#[ignore = "long"]
fn the_bots_reach_their_marks() {
    for (players, learned, mc, mc_among_learned) in
        [(2, 2.83, 2.92, 2.82), (3, 2.34, 2.60, 2.36), (4, 1.82, 2.10, 1.76), (5, 1.47, 1.70, 1.34)]
    {
        assert!(points(&among("learned", "greedy", players, "--games 1M"), "low") > learned);
        let mc_among = |field| among("mc", field, players, "--games 6k");
        let [greedy, learned, random, hider] = ["greedy", "learned", "random", "learned:hide=on"].map(mc_among);
        assert!(points(&greedy, "low") > mc && points(&learned, "low") > mc_among_learned);
        assert!(points(&random, "low") > points(&among("learned", "random", players, "--games 1M"), "high"));
        assert!(players != 3 || points(&hider, "low") > 2.30);
        assert!(points(&among("mc:infer=off", "greedy", players, "--games 6k"), "high") < points(&greedy, "low"));
        assert!(points(&among("mc:rollouts=1024", "greedy", players, "--games 3k"), "high") > points(&greedy, "mean"));
        for results in [greedy, learned, random, hider] {
            let claims = results["inference"][4]["calibration"]
                .as_array()
                .unwrap()
                .iter()
                .find(|bin| bin["about"] == 0.8)
                .unwrap();
            println!("true claims at 80%: {}", claims["came_true"]);
            assert!((0.7..=0.9).contains(&claims["came_true"]["mean"].as_f64().unwrap()));
        }
    }
}

#[test]
#[ignore = "long"]
fn the_order_of_strength_holds_under_other_rules() {
    for rules in [
        "--rules classic",
        "--set stones=20 --set deck.colour+++=2 --set deck.rainbow++=3",
        "--set stones=4 --set hand=2 --set deck.colour--=1 --set deck.arrow-=3 --set stone_order=top",
        "--set deck.colour+=0 --set deck.colour++=0 --set deck.rainbow+=20 --set deck.arrow+=10 --set finishers=3",
    ] {
        for (bot, field, games) in [("learned", "greedy", "200k"), ("mc", "learned", "3k")] {
            assert!(points(&among(bot, field, 4, &format!("{rules} --games {games}")), "low") > 1.5);
        }
    }
}
