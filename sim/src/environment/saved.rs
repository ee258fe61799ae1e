//! An environment's games as plain data, so that they can be stored and taken up again in either engine.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::SteppedGame;
use shell_sprint_bots::encoding::action::move_of;
use shell_sprint_engine::{Colour, Game};

use super::seats::{Episode, Seats};
use crate::Error;

/// All the games of an environment. Whoever stores them gives them a version, and keeps the environment's settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGames {
    pub(super) seed: u64,
    pub(super) games: Vec<SavedGame>,
}

/// The opponents' moves are kept too, since a later version of a bot may choose others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    pub episode: Episode,
    /// Each turn's action plus 1, as red's owner numbers it, or 0 for a pass.
    pub turns: Vec<u8>,
}

pub fn damaged() -> Error {
    Error::BadInput("the saved games are damaged, or are another environment's. Make a new one.".into())
}

impl SavedGame {
    /// The game as it stands, and the seat of the agent that sees it.
    pub fn replay(&self, seats: &Seats, slot: usize) -> Result<(SteppedGame, usize), Error> {
        let deal = seats.deal(slot, self.episode);
        let mut game = SteppedGame::new(Game::deal(&seats.rules, seats.players(), deal.shuffle), deal.luck);
        game.set_series(self.episode.series);
        for &turn in &self.turns {
            game.play(move_of(&seats.rules, Colour::Red, i64::from(turn) - 1)).map_err(|_| damaged())?;
        }
        let seat = if seats.is_self_play() { game.mover() } else { deal.seat };
        let waits_for_agent = game.mover() == seat && game.asks_mover();
        if game.is_over() || waits_for_agent { Ok((game, seat)) } else { Err(damaged()) }
    }
}
