//! One step in each of many games, whichever engine plays them.

use shell_sprint_bots::encoding::Observations;
use shell_sprint_bots::encoding::action::actions;
use shell_sprint_bots::encoding::layout::size;
use shell_sprint_engine::{Card, Colour, Outcome, Rules, Series, Standing, TURTLES};

use super::saved::SavedGame;
use super::seats::Seats;
use crate::Error;
use crate::playing::played::series_standing;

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
    /// The games that ended, in no set order.
    pub ended: Vec<EndedGame>,
    /// What a lone agent saw at the end of each of those, if they were begun again.
    pub last: Observations,
}

/// A game that ended in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndedGame {
    /// Its place among the games.
    pub game: usize,
    /// The seat of the agent that took a turn last.
    pub seat: usize,
    /// How it ended.
    pub outcome: Outcome,
    /// Where its series stood when it began, if it is part of one.
    pub series: Option<Series>,
}

impl EndedGame {
    /// If it was the last of a series: each of its seats' points in that series, and standing.
    pub fn series_result(&self, rules: &Rules, players: usize) -> Option<[(f64, Standing); TURTLES]> {
        let series = self.series.filter(|series| series.game() + 1 == series.games())?;
        let standings = self.outcome.standings;
        let totals: [u32; TURTLES] =
            std::array::from_fn(|seat| series.sixtieths(seat) + standings[seat].sixtieths(rules));
        Some(std::array::from_fn(|seat| {
            let seat = seat % players;
            (series.points(seat) + standings[seat].points(rules), series_standing(&totals[..players], totals[seat]))
        }))
    }
}

/// Where one part of the games writes its share of a [`Step`].
pub struct PartOfStep<'a> {
    /// Its rows of the observations and the masks, which are zeros at first.
    pub next: (&'a mut [u8], &'a mut [i8]),
    pub ended: Vec<EndedGame>,
    pub last: Observations,
}

impl PartOfStep<'_> {
    /// The observation and the mask of a game, by its place in the part.
    #[inline(always)]
    pub fn row(&mut self, game: usize) -> (&mut [u8], &mut [i8]) {
        let (size, actions) = (size(self.last.definitions), actions(self.last.definitions));
        (&mut self.next.0[game * size..][..size], &mut self.next.1[game * actions..][..actions])
    }
}

/// What the games are to do before they are shown.
#[derive(Clone, Copy)]
pub enum Orders<'a> {
    /// Each slot begins its first game.
    Begin,
    /// Each game that goes on plays its action, and each that was over gives way to the next.
    Act {
        actions: &'a [i64],
        /// Whether a game that ends gives way in this same step.
        restarts_at_once: bool,
    },
    /// Each game that is marked gives way to the next, ranked as it stands.
    Restart(&'a [bool]),
    Wait,
}

impl Orders<'_> {
    /// The orders for the games from this one on.
    pub fn from(self, first: usize) -> Self {
        match self {
            Self::Act { actions, restarts_at_once } => Self::Act { actions: &actions[first..], restarts_at_once },
            Self::Restart(marks) => Self::Restart(&marks[first..]),
            other => other,
        }
    }
}

/// Some neighbouring slots, in one of the engines. A thread plays one such part. Here games are counted within it.
pub trait Backend: Send {
    /// The first game that goes on and in which its action is not legal, with the agent's turtle.
    fn find_illegal(&self, actions: &[i64]) -> Option<(usize, Colour)>;

    /// Carries out the orders, and shows every game.
    fn play(&mut self, seats: &Seats, orders: Orders, step: &mut PartOfStep) -> Result<(), Error>;

    /// Calls `note` with each seat's turtle and hand, from the agent's on.
    fn secrets(&self, seats: &Seats, game: usize, note: &mut dyn FnMut(Colour, &[Card]));

    fn save(&self, game: usize) -> SavedGame;

    fn load(&mut self, seats: &Seats, game: usize, saved: &SavedGame) -> Result<(), Error>;
}
