//! Gives saved stages back, and keeps the log and the records in step with them.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::transcripts::sink::Sinks;
use crate::{CheckpointStore, Error, Mark, SavedStage};

pub type Preparation = Box<dyn FnOnce() -> Result<(), Error> + Send>;

#[derive(Default)]
pub struct History {
    /// What is done before anything is written.
    pub preparation: Option<Preparation>,
    pub store: Option<Arc<dyn CheckpointStore>>,
    /// The saved stages that the command has not come to yet, in the order of their games in the files.
    pub ahead: VecDeque<SavedStage>,
    /// Where the stages that it has come to end.
    pub ends: [Mark; 2],
    pub sinks: Sinks,
    pub headers: [Vec<u8>; 2],
    begun: bool,
}

impl History {
    /// Nothing is touched before the first stage, so that a bot that cannot be built costs nobody a file.
    pub fn begin(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.begun, true) {
            return Ok(());
        }
        self.preparation.take().map_or(Ok(()), |prepare| prepare())?;
        let ends = SavedStage::ends(self.ahead.make_contiguous());
        self.cut(ends, true)
    }

    /// The saved stage of this name, if it can be the next one.
    pub fn find(&self, name: &str) -> Option<&SavedStage> {
        // A file holds the stages in one order, and can grow only at its end.
        let reach = if self.sinks.has_files() { 1 } else { usize::MAX };
        self.ahead.iter().take(reach).find(|stage| stage.name == name)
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
        self.cut(self.ends, false)
    }

    /// Saves first, so that no checkpoint ever counts games that the files have lost.
    fn cut(&mut self, ends: [Mark; 2], first: bool) -> Result<(), Error> {
        self.store.as_ref().map_or(Ok(()), |store| store.save())?;
        self.sinks.cut(ends)?;
        let headers = [0, 1].map(|place| {
            let end = self.sinks.open[place].as_ref()?.end();
            end.map_or(first, |end| end.bytes() == 0).then_some(&self.headers[place][..])
        });
        self.sinks.write(headers)
    }
}
