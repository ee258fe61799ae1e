//! One table's games. Each entrant keeps its *chair* throughout, while the seats, which say who moves first, go round.

use shell_sprint_bots::{BotContext, Fault, SeatFault, SteppedGame};
use shell_sprint_engine::{Dice, Game, Key, Series};

use super::FAULTS_THAT_EJECT;
use super::pool::EntrantPool;
use crate::Error;
use crate::playing::bot_table::{BotTable, check_cancelled};

/// The games of a sitting, and who has which seat in each.
#[derive(Clone, Copy, Debug)]
pub(super) struct SittingFormat {
    pub players: usize,
    /// The games in a series, if series are played.
    pub series: Option<usize>,
}

impl SittingFormat {
    /// The games in a sitting, in which each chair begins one game or one series.
    pub fn games(self) -> usize {
        self.players * self.series.unwrap_or(1)
    }

    /// How many games of its series came before this game of the sitting.
    pub fn leg(self, game: usize) -> usize {
        game % self.series.unwrap_or(1)
    }

    /// The chair that has each seat in a game of the sitting.
    pub fn chairs(self, game: usize) -> Vec<usize> {
        let first = game / self.series.unwrap_or(1) + self.leg(game);
        (0..self.players).map(|seat| (first + seat) % self.players).collect()
    }
}

pub(super) struct SittingGame {
    pub game: SteppedGame,
    /// Each fault, with the chair that made it.
    pub faults: Vec<(usize, Fault)>,
}

/// Plays a sitting of the entrants in these chairs. It gives up, with no games, as soon as the sitting `is_void`, and
/// it ends early once a chair has faulted often enough to be ejected.
pub(super) fn play(
    context: &BotContext,
    format: SittingFormat,
    pool: &EntrantPool,
    entrants: &[usize],
    key: Key,
    is_void: impl Fn() -> bool,
) -> Result<Vec<SittingGame>, Error> {
    let new_player = |chair: usize| {
        let mut player = pool.take(entrants[chair]);
        // What a process played before depends on the threads, so it must not cause a fault here.
        player.allow_one_retry();
        player
    };
    // Each chair counts as a bot of its own at the table.
    let mut table = BotTable::new(context, format.players);
    let mut play_all = || {
        let mut games: Vec<SittingGame> = Vec::new();
        for number in 0..format.games() {
            if is_void() {
                return Ok(Vec::new());
            }
            // The log shows the dice, so both keys come through a hash that cannot be undone.
            let [cards, luck] = [0, 1].map(|part| Key::from_seed(Dice::new(key, 2 * number + part).seed()));
            let series = match format.leg(number) {
                0 => format.series.map(|games| Series::new(games, format.players)),
                _ => table.game.series_after(),
            };
            let opening = Game::deal(context.rules(), format.players, cards);
            table.begin_game(opening, luck, &format.chairs(number), new_player);
            table.game.set_series(series);
            games.push(play_game(context, &mut table)?);
            let faults_running =
                |chair| games.iter().rev().take_while(|it| it.faults.iter().any(|(own, _)| *own == chair)).count();
            if (0..format.players).any(|chair| faults_running(chair) >= FAULTS_THAT_EJECT as usize) {
                break;
            }
        }
        Ok(games)
    };
    let games = play_all();
    for (&entrant, players) in entrants.iter().zip(table.players) {
        players.into_iter().for_each(|player| pool.give_back(entrant, player));
    }
    games
}

/// Every fault of a bot's own forfeits the game.
fn play_game(context: &BotContext, table: &mut BotTable) -> Result<SittingGame, Error> {
    let mut faults = Vec::new();
    let mut forfeit = |chair, at: SeatFault| {
        if !at.fault.is_the_bots() {
            return Err(Error::Failed(format!("a bot could not be started again: {}", at.fault)));
        }
        faults.push((chair, at.fault));
        Ok(())
    };
    table.play_to_the_end(context, None, &mut forfeit)?;
    check_cancelled(context)?;
    table.end_game(context, None, &mut forfeit)?;
    Ok(SittingGame { game: table.game.clone(), faults })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_chair_begins_one_series_and_the_first_move_passes_on_within_it() {
        let format = SittingFormat { players: 3, series: Some(2) };
        let first_movers: Vec<usize> = (0..format.games()).map(|game| format.chairs(game)[0]).collect();
        assert_eq!(first_movers, [0, 1, 1, 2, 2, 0]);
        assert_eq!(format.chairs(3), [2, 0, 1]);
    }
}
