use serde_json::json;
use shell_sprint_bots::{Bot, BotContext, BotKind, BotOption, Registry};
use shell_sprint_engine::{Dice, Move, Rules, View};
use shell_sprint_sim::comparison::{CandidateStatus, ComparisonSetup, StoppingRule, Tuner};
use shell_sprint_sim::{OnFault, Roster, Runner};

use super::{PYTHON, count, interval, list, unwrapped, with_outside_bots};
use crate::common::Scratch;

/// Hurries its own turtle on, except on this share of its turns.
struct Runaway(f64);

impl Bot for Runaway {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        let sign = if (dice.seed() % 1000) as f64 / 1000.0 < self.0 { -1 } else { 1 };
        let merit = |&play: &Move| sign * i32::from(view.board_after(play).spot(view.role()).field);
        view.legal_moves().iter().copied().max_by_key(merit).unwrap()
    }
}

#[test]
fn a_rust_bots_planted_best_option_wins_in_a_fraction_of_the_games() {
    let runaway = BotKind::new("runaway", "", |options, _| Runaway((options.number("w") - 13.0).abs() * 0.25));
    let registry = Registry::builtin().with(runaway.option(BotOption::whole("w", 0, 0..=20, "")));
    let bots: Vec<String> = (4..=16).map(|w| format!("runaway:w={w}")).chain(["random".to_owned()]).collect();
    let context = BotContext::new(&Rules::sprint(), 4);
    let roster = Roster::new(&context, &registry.specs(&bots).unwrap().0, OnFault::Stop).unwrap();
    for seed in 0..2 {
        let race = Tuner {
            setup: ComparisonSetup { roster: roster.clone(), opponents: vec![13], seed, series: None },
            settings: vec![serde_json::Map::new(); 13],
            stopping_rule: StoppingRule { alpha: 0.05, margin: 0.02 },
            games_each: 50_000,
        };
        let [tuning, again] = [1, 3]
            .map(|threads| race.run(&mut Runner::new(threads, shell_sprint_bots::Monitor::new()).unwrap()).unwrap());
        assert_eq!(json!(tuning), json!(again));
        let winner = tuning.winner.unwrap();
        let in_the_race = &tuning.candidates[0];
        assert_eq!(winner.identity.name, "runaway:w=13");
        assert!(winner.lead_over_runner_up.low > 0.0 && winner.points.mean != in_the_race.points.mean);
        assert!(tuning.candidates[1..].iter().all(|candidate| candidate.fate == CandidateStatus::Dropped));
        assert!(tuning.games * 10 < tuning.games_in_full, "{} games", tuning.games);
        assert_eq!(
            tuning.games,
            tuning.candidates.iter().map(|candidate| candidate.games).sum::<u64>() + 2 * winner.games
        );
    }
}

#[test]
fn an_outside_bots_planted_best_value_wins() {
    let bot = format!("'mine=exec:{PYTHON} planted.py {{w}} 6 0.5'");
    let results = with_outside_bots()
        .results(&format!("tune {bot} --vary w=4..7 --players 2 --set stones=3 --games 1k --seed 1"));
    assert_eq!((&results["winner"]["set"], &results["winner"]["name"]), (&json!({ "w": 6 }), &json!("mine(6)")));
    assert!(interval(&results["winner"]["lead_over_runner_up"])[0] > 0.0);
    assert!(count(&results["games"]) < count(&results["games_saved"]), "{results}");
}

#[test]
fn candidates_share_their_deals_even_in_different_heats() {
    // These are ten ways to write 0, so any difference between them would be the deals'.
    let levels: Vec<String> = (1..=10).map(|zeros| "0".repeat(zeros)).collect();
    let results = Scratch::new().results(&format!("tune learned --vary hide={} --seed 2", levels.join(",")));
    let candidates = list(&results["candidates"]);
    assert!(candidates.iter().all(|candidate| candidate["points"] == candidates[0]["points"]), "{results}");
    assert!(count(&candidates[0]["games"]) < 5000, "a tie must end the race");
    assert_ne!(results["winner"]["points"]["mean"], candidates[0]["points"]["mean"]);
}

#[test]
fn a_grid_of_built_in_options_is_reported_and_saved() {
    let scratch = Scratch::new();
    let line = "tune mc:rounds={r} --vary r=1,2 --vary rollouts=1..2 --players 2 --games 9 --seed 3";
    let text = unwrapped(&scratch.ok(&format!("{line} --out out")));
    for phrase in ["4 candidates", "players against greedy", "fresh deals", "Raise --games", "from 9 to 10 games"] {
        assert!(text.contains(phrase), "no `{phrase}` in {text}");
    }
    let table = scratch.read("out/candidates.csv");
    assert!(table.lines().count() == 5 && table.contains("mc:rounds=2,rollouts=1"), "{table}");
}

#[test]
fn bad_input_is_refused() {
    let scratch = with_outside_bots();
    for (flags, phrase) in [
        ("mc", "--vary"),
        ("mc --vary rollouts=64", "two candidates"),
        ("mc --vary rolouts=1,2", "`rollouts`"),
        ("mc --vary rollouts=0..2", "cannot be `0`"),
        ("mc:rollouts=4 --vary rollouts=1,2", "given twice"),
        ("mc --vary rollouts=1,2 --vary rollouts=3", "twice"),
        ("mc --vary rollouts=1..999999999999", "at most 200"),
        ("mc --vary rollouts=1..20 --vary rounds=1..20", "20 x 20"),
        ("mc:rollouts={a}{b} --vary a=1,11 --vary b=1,11", "mc:rollouts=111"),
        ("mc:rollouts={wieght} --vary weight=1,2", "`weight`"),
        (&format!("'exec:{PYTHON} rider.py' --vary w=1,2"), "Put {w} in the command"),
        ("'exec:no-such-file {w}' --vary w=1,2", "no-such-file"),
    ] {
        scratch.fails(&format!("tune {flags}"), 2, &[phrase]);
    }
}
