//! Following games turn by turn.

use shell_sprint_bots::Beliefs;
use shell_sprint_engine::Record;

use crate::PlayedGame;

/// Someone who follows games turn by turn, as the reference engine plays or replays them. `bot` is a place in the roster.
pub trait Watcher {
    /// Whether it looks at what the seats believe. Only then is it told that.
    fn wants_beliefs(&self) -> bool;

    /// The mover has chosen its turn, and is about to take it.
    fn turn(&mut self, _record: &Record, _bot: usize, _beliefs: Option<&Beliefs>) {}

    /// The game is over. This is called for each seat that has not forfeited.
    fn seat_done(&mut self, _record: &Record, _seat: usize, _bot: usize, _beliefs: Option<&Beliefs>) {}

    /// Every seat is done.
    fn game_done(&mut self, _game: &PlayedGame) {}

    /// Every game of the deal is done.
    fn deal_done(&mut self) {}

    /// The calls that follow are about the deal at this table, of the many that may be under way.
    fn select(&mut self, _table: usize) {}
}
