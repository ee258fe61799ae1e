//! The game log and the records on their way from the threads that play to their files.

use std::io::Write;

use crate::{Error, PlayedGame, log, records};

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

    pub fn add(&mut self, game: &PlayedGame) {
        if let Some(text) = &mut self.log {
            log::write_game(text, game);
        }
        if let Some(text) = &mut self.records {
            records::write_game(text, game);
        }
    }
}

/// A file, pipe or device that takes one of the two.
pub struct Sink {
    name: String,
    writer: Box<dyn Write + Send>,
}

impl Sink {
    /// `name` is for messages.
    pub fn new(name: String, writer: impl Write + Send + 'static) -> Self {
        Self { name, writer: Box::new(writer) }
    }

    pub(crate) fn write(&mut self, text: &[u8]) -> Result<(), Error> {
        self.writer.write_all(text).map_err(|error| Error::writing(&self.name, &error))
    }
}
