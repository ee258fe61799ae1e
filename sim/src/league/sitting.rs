//! One table's games. Each entrant keeps its *chair* throughout, while the seats, which say who moves first, go round.

use shell_sprint_bots::{BotContext, Fault, Player, SeatFault, SteppedGame};
use shell_sprint_engine::{Dice, Game, Key, Series};

use super::FAULTS_THAT_EJECT;
use crate::Error;

/// The games of a sitting, and who has which seat in each.
#[derive(Clone, Copy)]
pub(super) struct Seating {
    pub players: usize,
    /// The games in a series, if series are played.
    pub series: Option<usize>,
}

impl Seating {
    /// Each chair begins one game, or one series.
    pub fn games(self) -> usize {
        self.players * self.series.unwrap_or(1)
    }

    /// How many games of its series came before this game of the sitting.
    pub fn place_in_series(self, game: usize) -> usize {
        game % self.series.unwrap_or(1)
    }

    /// The chair that has a seat in a game of the sitting.
    pub fn chair(self, seat: usize, game: usize) -> usize {
        (seat + game / self.series.unwrap_or(1) + self.place_in_series(game)) % self.players
    }
}

pub(super) struct FinishedGame {
    pub game: SteppedGame,
    /// Each fault, with the chair that made it.
    pub faults: Vec<(usize, Fault)>,
}

/// The keys of a game's cards and dice. The log shows the dice, so they come through a hash that cannot be undone.
fn keys(sitting: Key, game: usize) -> [Key; 2] {
    [0, 1].map(|part| Key::from_seed(Dice::new(sitting, 2 * game + part).seed()))
}

/// Plays a sitting. It gives up, with no games, as soon as the sitting `is_void`, and it ends early once a chair has
/// faulted often enough to be ejected.
pub(super) fn play(
    context: &BotContext,
    seating: Seating,
    chairs: &mut [Player],
    key: Key,
    is_void: impl Fn() -> bool,
) -> Result<Vec<FinishedGame>, Error> {
    // What a process played before depends on the threads, so it must not cause a fault here.
    chairs.iter_mut().for_each(Player::allow_one_retry);
    let mut games: Vec<FinishedGame> = Vec::new();
    for number in 0..seating.games() {
        if is_void() {
            return Ok(Vec::new());
        }
        let [cards, luck] = keys(key, number);
        let mut game = SteppedGame::new(Game::deal(context.rules(), seating.players, cards), luck);
        game.set_series(match games.last().filter(|_| seating.place_in_series(number) > 0) {
            Some(earlier) => earlier.game.series_after(),
            None => seating.series.map(|games| Series::new(games, seating.players)),
        });
        games.push(play_game(context, chairs, |seat| seating.chair(seat, number), game)?);
        let faults_running =
            |chair| games.iter().rev().take_while(|it| it.faults.iter().any(|(own, _)| *own == chair)).count();
        if (0..seating.players).any(|chair| faults_running(chair) >= FAULTS_THAT_EJECT as usize) {
            break;
        }
    }
    Ok(games)
}

fn play_game(
    context: &BotContext,
    chairs: &mut [Player],
    chair: impl Fn(usize) -> usize,
    mut game: SteppedGame,
) -> Result<FinishedGame, Error> {
    let mut faults = Vec::new();
    let mut forfeit = |at: SeatFault| match at.fault.is_the_bots() {
        _ if context.is_cancelled() => Err(Error::Interrupted),
        true => {
            faults.push((chair(at.seat), at.fault));
            Ok(())
        }
        false => Err(Error::Failed(format!("a bot could not be started again: {}", at.fault))),
    };
    chairs.iter_mut().for_each(Player::new_game);
    while !game.is_over() {
        let play = game.choose(&mut chairs[chair(game.mover())], &mut forfeit)?;
        // Bots cut their thinking short on an interrupt.
        if context.is_cancelled() {
            return Err(Error::Interrupted);
        }
        game.play(play).expect("a chosen turn is legal");
    }
    for seat in 0..chairs.len() {
        game.tell_end(seat, &mut chairs[chair(seat)], &mut forfeit)?;
    }
    Ok(FinishedGame { game, faults })
}
