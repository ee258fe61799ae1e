//! What an outside bot is allowed, and what is kept of it, in any command.

use crate::common::{Scratch, lines_of_json};

#[test]
fn the_start_has_a_time_of_its_own() {
    let scratch = Scratch::new();
    scratch.enter("slow", "0 slow");
    scratch.ok("run dir:slow greedy --games 2 --threads 1 --vouch --move-time 1s");
    scratch.fails("run dir:slow greedy --games 2 --start-time 100ms", 2, &["raise --start-time"]);
}

#[test]
fn the_clock_of_a_game_runs_down_and_starts_again() {
    let scratch = Scratch::new();
    scratch.enter("slow", "0 ponder record");
    let line = "run dir:slow greedy --games 2 --threads 1 --vouch --seed 1";
    scratch.fails(&format!("{line} --game-time 120ms"), 1, &["used up its 120ms for the whole game"]);
    let (results, _) = scratch.results_and_warnings(&format!("{line} --game-time 60s --set stones=3 --out out"));
    let heard = lines_of_json(scratch.read("out/stderr/slow.txt").split_once('\n').unwrap().1);
    let left: Vec<f64> = heard.iter().filter_map(|message| message["time_left"].as_f64()).collect();
    assert_eq!(left.iter().filter(|&&left| left == 60.0).count(), 2);
    assert!(left.windows(2).all(|pair| pair[1] == 60.0 || pair[1] < pair[0] - 0.04), "{left:?}");

    let times = &results["run"]["move_times"][0];
    let [median, p99, longest] = ["median", "p99", "longest"].map(|key| times[key].as_f64().unwrap());
    assert!(times["moves"] == left.len() && 0.04 < median && median <= p99 && p99 <= longest, "{times}");
}

#[test]
fn beliefs_are_scored_and_garbled_ones_get_one_warning() {
    let scratch = Scratch::new();
    scratch.enter("sure", "0 opinions");
    scratch.enter("garbled", "0 garbled");
    let (results, warnings) = scratch.results_and_warnings("run dir:sure dir:garbled --games 20 --seed 1");
    assert_eq!(warnings.matches("warning").count(), 1, "{warnings}");
    assert!(warnings.contains("`garbled` sent malformed `beliefs`"));
    for strategy in results["strategies"].as_array().unwrap() {
        assert_eq!(strategy["faults"], 0);
        assert_eq!(strategy["inference"].to_string().contains("\"about\":0.8"), strategy["name"] == "sure");
    }
}
