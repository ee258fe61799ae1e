//! How a game ends. Each count leaves out a game that stalled.

use shell_sprint_engine::{Board, Card, Move};

use super::pace::WatchedGame;

const LEFT_OUT: (i64, i64) = (0, 0);

/// The seat that ended the race, and its move.
fn last_move(game: &WatchedGame) -> Option<(usize, Move)> {
    let turn = game.record.history().last().filter(|_| !game.outcome.stalled)?;
    Some((turn.seat.into(), turn.play?))
}

/// Whether the last card was played by a seat with no share of the win.
pub fn ended_by_loser(game: &WatchedGame) -> (i64, i64) {
    last_move(game).map_or(LEFT_OUT, |(seat, _)| ((game.outcome.standings[seat].share_of(0) == 0).into(), 1))
}

/// The share of the win, in sixtieths, of the first owned turtle that stood alone on the cabbage.
pub fn first_arrival_wins(game: &WatchedGame) -> (i64, i64) {
    let end = game.record.game();
    let cabbage = end.rules().cabbage();
    let mut lone = game.boards.iter().filter(|board| board.count_on(cabbage) == 1);
    let seat = lone.find_map(|board| end.roles().iter().position(|&role| board.spot(role).field == cabbage));
    seat.filter(|_| !game.outcome.stalled).map_or(LEFT_OUT, |seat| (game.outcome.standings[seat].share_of(0).into(), 1))
}

/// Whether the last mover could not end the game with a win of their own, but could choose who else won it.
pub fn kingmaker(game: &WatchedGame) -> (i64, i64) {
    let Some((seat, played)) = last_move(game) else { return LEFT_OUT };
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
