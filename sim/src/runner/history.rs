//! Gives saved stages back, and keeps the log and the records in step with them.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::transcripts::sink::Sinks;
use crate::{ByTranscript, CheckpointStore, Error, FileMark, SavedStage, TranscriptKind};

type Preparation = Box<dyn FnOnce() -> Result<(), Error> + Send>;

#[derive(Default)]
pub struct StageHistory {
    /// What is done before anything is written.
    pub preparation: Option<Preparation>,
    pub store: Option<Arc<dyn CheckpointStore>>,
    /// The saved stages that the command has not come to yet, in the order of their games in the files.
    pub ahead: VecDeque<SavedStage>,
    pub sinks: Sinks,
    pub headers: ByTranscript<Vec<u8>>,
    /// Where the games of the saved stages that the command has come to end in the files.
    ends: ByTranscript<FileMark>,
    has_begun: bool,
}

impl StageHistory {
    /// Readies the files. That waits for the first stage, so that a bot that cannot be built costs nobody a file.
    /// A run that may play no game leaves the checkpoint as it is, until it has results to write.
    pub fn begin(&mut self, is_read_only: bool) -> Result<(), Error> {
        if std::mem::replace(&mut self.has_begun, true) {
            return Ok(());
        }
        self.preparation.take().map_or(Ok(()), |prepare| prepare())?;
        if !is_read_only {
            self.save()?;
        }
        let ends = SavedStage::ends(self.ahead.make_contiguous());
        self.cut(ends, true)
    }

    /// The saved stage of this name, if it can be the next one.
    pub fn find(&self, name: &str) -> Option<&SavedStage> {
        // A file holds the stages in one order, and can grow only at its end.
        let candidates = if self.sinks.has_files() { 1 } else { usize::MAX };
        self.ahead.iter().take(candidates).find(|stage| stage.name == name)
    }

    /// Goes past a stage that [`find`](Self::find) gave.
    pub fn pass(&mut self, name: &str) {
        let place = self.ahead.iter().position(|stage| stage.name == name);
        if let Some(stage) = place.and_then(|place| self.ahead.remove(place)) {
            self.ends = stage.ends;
        }
    }

    /// Readies the files for new games. Those of later stages stand in their way, and will be played again.
    pub fn make_way(&mut self) -> Result<(), Error> {
        if self.sinks.has_files() { self.forget_the_rest() } else { Ok(()) }
    }

    pub fn forget_the_rest(&mut self) -> Result<(), Error> {
        if self.ahead.is_empty() {
            return Ok(());
        }
        let names: Vec<String> = self.ahead.drain(..).map(|stage| stage.name).collect();
        if let Some(store) = &self.store {
            store.forget(&names);
        }
        // The checkpoint is saved first, so that it never counts games that the files have lost.
        self.save()?;
        self.cut(self.ends, false)
    }

    pub fn save(&self) -> Result<(), Error> {
        self.store.as_ref().map_or(Ok(()), |store| store.save())
    }

    /// Cuts the files back, and gives a header to each that is then empty. A stream gets its header at the start.
    fn cut(&mut self, ends: ByTranscript<FileMark>, is_start: bool) -> Result<(), Error> {
        self.sinks.cut(ends)?;
        let headers = TranscriptKind::BOTH.map(|kind| {
            let end = self.sinks.open[kind].as_ref()?.end();
            end.map_or(is_start, |end| end.bytes() == 0).then_some(&self.headers[kind][..])
        });
        self.sinks.write(headers)
    }
}
