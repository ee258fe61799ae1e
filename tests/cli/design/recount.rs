//! `balance`'s figures, counted again from its log by other code.

use serde_json::Value;
use shell_sprint_engine::{Card, Colour, Game, Move, Record, Rules};

use super::{card, list, mean};
use crate::common::{Scratch, lines_of_json};

const GAMES: usize = 400;

/// The game before each turn, and at the end.
fn course(rules: &Rules, game: &Value) -> (Vec<Game>, Record) {
    let roles: Vec<Colour> = serde_json::from_value(game["roles"].clone()).unwrap();
    let card = |name: &Value| name.as_str().map(|name| rules.card(name).unwrap());
    let hands: Vec<Vec<Card>> =
        list(&game["hands"]).iter().map(|hand| list(hand).iter().filter_map(card).collect()).collect();
    let mut record = Record::new(Game::from_opening(rules, &roles, &hands).unwrap());
    let mut states = vec![*record.game()];
    for turn in list(&game["moves"]) {
        let play =
            card(&turn["card"]).map(|card| Move { card, turtle: turn["turtle"].as_str().unwrap().parse().unwrap() });
        record.replay(play, card(&turn["drew"])).unwrap();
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
    let records = || games.iter().map(|(_, record)| record);
    let ends = || records().map(Record::game);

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
        let cards = Rules::sprint().cards_named(name).unwrap();
        let figures = card(&results, name);
        let played = turns().filter(|turn| turn.play.is_some_and(|play| cards.contains(&play.card))).count();
        agrees(&figures["played"], played as f64 / GAMES as f64);
        let gains = games.iter().flat_map(|(states, record)| {
            let gain = |seat: usize| record.game().outcome().standings[seat].points(&rules) - rules.par(3);
            let copies = |seat: usize| states[0].hand(seat).iter().filter(|it| cards.contains(it)).count();
            (0..3).flat_map(|seat| vec![gain(seat); copies(seat)]).collect::<Vec<_>>()
        });
        assert!((mean(&figures["value"]) - average(gains)).abs() < 1e-9, "{name}");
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

/// The results of `balance`, and each of its games with its line of the log.
fn played(scratch: &Scratch, flags: &str) -> (Value, Vec<(Vec<Game>, Value)>) {
    let results = scratch.results(&format!("balance --seed 3 --no-card-values --log games.jsonl --force {flags}"));
    let log = lines_of_json(&scratch.read("games.jsonl"));
    let rules: Rules = serde_json::from_value(log[0]["rules"].clone()).unwrap();
    (results, log[1..].iter().map(|game| (course(&rules, game).0, game.clone())).collect())
}

#[track_caller]
fn agrees(estimate: &Value, recounted: f64) {
    assert!(recounted > 0.0 && (mean(estimate) - recounted).abs() < 1e-9, "{estimate} is not {recounted}");
}

fn share(holds: bool) -> f64 {
    u8::from(holds).into()
}

fn winners(game: &Game) -> Vec<usize> {
    (0..game.players()).filter(|&seat| win(game, seat) > 0.0).collect()
}

fn is_ended_by_loser(states: &[Game]) -> bool {
    win(&states[states.len() - 1], states[states.len() - 2].mover()) == 0.0
}

fn first_arrivals_win(states: &[Game]) -> Option<f64> {
    let end = states.last().unwrap();
    let owner = |game: &Game| match game.board().towers(game.rules()).last().unwrap()[..] {
        [alone] => game.roles().iter().position(|&role| role == alone),
        _ => None,
    };
    Some(win(end, states.iter().find_map(owner)?))
}

fn has_a_kingmaker(states: &[Game]) -> bool {
    let before = states[states.len() - 2];
    let mut endings = Vec::new();
    for play in before.legal_moves() {
        let mut game = before;
        game.play(Some(play));
        if game.is_over() && !game.outcome().stalled {
            endings.push(winners(&game));
        }
    }
    endings.iter().all(|winners| !winners.contains(&before.mover())) && endings.iter().any(|it| *it != endings[0])
}

#[test]
fn the_ending_is_in_the_log_and_each_game_to_watch_shows_it() {
    for flags in ["--bot random --set max_turns=70", "--bot greedy --players 5 --set stones=2 --set finishers=3"] {
        let scratch = Scratch::new();
        let (results, games) = played(&scratch, &format!("{flags} --games 1500 --out out"));
        let finished = || games.iter().filter(|(_, line)| line["stalled"] == false).map(|(states, _)| &states[..]);
        assert!(flags.contains("greedy") || finished().count() < games.len());
        let ending = &results["ending"];
        agrees(&ending["ended_by_loser"], average(finished().map(|states| share(is_ended_by_loser(states)))));
        agrees(&ending["first_arrival_wins"], average(finished().filter_map(first_arrivals_win)));
        agrees(&ending["first_arrival"], average(finished().map(|it| share(first_arrivals_win(it).is_some()))));
        for (place, figure) in list(&results["ender_places"]).iter().enumerate().take(3) {
            let standing =
                |states: &[Game]| states[states.len() - 1].outcome().standings[states[states.len() - 2].mover()];
            agrees(figure, average(finished().map(|states| f64::from(standing(states).share_of(place)) / 60.0)));
        }
        agrees(&ending["kingmaker"], average(finished().map(|states| share(has_a_kingmaker(states)))));

        let [loser, arrival, kingmaker] =
            [0, 1, 2].map(|place| results["games_to_watch"][place]["game"].as_u64().unwrap());
        let states = |game: u64| &games[game as usize].0;
        assert!(is_ended_by_loser(states(loser)) && has_a_kingmaker(states(kingmaker)));
        assert_eq!(first_arrivals_win(states(arrival)), Some(0.0));
        let drawn = |log: &str| scratch.ok(&format!("replay {log} --game {kingmaker}"));
        assert_eq!(drawn("out/endings.jsonl"), drawn("games.jsonl"));
    }
}

#[test]
fn the_length_and_the_hands_are_in_the_log() {
    let flags = "--bot random --players 5 --games 700 --set stones=3 --seconds-per-turn 70";
    let (results, games) = played(&Scratch::new(), flags);
    let mut turns: Vec<f64> = games.iter().map(|(states, _)| states.len() as f64 - 1.0).collect();
    turns.sort_by(f64::total_cmp);
    agrees(&results["minutes"], average(turns.iter().map(|turns| turns * 70.0 / 60.0)));
    let exceeded = *turns.iter().find(|&limit| turns.iter().filter(|&turns| turns > limit).count() <= 70).unwrap();
    agrees(&results["turns_p90"], exceeded);
    agrees(&results["minutes_p90"], exceeded * 70.0 / 60.0);
    agrees(&results["long_games"], average(turns.iter().map(|turns| share(turns * 70.0 > 1800.0))));
    agrees(&results["short_games"], average(turns.iter().map(|&turns| share(turns < 15.0))));

    let stuck = |game: &Game| {
        let hand = game.hand(game.mover()).iter();
        average(hand.map(|&held| share(game.legal_moves().iter().all(|play| play.card != held))))
    };
    agrees(
        &results["unplayable"],
        average(games.iter().flat_map(|(states, _)| &states[..states.len() - 1]).map(stuck)),
    );
}

#[test]
fn what_each_stone_does_is_in_the_log() {
    let stones = "--set stone.3.steps=2 --set stone.6.stop=true --set stone.7.steps=0";
    let (results, games) = played(&Scratch::new(), &format!("--bot greedy --games 300 {stones}"));
    let arrivals = |(states, line): &(Vec<Game>, Value)| -> Vec<i64> {
        let arrival = |(game, turn): (&Game, &Value)| {
            let steps = turn["card"].as_str()?.chars().map(|sign| i64::from(sign == '+') - i64::from(sign == '-'));
            let from = i64::from(game.board().spot(turn["turtle"].as_str()?.parse().ok()?).field);
            let to = from + steps.sum::<i64>();
            Some(if (from - 6) * (to - 6) < 0 { 6 } else { to })
        };
        states.iter().zip(list(&line["moves"])).filter_map(arrival).collect()
    };
    assert_eq!(list(&results["stones"]).len(), 2);
    for (figures, stone) in list(&results["stones"]).iter().zip([3, 6]) {
        assert_eq!(figures["stone"], stone);
        let count = |game| arrivals(game).iter().filter(|&&field| field == stone).count() as f64;
        agrees(&figures["arrivals"], average(games.iter().map(count)));
    }
}

#[test]
fn each_player_of_a_mixed_table_is_in_the_log() {
    let (results, games) = played(&Scratch::new(), "--table child --table greedy --table greedy --games 500");
    assert_eq!(games.len(), 501);
    for (player, name) in list(&results["table"]).iter().zip(["child", "greedy"]) {
        let seats = || {
            games
                .iter()
                .flat_map(|game| (0..3).filter(|&seat| game.1["bots"][seat] == name).map(move |seat| (game, seat)))
        };
        assert_eq!(player["name"], name);
        agrees(&player["win_rate"], average(seats().map(|((states, _), seat)| win(states.last().unwrap(), seat))));
        agrees(&player["points"], average(seats().map(|((_, line), seat)| line["points"][seat].as_f64().unwrap())));
        for wanted in 0..3 {
            assert_eq!(3 * seats().filter(|&(_, seat)| seat == wanted).count(), seats().count());
        }
    }
}

/// This bot holds that its opponent owns red.
#[test]
fn the_roles_that_are_read_follow_from_the_log() {
    let scratch = Scratch::new();
    scratch.enter("bot", "1 opinions");
    let (results, games) = played(&scratch, "--bot dir:bot --players 2 --games 150 --set stones=3");
    let guess = |game: &Game| {
        let [own, other] = [game.mover(), 1 - game.mover()].map(|seat| game.roles()[seat]);
        let chance = if own == Colour::Red { 0.25 } else { share(other == Colour::Red) };
        (!game.legal_moves().is_empty()).then_some(chance)
    };
    let turns = || games.iter().map(|(states, _)| &states[..states.len() - 1]);
    let second_round = turns().flat_map(|states| states.iter().skip(2).take(2));
    agrees(&results["roles_read_by_round"][1], average(second_round.filter_map(guess)));
    let half_time = turns().flat_map(|states| states.iter().skip(states.len() / 2).take(2));
    agrees(&results["roles_read"], average(half_time.filter_map(guess)));
}
