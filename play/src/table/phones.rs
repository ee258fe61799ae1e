//! What a table has when each person plays on a phone. It is saved with the table, so the seats outlast the server.

use serde::{Deserialize, Serialize};

use crate::secret::Secret;

/// This is long enough for a screen at the normal speed to show the last move.
const USUAL_PAUSE_MS: u64 = 2000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Phones {
    /// There is one for each player. A bot's has no secret, and nor has an empty one.
    pub(super) seats: Vec<PhoneSeat>,
    /// How long a bot waits after the turn before its own.
    pub(super) pause_ms: u64,
    /// The table at which the same people play again.
    pub successor: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct PhoneSeat {
    pub secret: Option<Secret>,
    pub wants_next_game: bool,
}

impl Phones {
    pub fn new(players: usize) -> Self {
        Self { seats: vec![PhoneSeat::default(); players], pause_ms: USUAL_PAUSE_MS, successor: None }
    }

    pub(super) fn is_taken(&self, player: usize) -> bool {
        self.seats[player].secret.is_some()
    }
}
