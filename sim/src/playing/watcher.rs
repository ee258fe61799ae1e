//! Following games turn by turn.

use shell_sprint_bots::Beliefs;
use shell_sprint_engine::{Board, Colour, Game};

use crate::PlayedGame;

/// What a seat believes of the roles, in one of its turns or at the end of the game.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// The seat that believes it.
    pub seat: usize,
    /// Its bot's place in the roster.
    pub bot: usize,
    /// The number of turns before it.
    pub turns: usize,
    /// Where the turtles then stand, or `None` once the game is over.
    pub board: Option<Board>,
    /// Not every bot has any.
    pub beliefs: Option<Beliefs>,
}

/// Someone who follows games as the reference engine plays or replays them.
pub trait Watcher {
    /// Whether it looks at what the seats believe. Only then is it given [readings](Self::read).
    fn wants_beliefs(&self) -> bool;

    /// Whether it looks at the turns. If not, a game of the vector engine need not be replayed for it.
    fn wants_turns(&self) -> bool;

    /// Is given the next readings of a game with these `roles`: one for each turn, and then one for each seat that has
    /// not forfeited. After the first round, a turn without beliefs may have none.
    fn read(&mut self, _roles: &[Colour], _readings: &[Reading]) {}

    /// The mover has chosen its turn, and is about to take it.
    fn turn(&mut self, _game: &Game) {}

    /// The game whose turns it was shown has ended.
    fn ending(&mut self, _game: &PlayedGame) {}

    /// A game is done, whether its turns were shown or not.
    fn game_done(&mut self) {}

    /// Every game of the deal is done.
    fn deal_done(&mut self) {}

    /// The calls that follow are about the deal at this table, of the many that may be under way.
    fn select(&mut self, _table: usize) {}
}
