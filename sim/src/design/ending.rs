//! How a game ends. Each count leaves out a game that stalled.

use shell_sprint_engine::{Board, Card, Game, Record};

use super::pace::WatchedGame;

const LEFT_OUT: (i64, i64) = (0, 0);

/// Whether the last card was played by a seat with no share of the win.
pub fn ended_by_loser(game: &WatchedGame) -> (i64, i64) {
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
pub fn has_first_arrival(game: &WatchedGame) -> (i64, i64) {
    game.last_move().map_or(LEFT_OUT, |_| (first_arrivals_owner(game).is_some().into(), 1))
}

/// The share of the win, in sixtieths, of the first arrival.
pub fn first_arrival_wins(game: &WatchedGame) -> (i64, i64) {
    first_arrivals_owner(game).map_or(LEFT_OUT, |seat| (game.outcome.standings[seat].share_of(0).into(), 1))
}

pub fn turn_of_first_arrival(record: &Record) -> Option<usize> {
    let (rules, start) = (record.game().rules(), *record.opening().board());
    let later = record.history().iter().scan(start, |board, turn| {
        *board = turn.play.map_or(*board, |play| board.after(rules, play));
        Some(*board)
    });
    first_arrival(record.game(), std::iter::once(start).chain(later)).map(|(turn, _)| turn)
}

/// Whether the last mover could not end the game with a win of their own, but could choose who else won it.
pub fn kingmaker(game: &WatchedGame) -> (i64, i64) {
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
