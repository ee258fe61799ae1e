//! The bots are as strong, and as well calibrated, as they are meant to be. No seed here was used for tuning.

use serde_json::Value;

use crate::common::Scratch;
use crate::effort::{Effort, checks};

checks!(
    known_answers_hold_to_their_last_digit,
    the_table_bots_reach_their_marks,
    the_network_bots_reach_their_marks,
    the_order_of_strength_holds_under_other_rules
);

/// The results of one bot at a table of another.
pub fn among(bot: &str, field: &str, players: usize, flags: &str) -> Value {
    let line = format!("run hero={bot} {} {flags} --seed 90210", format!("{field} ").repeat(players - 1));
    let results = Scratch::new().results(&line)["strategies"][0].take();
    println!("{line}: {}", results["points"]);
    results
}

pub fn points(results: &Value, end: &str) -> f64 {
    results["points"][end].as_f64().unwrap()
}

fn known_answers_hold_to_their_last_digit(effort: Effort) {
    // A hundredth of the games gives ten times the noise.
    let (games, slack) = effort.pick((50_000, 10.0), (5_000_000, 1.0));
    for (players, turns, greedy) in [(2, 40.66, 2.781), (3, 40.47, 2.505), (4, 40.27, 2.188), (5, 40.05, 1.880)] {
        let results =
            Scratch::new().results(&format!("run random --players {players} --games {} --seed 1", 10 * games));
        println!("{players} random players: {} turns", results["mean_turns"]);
        assert!((results["mean_turns"].as_f64().unwrap() - turns).abs() < 0.015 * slack);
        assert!(
            (points(&among("greedy", "random", players, &format!("--games {games}")), "mean") - greedy).abs()
                < 0.005 * slack
        );
    }
}

fn the_table_bots_reach_their_marks(effort: Effort) {
    // A long run must prove each claim. A short one must only leave it possible.
    let (low, high) = effort.pick(("high", "low"), ("low", "high"));
    let [quick, slow, slower] =
        effort.pick(["30k", "300", "90"], ["1M", "6k", "3k"]).map(|games| format!("--games {games}"));
    let marks = [(3, 2.34, 2.60, 2.36), (2, 2.83, 2.92, 2.82), (4, 1.82, 2.10, 1.76), (5, 1.47, 1.70, 1.34)];
    for (players, learned, mc, mc_among_learned) in marks.into_iter().take(effort.pick(1, 4)) {
        assert!(points(&among("learned", "greedy", players, &quick), low) > learned);
        let mc_among = |field| among("mc:guide=table", field, players, &slow);
        let [greedy, learned, random, hider] = ["greedy", "learned", "random", "learned:hide=on"].map(mc_among);
        assert!(points(&greedy, low) > mc && points(&learned, low) > mc_among_learned);
        assert!(points(&random, low) > points(&among("learned", "random", players, &quick), high));
        assert!(players != 3 || points(&hider, low) > 2.30);
        assert!(points(&among("mc:guide=table,infer=off", "greedy", players, &slow), high) < points(&greedy, low));
        assert!(
            points(&among("mc:guide=table,rollouts=1024", "greedy", players, &slower), "high")
                > points(&greedy, "mean")
        );
        // A random move says nothing of its role, so there one claim in four comes true, whoever makes it.
        for (results, least, most) in [(greedy, 0.7, 0.9), (learned, 0.7, 0.9), (hider, 0.7, 0.9), (random, 0.22, 0.28)]
        {
            let bins = results["inference"][4]["calibration"].as_array().unwrap();
            let came_true = &bins.iter().find(|bin| bin["about"] == 0.8).unwrap()["came_true"];
            println!("true claims at 80%: {came_true}");
            let [top, bottom] = effort.pick(["high", "low"], ["mean"; 2]).map(|end| came_true[end].as_f64().unwrap());
            assert!(top >= least && bottom <= most);
        }
    }
}

fn the_network_bots_reach_their_marks(effort: Effort) {
    for (bot, field, marks, games) in [
        ("neural", "greedy", [2.93, 2.52, 1.97, 1.58], 200_000),
        ("neural", "learned", [2.82, 2.28, 1.81, 1.41], 200_000),
        ("neural", "mc:guide=table", [2.60, 2.10, 1.60, 1.30], 8000),
        ("mc", "greedy", [2.96, 2.69, 2.22, 1.76], 12_000),
        ("mc", "learned", [2.85, 2.51, 1.94, 1.44], 6000),
        ("mc", "neural", [2.54, 2.04, 1.54, 1.24], 12_000),
    ] {
        for (players, mark) in (2..).zip(marks).skip(effort.pick(1, 0)).take(effort.pick(1, 4)) {
            let results = among(bot, field, players, &format!("--games {}", games / effort.pick(50, 1)));
            assert!(points(&results, effort.pick("high", "mean")) >= mark, "{bot} among {field} at {players}");
        }
    }
}

fn the_order_of_strength_holds_under_other_rules(effort: Effort) {
    for rules in [
        "--rules classic",
        "--set stones=20 --set deck.colour+++=2 --set deck.rainbow++=3",
        "--set stones=4 --set hand=2 --set deck.colour--=1 --set deck.arrow-=3 --set stone_order=top",
        "--set deck.colour+=0 --set deck.colour++=0 --set deck.rainbow+=20 --set deck.arrow+=10 --set finishers=3",
    ]
    .into_iter()
    .take(effort.pick(1, 4))
    {
        for (bot, field, games) in [
            ("learned", "greedy", effort.pick("20k", "200k")),
            ("neural", "learned", effort.pick("2k", "20k")),
            ("mc", "learned", effort.pick("200", "3k")),
        ] {
            assert!(points(&among(bot, field, 4, &format!("{rules} --games {games}")), "low") > 1.5);
        }
    }
}
