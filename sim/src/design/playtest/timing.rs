//! How long people take over their moves, and how often they ask for a hint.

use serde::Serialize;

use crate::design::Measured;
use crate::design::figures::measured::TrainingsAre;
use crate::log::LoggedGame;
use crate::{Moments, Scale};

/// A move that takes longer than this was a break, and does not count towards the pace.
pub const LONGEST_MOVE_MINUTES: u64 = 5;
const LONGEST_MS: u64 = LONGEST_MOVE_MINUTES * 60_000;

/// The moves that a log has timed.
#[derive(Clone, Debug, Serialize)]
pub struct MoveTiming {
    /// How many there are, without the breaks.
    pub moves: u64,
    /// The seconds that one takes.
    pub seconds: Measured,
    /// The moves that took so long that they were left out.
    pub breaks: u64,
    /// The moves that were made with a hint.
    pub hinted: u64,
}

#[derive(Default)]
pub(super) struct TimingTally {
    milliseconds: Moments,
    breaks: u64,
    hinted: u64,
}

impl TimingTally {
    pub fn add(&mut self, game: &LoggedGame) {
        let (moves, breaks): (Vec<u64>, Vec<u64>) = game.move_ms.iter().flatten().partition(|&&ms| ms <= LONGEST_MS);
        self.milliseconds.add(moves.iter().sum::<u64>() as i64, moves.len() as i64);
        self.breaks += breaks.len() as u64;
        self.hinted += game.hinted.len() as u64;
    }

    pub fn figures(&self) -> Option<MoveTiming> {
        let scale = Scale { unit: 1000.0, least: 0.0, most: LONGEST_MS as f64 / 1000.0, par: 0.0 };
        let seconds = Measured::of([self.milliseconds], scale, TrainingsAre::OnePlayer);
        let (moves, breaks, hinted) = (self.milliseconds.n as u64, self.breaks, self.hinted);
        (moves > 0).then_some(MoveTiming { moves, seconds, breaks, hinted })
    }
}
