//! How games end. Each count leaves out a game that stalled.

use shell_sprint_engine::{Board, Card, Game, Record, Rules};

use super::definition::*;
use crate::Scale;
use crate::design::Unit;
use crate::design::stages::examples::Example;
use crate::design::stages::watching::{GameCount, WatchedGame};
use crate::notation::{percent, percentage_points};

pub const MEASURES: &[Definition] = &[
    Definition {
        name: "ending.ended_by_loser",
        label: "ended by a loser",
        quantity: Rate(OtherSeats),
        read: Reading::Counted(GameCount {
            example: Some(Example { total: 1, shows: "a loser plays the last card", turn: last_turn }),
            count: ended_by_loser,
            ..GameCount::SHARE
        }),
        change: Some(|it| format!("A loser ends {} of games", it.number)),
        finding: Some(FindingRule {
            kind: "ending",
            tail: Tail::Above,
            threshold: |standards| standards.ending,
            threshold_text: |standards| {
                format!("losers who end games {} more often than chance", percentage_points(standards.ending))
            },
            text: |it| {
                format!("Ending the game does not pay: {}.", it.rate_of("games are ended by a player who loses"))
            },
            brief: ["losers end it"; 2],
        }),
        goal: goal("ended-by-loser", 0.01),
        chart: chart("Games that a loser ends"),
        ..Definition::of(Ending)
    },
    Definition {
        name: "ending.first_arrival",
        label: "games with a first arrival",
        quantity: Rate(NoLevel),
        read: Reading::Counted(GameCount { count: has_first_arrival, ..GameCount::SHARE }),
        why_not: with_one_finisher,
        goal: goal("first-arrivals", 0.01),
        meaning: Some(|_| "the share of games in which an owned turtle stands alone on the cabbage".into()),
        ..Definition::of(Ending)
    },
    Definition {
        name: "ending.first_arrival_wins",
        label: "first arrival wins",
        quantity: Rate(OneSeat),
        read: Reading::Counted(GameCount {
            example: Some(Example {
                total: 0,
                shows: "the first turtle onto the cabbage does not win",
                turn: turn_of_first_arrival,
            }),
            scale: |_, players| Scale::share(players),
            count: first_arrival_wins,
            ..GameCount::SHARE
        }),
        why_not: with_one_finisher,
        meaning: Some(|_| {
            "how often the first owned turtle to stand alone on the cabbage wins, in the games that have one".into()
        }),
        change: Some(|it| format!("The first turtle onto the cabbage wins {} of the games that have one", it.number)),
        finding: Some(FindingRule {
            kind: "ending",
            tail: Tail::Below,
            threshold: |standards| standards.ending,
            threshold_text: |standards| {
                format!("a first arrival that wins {} less often than chance", percentage_points(standards.ending))
            },
            text: |it| {
                let (wins, share) = (it.rate_of("the time"), it.analysis.figure("ending.first_arrival"));
                let how_often = format!(" Such a first arrival comes in {} of games.", Unit::Share.figure(&share));
                let how_often = if share.observed().is_some() { &how_often } else { "" };
                format!("The first turtle onto the cabbage wins only {wins}.{how_often}")
            },
            brief: ["first arrival loses"; 2],
        }),
        goal: goal("first-arrival-wins", 0.01),
        chart: chart("How often the first turtle onto the cabbage wins"),
        ..Definition::of(Ending)
    },
    Definition {
        name: "ending.kingmaker",
        label: "a loser picks the winner",
        quantity: Rate(NoLevel),
        read: Reading::Counted(GameCount {
            example: Some(Example {
                total: 1,
                shows: "the last player cannot end it with a win, but chooses the winner",
                turn: last_turn,
            }),
            count: kingmaker,
            needs_hands: true,
            ..GameCount::SHARE
        }),
        change: Some(|it| format!("A loser chooses the winner of {} of games", it.number)),
        finding: Some(FindingRule {
            kind: "ending",
            tail: Tail::Above,
            threshold: |standards| standards.kingmaker,
            threshold_text: |standards| format!("a kingmaker in over {} of games", percent(standards.kingmaker)),
            text: |Wording { with_margin, .. }| {
                format!("In {with_margin} of games the last player cannot end it with a win, but chooses the winner.")
            },
            brief: ["kingmakers"; 2],
        }),
        meaning: Some(|_| {
            "the share of games whose last player cannot end it with a win, but chooses the winner".into()
        }),
        goal: goal("kingmaker", 0.005),
        chart: Some(ChartRule { title: "Games in which a loser chooses the winner", from: 0.1 }),
        ..Definition::of(Ending)
    },
];

fn last_turn(record: &Record) -> Option<usize> {
    Some(record.history().len())
}

fn with_one_finisher(rules: &Rules, _: usize) -> Option<&'static str> {
    (rules.finishers() == 1).then_some("with one finisher, the first arrival ends the game")
}

/// The count of a game that adds no observation.
const LEFT_OUT: (i64, i64) = (0, 0);

/// Whether the last card was played by a seat with no share of the win.
fn ended_by_loser(game: &WatchedGame) -> (i64, i64) {
    game.last_move().map_or(LEFT_OUT, |(seat, _)| ((game.outcome.standings[seat].share_of(0) == 0).into(), 1))
}

/// The turn after which an owned turtle first stood alone on the cabbage, and its owner. `boards` begin at the start.
fn first_arrival(end: &Game, boards: impl Iterator<Item = Board>) -> Option<(usize, usize)> {
    let cabbage = end.rules().cabbage();
    let owner = |board: Board| end.roles().iter().position(|&role| board.spot(role).field == cabbage);
    let mut lone = boards.enumerate().filter(|(_, board)| board.count_on(cabbage) == 1);
    lone.find_map(|(turn, board)| Some((turn, owner(board)?)))
}

fn first_arrivals_owner(game: &WatchedGame) -> Option<usize> {
    game.last_move().and(first_arrival(game.record.game(), game.boards.iter().copied())).map(|(_, seat)| seat)
}

/// Whether the game had a first arrival. The turtles that end it may all arrive together.
fn has_first_arrival(game: &WatchedGame) -> (i64, i64) {
    game.last_move().map_or(LEFT_OUT, |_| (first_arrivals_owner(game).is_some().into(), 1))
}

/// The share of the win, in sixtieths, of the first arrival.
fn first_arrival_wins(game: &WatchedGame) -> (i64, i64) {
    first_arrivals_owner(game).map_or(LEFT_OUT, |seat| (game.outcome.standings[seat].share_of(0).into(), 1))
}

fn turn_of_first_arrival(record: &Record) -> Option<usize> {
    let (rules, start) = (record.game().rules(), *record.opening().board());
    let later = record.history().iter().scan(start, |board, turn| {
        *board = turn.play.map_or(*board, |play| board.after(rules, play));
        Some(*board)
    });
    first_arrival(record.game(), std::iter::once(start).chain(later)).map(|(turn, _)| turn)
}

/// Whether the last mover could not end the game with a win of their own, but could choose who else won it.
fn kingmaker(game: &WatchedGame) -> (i64, i64) {
    let Some((seat, played)) = game.last_move() else { return LEFT_OUT };
    let end = game.record.game();
    let (rules, before) = (end.rules(), game.boards[game.boards.len() - 2]);
    let mut hand: Vec<Card> = end.hand(seat).iter().copied().chain([played.card]).collect();
    hand.sort_unstable();
    let winners = |board: Board| {
        let standings = board.standings(rules, end.roles());
        (0..end.players()).map(|seat| u8::from(standings[seat].share_of(0) > 0) << seat).sum::<u8>()
    };
    let moves = before.legal_moves(rules, &hand);
    let boards = moves.iter().map(|&play| before.after(rules, play));
    let endings: Vec<u8> = boards.filter(|board| board.is_finished(rules)).map(winners).collect();
    let could_win = endings.iter().any(|winners| winners >> seat & 1 == 1);
    ((!could_win && endings.iter().any(|&winners| winners != endings[0])).into(), 1)
}
