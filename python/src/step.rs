//! One step of a learner in each of many games, whichever engine plays them.

use shell_sprint::{Colour, Error, Rules};
use shell_sprint_engine::{Record, SHARE, Standing};

use crate::rows::Rows;
use crate::setting::Setting;

/// After this many games running in which the learner never had a move, it is taken never to get one.
pub const MOST_GAMES_WITHOUT_A_MOVE: usize = 10_000;

pub fn never_a_move() -> Error {
    Error::BadInput("by these rules the learner never gets a move. Add cards that can be played.".into())
}

/// What one step gives, with a row for each game.
pub struct Step {
    pub next: Rows,
    /// Only of the games that ended and were begun again.
    pub last: Rows,
    pub points: Vec<f32>,
    pub wins: Vec<f32>,
    pub ended: Vec<bool>,
    pub stalled: Vec<bool>,
}

impl Step {
    pub fn new(games: usize) -> Self {
        let (next, last) = (Rows::with_room(games), Rows::with_room(games / 4));
        let (points, ended) = (vec![0.0; games], vec![false; games]);
        Self { next, last, wins: points.clone(), points, stalled: ended.clone(), ended }
    }

    pub fn note_end(&mut self, game: usize, rules: &Rules, standing: Standing, stalled: bool) {
        self.points[game] = standing.points(rules) as f32;
        self.wins[game] = standing.share_of(0) as f32 / SHARE as f32;
        self.ended[game] = true;
        self.stalled[game] = stalled;
    }
}

/// The games of one seed.
pub trait Engine: Send {
    /// The first game that goes on and in which its action is not legal, with the learner's turtle.
    fn find_illegal(&self, actions: &[i64]) -> Option<(usize, Colour)>;

    /// Plays the action in each game that goes on, and begins another in place of each that was over. At first all are.
    fn play(&mut self, setting: &mut Setting, actions: &[i64], step: &mut Step) -> Result<(), Error>;

    /// One game, and the learner's seat in it.
    fn record(&self, setting: &mut Setting, game: usize) -> Result<(Record, usize), Error>;
}
