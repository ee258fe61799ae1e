//! `examples/rider.py` is `greedy`, as another program.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::json;
use shell_sprint::{BotContext, Dice, Move, Registry, Rules};
use shell_sprint_engine::{Game, Key, Record};

use super::{PYTHON, scratch};
use crate::common::points_of;

const BEST_MOVES: &str = "
import json, rider
print(json.dumps([rider.best_moves(*position) for position in json.load(open('positions.json'))]))";

#[test]
fn greedy_has_the_very_policy_of_rider() {
    let mut positions = Vec::new();
    let mut choices = Vec::new();
    for (rules, players) in [(Rules::sprint(), 2), (Rules::sprint(), 4), (Rules::sprint(), 5), (Rules::classic(), 3)] {
        let mut greedy =
            Registry::builtin().spec("greedy").unwrap().prepare(&BotContext::new(&rules, players)).unwrap().player();
        for key in (0..25).map(Key::from_seed) {
            let mut record = Record::new(Game::deal(&rules, players, key));
            while !record.game().is_over() {
                let game = *record.game();
                let dice = Dice::new(key, record.game().turns());
                let legal = game.legal_moves().to_vec();
                if legal.is_empty() {
                    record.play(None);
                    continue;
                }
                // Dice that between them pick every place in a list of any length that can arise.
                let every_throw = (0..200).map(|throw| Dice::new(Key::default(), throw));
                let best: BTreeSet<Move> =
                    every_throw.filter_map(|dice| greedy.choose(&record, dice).unwrap()).collect();
                positions.push(json!([
                    game.board().towers(&rules),
                    game.roles()[game.mover()],
                    Vec::from_iter(legal.iter().map(|&play| rules.named(play))),
                    rules.finishers()
                ]));
                record.play(Some(dice.pick(&if game.mover() == 0 { legal } else { Vec::from_iter(best.clone()) })));
                choices.push(BTreeSet::from_iter(best.into_iter().map(|play| json!(rules.named(play)).to_string())));
            }
        }
    }
    let scratch = scratch();
    scratch.write("positions.json", json!(positions).to_string());
    let output = Command::new(PYTHON).args(["-c", BEST_MOVES]).current_dir(scratch.path("")).output().unwrap();
    let riders: Vec<Vec<serde_json::Value>> = serde_json::from_slice(&output.stdout).unwrap();
    assert!(riders.len() == choices.len() && riders.len() > 3000);
    for ((riders, greedys), position) in riders.iter().zip(&choices).zip(&positions) {
        assert_eq!(&BTreeSet::from_iter(riders.iter().map(|play| play.to_string())), greedys, "{position}");
    }
}

#[test]
fn rider_scores_as_greedy_does_and_alike_on_any_threads() {
    let scratch = scratch();
    let line = format!("run 'rider=exec:{PYTHON} rider.py' greedy random --games 450 --seed 1");
    let results = scratch.results(&format!("{line} --threads 1"));
    let points = |name, end| points_of(&results, name, end);
    assert!(points("rider", "low") < points("greedy", "high") && points("greedy", "low") < points("rider", "high"));
    assert!(points("rider", "low") > points("random", "high") + 0.5);
    for threads in [2, 7] {
        assert_eq!(scratch.results(&format!("{line} --threads {threads}")), results);
    }
}
