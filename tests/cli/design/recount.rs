//! `balance`'s figures, counted again from its log by other code.

use serde_json::Value;
use shell_sprint_engine::{Card, Colour, Game, Move, Record, Rules};

use super::{card, list, mean};
use crate::common::{Scratch, lines_of_json};

const GAMES: usize = 400;

/// The game before each turn, and at the end.
fn course(rules: &Rules, game: &Value) -> (Vec<Game>, Record) {
    let roles: Vec<Colour> = serde_json::from_value(game["roles"].clone()).unwrap();
    let hands: Vec<Vec<Card>> = serde_json::from_value(game["hands"].clone()).unwrap();
    let mut record = Record::new(Game::from_opening(rules, &roles, &hands).unwrap());
    let mut states = vec![*record.game()];
    for turn in list(&game["moves"]) {
        let play = serde_json::from_value::<Move>(turn.clone()).ok();
        record.replay(play, serde_json::from_value(turn["drew"].clone()).unwrap()).unwrap();
        states.push(*record.game());
    }
    (states, record)
}

fn win(game: &Game, seat: usize) -> f64 {
    f64::from(game.outcome().standings[seat].share_of(0)) / 60.0
}

fn leader(game: &Game) -> Option<usize> {
    (0..game.players()).find(|&seat| win(game, seat) == 1.0)
}

fn average(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn every_figure_of_the_ordinary_games_is_in_the_log() {
    let scratch = Scratch::new();
    let results = scratch.results(&format!(
        "balance --bot greedy --seed 3 --players 3 --games {GAMES} --set hand=2 --set max_turns=60 --log games.jsonl"
    ));
    scratch.ok("verify games.jsonl");
    let log = lines_of_json(&scratch.read("games.jsonl"));
    let rules: Rules = serde_json::from_value(log[0]["rules"].clone()).unwrap();
    let games: Vec<_> = log[1..].iter().map(|game| course(&rules, game)).collect();
    assert_eq!(games.len(), GAMES);
    let agrees = |estimate: &Value, recounted: f64| {
        assert!(recounted > 0.0 && (mean(estimate) - recounted).abs() < 1e-9, "{estimate} is not {recounted}");
    };
    let records = || games.iter().map(|(_, record)| record);
    let ends = || records().map(Record::game);
    let share = |holds: bool| f64::from(u8::from(holds));

    agrees(&results["seats"][1]["win_rate"], average(ends().map(|end| win(end, 1))));
    let blue = |end: &Game| Some(win(end, end.roles().iter().position(|&role| role == Colour::Blue)?));
    agrees(&results["colours"][2]["win_rate"], average(ends().filter_map(blue)));
    agrees(&results["turns"], average(ends().map(|end| end.turns() as f64)));
    agrees(&results["stall_rate"], average(ends().map(|end| share(end.outcome().stalled))));
    agrees(&results["reshuffles"], average(records().map(|record| record.reshuffles().into())));
    let turns = || records().flat_map(Record::history);
    agrees(&results["pass_rate"], average(turns().map(|turn| share(turn.play.is_none()))));

    let changes = |states: &[Game]| {
        let leaders: Vec<usize> = states.iter().filter_map(leader).collect();
        leaders.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64
    };
    agrees(&results["lead_changes"], average(games.iter().map(|(states, _)| changes(states))));
    let half_time =
        |(states, record): &(Vec<Game>, Record)| Some(win(record.game(), leader(&states[record.game().turns() / 2])?));
    agrees(&results["half_time_leader_wins"], average(games.iter().filter_map(half_time)));

    for name in ["red-", "colour-", "rainbow-"] {
        let cards = Card::named(name).unwrap();
        let figures = card(&results, name);
        let played = turns().filter(|turn| turn.play.is_some_and(|play| cards.contains(&play.card))).count();
        agrees(&figures["played"], played as f64 / GAMES as f64);
        let states = || games.iter().flat_map(|(states, _)| &states[..states.len() - 1]);
        let held =
            |game: &Game| game.hand(game.mover()).iter().copied().filter(|it| cards.contains(it)).collect::<Vec<_>>();
        agrees(&figures["held"], average(states().map(|game| share(!held(game).is_empty()))));
        let stuck = |game: &Game, held: Card| share(game.legal_moves().iter().all(|play| play.card != held));
        agrees(
            &figures["unplayable"],
            average(states().flat_map(|game| held(game).into_iter().map(|it| stuck(game, it)))),
        );
    }
}
