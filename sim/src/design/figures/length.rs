//! How long games are for people: in minutes, and at the long and short ends.

use serde::Serialize;

use crate::design::Measured;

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
