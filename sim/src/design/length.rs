//! How long games are for people: in minutes, and at the long and short ends.

use serde::Serialize;
use shell_sprint_engine::Rules;

use super::Measured;
use super::games::{GamesTally, moments};
use super::inherited::Inheritance;
use super::pace::RARE;
use crate::Scale;

/// A game that takes more than this drags.
pub const LONG_MINUTES: f64 = 30.0;
/// A game is short if somebody has had fewer turns than this.
pub const FEW_TURNS: usize = 3;

/// The length of a game, as people feel it.
#[derive(Clone, Debug, Serialize)]
pub struct Length {
    /// How long a turn was taken to last.
    pub seconds_per_turn: f64,
    /// The mean length of a game.
    pub minutes: Measured,
    /// The turns that one game in ten exceeds.
    pub turns_p90: Measured,
    /// The minutes that one game in ten exceeds.
    pub minutes_p90: Measured,
    /// The share of games that take over 30 minutes.
    pub long_games: Measured,
    /// The share of games that are over before everybody has had three turns.
    pub short_games: Measured,
}

impl Length {
    /// `games` is by training.
    pub(super) fn new(
        games: &[GamesTally],
        turns: Measured,
        (rules, players): (&Rules, usize),
        seconds_per_turn: f64,
        inherited: &Inheritance,
    ) -> Self {
        let share = |counts: &dyn Fn(usize) -> bool| {
            let of_one = |tally: &GamesTally| moments(&tally.lengths, (0..).map(|turns| counts(turns).into()));
            inherited.share(Measured::of(games.iter().map(of_one), RARE))
        };
        let lengths: Vec<&[u64]> = games.iter().map(|tally| &tally.lengths[..]).collect();
        let turns_p90 = inherited.turns(Measured::ninth_decile(&lengths, Scale::turns(rules)));
        Self {
            seconds_per_turn,
            minutes: turns.times(seconds_per_turn / 60.0),
            turns_p90,
            minutes_p90: turns_p90.times(seconds_per_turn / 60.0),
            long_games: share(&|turns| turns as f64 * seconds_per_turn > 60.0 * LONG_MINUTES),
            short_games: share(&|turns| turns < FEW_TURNS * players),
        }
    }
}
