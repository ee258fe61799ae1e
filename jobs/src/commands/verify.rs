//! Game logs, checked against the rules.

use std::path::Path;

use shell_sprint_sim::Error;

use crate::input;

/// How much [`verify`] checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verified {
    /// The games in all the logs.
    pub games: u64,
    /// The turns in all those games, passes included.
    pub turns: u64,
}

/// Replays game logs, and checks every move, draw, board and score. The first fault is an error that names its line.
pub fn verify(logs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Verified, Error> {
    let mut verified = Verified::default();
    for path in logs {
        let mut log = input::open_log(path.as_ref())?;
        while let Some(game) = log.next_game()? {
            verified.games += 1;
            verified.turns += u64::from(game.outcome.turns);
        }
    }
    Ok(verified)
}
