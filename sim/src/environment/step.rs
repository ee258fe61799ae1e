//! One step in each of many games, whichever engine plays them.

use shell_sprint_engine::{Colour, Outcome, Record};

use super::observation::Observations;
use super::seats::Seats;
use crate::Error;

/// After this many games running in which no agent had a move, they are taken never to get one.
pub const MOST_GAMES_WITHOUT_A_MOVE: usize = 10_000;

pub fn never_a_move() -> Error {
    Error::BadInput("by these rules the learner never gets a move. Add cards that can be played.".into())
}

/// What one step gives.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// What the agent that is to move sees, in each game.
    pub next: Observations,
    /// The games that ended, in their order.
    pub ended: Vec<EndedGame>,
    /// What the agent that moved saw at the end of each of those, if they were begun again.
    pub last: Observations,
}

/// A game that ended in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndedGame {
    /// Its place among the games.
    pub game: usize,
    /// The seat of the agent that moved in this step.
    pub seat: usize,
    /// How it ended.
    pub outcome: Outcome,
}

/// The games of one seed, in one of the engines.
pub trait Backend: Send {
    /// The first game that goes on and in which its action is not legal, with the agent's turtle.
    fn find_illegal(&self, actions: &[i64]) -> Option<(usize, Colour)>;

    /// Plays the action in each game that goes on, and begins another in place of each that was over. At first all are.
    fn play(
        &mut self,
        seats: &mut Seats,
        actions: &[i64],
        restarts_at_once: bool,
        step: &mut Step,
    ) -> Result<(), Error>;

    /// One game, and the seat whose row it last gave.
    fn record(&self, seats: &mut Seats, game: usize) -> Result<(Record, usize), Error>;
}
