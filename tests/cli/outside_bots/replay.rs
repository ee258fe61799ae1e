//! `replay`

use super::{scratch, unruly};
use crate::common::{lines_of_json, project_file};

/// Another program's log: no names, no numbers and no dice.
const FOREIGN: &str = r#"{"format": 1, "rules": {"stones": 2, "hand": 1, "finishers": 1, "deck": {"rainbow+": 5, "red-": 1}}}
{"roles": ["blue", "red"], "hands": [["red-"], ["rainbow+"]], "moves": [{"pass": true}, {"card": "rainbow+", "turtle": "red", "drew": "rainbow+"}, {"card": "red-", "turtle": "red", "drew": "rainbow+"}, {"card": "rainbow+", "turtle": "red", "drew": "rainbow+"}, {"card": "rainbow+", "turtle": "green", "drew": "rainbow+"}, {"card": "rainbow+", "turtle": "red", "drew": "rainbow+"}, {"card": "rainbow+", "turtle": "red"}], "board": [["blue", "yellow", "purple"], [], [], ["red", "green"]], "points": [2, 3]}
"#;

#[test]
fn a_game_is_drawn_turn_by_turn() {
    let scratch = scratch();
    scratch.write("log", FOREIGN);
    let drawn = scratch.ok("replay log --game 0");
    for part in [
        "  Seat 0 owns blue.\n",
        "Turn 1: seat 0 (blue) has no legal move, and passes.\n  It held red-.\n\n",
        "Turn 6: seat 1 (red) plays rainbow+ on red.
  It held rainbow+. It draws rainbow+.
            g
    Byp  .  R  .
  start  1  2  cabbage
",
        "ended after 7 turns.\n  Seat 1 with red: 1st, 3 points.\n  Seat 0 with blue: 2nd, 2 points.\n",
    ] {
        assert!(drawn.contains(part), "no\n{part}\nin\n{drawn}");
    }
    assert_eq!(scratch.ok("replay log --turn 6").matches("Turn ").count(), 1);
    let asked = scratch.ok("replay log --bot greedy").replace('\n', " ");
    assert!(asked.contains("seats 0, 1") && asked.contains("seeds are new") && asked.contains("NOT as in the log"));
}

#[test]
fn a_game_far_into_a_log_is_found_with_its_series() {
    let scratch = scratch();
    scratch.ok("run random greedy --players 2 --set stones=2 --series 7 --games 2800 --seed 1 --log log");
    // With a space before its number, each line has to be read whole.
    scratch.write("spaced", scratch.read("log").replace(r#"{"game":"#, r#"{"game": "#));
    for game in [1003, 2505, 2799] {
        let asked = |log: &str| scratch.ok(&format!("replay {log} --game {game} --bot neural:series=on"));
        assert_eq!(asked("log"), asked("spaced"));
    }
    scratch.fails("replay log --game 9000", 2, &["0 to 2799"]);
}

#[test]
fn corner_games_and_long_tracks_fit_80_columns() {
    let scratch = scratch();
    for stones in [20, 24] {
        scratch.ok(&format!("run random random --games 2 --set stones={stones} --set hand=8 --log log{stones}"));
    }
    for name in ["corner-games", "variant-games"] {
        scratch.write(name, std::fs::read(project_file(&format!("tests/data/{name}.jsonl"))).unwrap());
    }
    for log in ["log20", "log24", "corner-games", "variant-games"] {
        for game in lines_of_json(&scratch.read(log)).iter().skip(1).step_by(7) {
            let drawn = scratch.ok(&format!("replay {log} --game {}", game["game"]));
            assert_eq!(drawn.matches("\nTurn ").count(), game["moves"].as_array().unwrap().len());
            assert!(drawn.lines().all(|line| line.chars().count() <= 80), "{drawn}");
        }
    }
}

#[test]
fn a_bot_gets_the_very_messages_of_the_run() {
    let scratch = scratch();
    let bot = unruly("record");
    scratch.ok(&format!("run {bot} greedy random --games 18 --series 2 --threads 1 --log log"));
    let heard = scratch.read("heard");
    let shown = scratch.ok(&format!("replay log --game 17 --bot {bot}"));
    let sent: Vec<&str> = shown.lines().filter_map(|line| line.strip_prefix("> ")).collect();
    assert!(heard.starts_with(sent[0]) && sent.len() > 4);
    // An `end` takes no answer, so an earlier process may write its own among the lines of the last one.
    let in_order = heard.lines().filter(|line| !line.contains("\"end\"") || sent.contains(line));
    assert!(in_order.collect::<Vec<_>>().ends_with(&sent[1..]), "{heard}\n{shown}");
    assert!(shown.contains("\n! starting up\n< {\"name\": \"unruly\"}\n") && shown.contains("\n! seed "));
    assert!(shown.contains("u played as in the log") && !shown.contains("NOT"));
}

#[test]
fn a_built_in_bot_gets_the_dice_of_the_run() {
    let scratch = scratch();
    scratch.ok("run random greedy --players 4 --games 8 --log log");
    for bot in ["random", "greedy"] {
        assert!(
            scratch.ok(&format!("replay log --game 6 --bot {bot}")).contains(&format!("{bot} played as in the log"))
        );
    }
}

#[test]
fn a_fault_repeats() {
    let scratch = scratch();
    let bot = unruly("sometimes illegal");
    let run = scratch.output(&format!("run {bot} greedy --games 8 --seed 1 --threads 1 --on-fault forfeit --log log"));
    let warning = String::from_utf8(run.stderr).unwrap();
    let number_after = |words| warning.split_once(words).unwrap().1.split_once(',').unwrap().0;
    let output = scratch.output(&format!("replay log --game {} --bot {bot}", number_after("in game ")));
    let shown = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(shown.contains(&format!("FAULT at turn {}:", number_after("at turn "))), "{shown}");
    assert!(shown.contains("\n< {\"card\": \"red+++\"") && shown.contains("forfeited"));
}

#[test]
fn bad_input_is_named() {
    let scratch = scratch();
    scratch.write("log", FOREIGN);
    scratch.fails("replay nothing --game 0", 2, &["cannot read nothing"]);
    scratch.fails("replay log --game 5", 2, &["no game 5", "from 0 to 0"]);
    scratch.fails("replay log --turn 8", 2, &["from 1 to 7"]);
    scratch.fails("replay log --bot greedy --seat 2", 2, &["from 0 to 1"]);
    scratch.fails("replay log --bot gredy", 2, &["Did you mean `greedy`?"]);
    scratch.write("wrong", FOREIGN.replace("[2, 3]", "[3, 2]"));
    scratch.fails("replay wrong", 1, &["line 2", "points"]);
}
