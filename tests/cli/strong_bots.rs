//! `learned`, `mc` and `cheat` from the command line. Their full strength is checked in `tests/long`.

use serde_json::Value;

use crate::common::Scratch;

#[test]
fn mc_beats_learned_which_beats_greedy_and_its_beliefs_are_measured() {
    let results = Scratch::new().results("run mc:rollouts=128 learned greedy --games 1200 --seed 1");
    let [mc, learned, greedy] = [0, 1, 2].map(|row| &results["strategies"][row]);
    let end = |strategy: &Value, end: &str| strategy["points"][end].as_f64().unwrap();
    assert!(end(mc, "low") > end(learned, "high") && end(learned, "low") > end(greedy, "high"), "{results}");
    assert!(learned.get("inference").is_none());
    let stages = mc["inference"].as_array().unwrap();
    assert_eq!(
        stages.iter().map(|stage| stage["stage"].as_str().unwrap()).collect::<Vec<_>>(),
        ["early", "middle", "late", "end", "all"]
    );
    let mean = |stage: usize, measure: &str| stages[stage][measure]["mean"].as_f64().unwrap();
    assert!(mean(0, "accuracy") < mean(1, "accuracy") && mean(3, "accuracy") > 0.9);
    assert!(mean(0, "log_loss") > mean(1, "log_loss") && mean(3, "log_loss") < 0.3);
    // It allows for strangers, who bluff, so among these two it is right more often than it claims.
    assert!(true_claims_at_80(mc) > 0.8);
}

#[test]
fn mc_is_about_as_sure_as_it_is_right_at_a_mixed_table() {
    let results = Scratch::new().results("run mc:rollouts=8 neural learned greedy --games 400 --seed 1");
    let came_true = true_claims_at_80(&results["strategies"][0]);
    assert!((0.7..0.95).contains(&came_true), "{came_true}");
}

fn true_claims_at_80(strategy: &Value) -> f64 {
    let bins = strategy["inference"][4]["calibration"].as_array().unwrap();
    bins.iter().find(|bin| bin["about"] == 0.8).unwrap()["came_true"]["mean"].as_f64().unwrap()
}

#[test]
fn a_cheat_is_marked_under_any_label() {
    let scratch = Scratch::new();
    let text = scratch.ok("run honest=cheat:rollouts=8 greedy --games 4 --out results");
    assert!(text.contains("honest is a cheat"));
    let results: Value = serde_json::from_str(&scratch.read("results/results.json")).unwrap();
    assert_eq!([0, 1].map(|row| &results["strategies"][row]["cheat"]), [true, false]);
    assert!(
        scratch.read("results/strategies.csv").lines().any(|row| row.starts_with("honest,") && row.ends_with(",yes"))
    );
}

#[test]
fn bots_lists_options_defaults_and_costs() {
    let text = Scratch::new().ok("bots");
    for phrase in [
        "random (version 1, cost 1)",
        "greedy",
        "learned",
        "cheat",
        "rollouts: a whole number",
        "infer: on or off; default on",
        "hide",
    ] {
        assert!(text.contains(phrase), "no `{phrase}` in {text}");
    }
}
