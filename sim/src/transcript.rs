//! The game log and the records on their way from the threads that play to their files.

use shell_sprint_engine::Rules;

use crate::{PlayedGame, Shard, log, records};

/// The first line of the log, and that of the records.
pub fn headers(rules: &Rules, seed: u64, shard: Shard) -> [Vec<u8>; 2] {
    let mut log = log::header(rules, Some(seed));
    if shard != Shard::WHOLE {
        log.truncate(log.len() - "}\n".len());
        log.extend(format!(",\"shard\":\"{shard}\"}}\n").bytes());
    }
    [log, records::HEADER.into()]
}

/// The text of some consecutive games, for whichever of the log and the records were asked for.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub(crate) log: Option<Vec<u8>>,
    pub(crate) records: Option<Vec<u8>>,
}

impl Transcript {
    /// Whether anything is written of each game.
    pub fn is_wanted(&self) -> bool {
        self.log.is_some() || self.records.is_some()
    }

    pub(crate) fn texts(&self) -> [Option<&[u8]>; 2] {
        [self.log.as_deref(), self.records.as_deref()]
    }

    /// An empty one that takes the same kinds of text.
    pub(crate) fn blank(&self) -> Self {
        Self { log: self.log.as_ref().map(|_| Vec::new()), records: self.records.as_ref().map(|_| Vec::new()) }
    }

    pub(crate) fn append(&mut self, later: &Self) {
        for (text, more) in [&mut self.log, &mut self.records].into_iter().zip(later.texts()) {
            if let (Some(text), Some(more)) = (text, more) {
                text.extend_from_slice(more);
            }
        }
    }

    /// Writes the next game.
    pub fn add(&mut self, game: &PlayedGame) {
        if let Some(text) = &mut self.log {
            log::write_game(text, game);
        }
        if let Some(text) = &mut self.records {
            records::write_game(text, game);
        }
    }
}
