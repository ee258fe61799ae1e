//! One table's games.

use shell_sprint_bots::{BotContext, Fault, Player};
use shell_sprint_engine::{Dice, Game, Key, Outcome, Record};

use crate::{Error, GameFault, SeatFault, SteppedGame};

pub(super) struct FinishedGame {
    pub record: Record,
    pub outcome: Outcome,
    pub luck: Key,
    pub logged_faults: Vec<GameFault>,
    /// With the chair of each.
    pub faults: Vec<(usize, Fault)>,
}

/// The chair that has a seat in a game of a sitting.
pub(super) fn chair(seat: usize, game: usize, players: usize) -> usize {
    (seat + game) % players
}

/// The keys of a game's cards and dice. The log shows the dice, so they come through a hash that cannot be undone.
fn keys(sitting: Key, game: usize) -> [Key; 2] {
    [0, 1].map(|part| Key::from_seed(Dice::new(sitting, 2 * game + part).seed()))
}

/// Plays a game for each chair. It gives up, with no games, as soon as the sitting `is_void`.
pub(super) fn play(
    context: &BotContext,
    chairs: &mut [Player],
    key: Key,
    is_void: impl Fn() -> bool,
) -> Result<Vec<FinishedGame>, Error> {
    // What a process played before depends on the threads, so it must not cause a fault here.
    chairs.iter_mut().for_each(Player::excuse_the_past);
    let mut games = Vec::new();
    for number in 0..chairs.len() {
        if is_void() {
            return Ok(Vec::new());
        }
        games.push(play_game(context, chairs, number, keys(key, number))?);
    }
    Ok(games)
}

fn play_game(
    context: &BotContext,
    chairs: &mut [Player],
    number: usize,
    [cards, luck]: [Key; 2],
) -> Result<FinishedGame, Error> {
    let players = chairs.len();
    let mut game = SteppedGame::new(Game::deal(context.rules(), players, cards), luck);
    let mut faults = Vec::new();
    let mut forfeit = |at: SeatFault| match at.fault.is_the_bots() {
        _ if context.is_cancelled() => Err(Error::Interrupted),
        true => {
            faults.push((chair(at.seat, number, players), at.fault));
            Ok(())
        }
        false => Err(Error::Failed(format!("a bot could not be started again: {}", at.fault))),
    };
    chairs.iter_mut().for_each(Player::new_game);
    while !game.is_over() {
        let play = game.choose(&mut chairs[chair(game.mover(), number, players)], &mut forfeit)?;
        // Bots cut their thinking short on an interrupt.
        if context.is_cancelled() {
            return Err(Error::Interrupted);
        }
        game.play(play).expect("a chosen turn is legal");
    }
    for seat in 0..players {
        game.tell_end(seat, &mut chairs[chair(seat, number, players)], &mut forfeit)?;
    }
    Ok(FinishedGame {
        record: game.record().clone(),
        outcome: game.outcome(),
        luck,
        logged_faults: game.faults().to_vec(),
        faults,
    })
}
