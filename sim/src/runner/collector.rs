//! The thread that called `run`: it merges tallies, writes transcripts and reports progress, in the order of the deals.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use shell_sprint_bots::{Monitor, Progress};

use super::history::StageHistory;
use super::queue::Chunk;
use super::stage::StageState;
use crate::{ByTranscript, Error, Experiment, FileMark, Tally};

const POLL: Duration = Duration::from_millis(50);
/// How often the store is told of a stage that is under way.
const NOTE_EVERY: Duration = Duration::from_millis(250);

pub struct Collector<'a, 'b, E: Experiment> {
    stage: &'a mut StageState<'b, E>,
    history: &'a mut StageHistory,
    monitor: &'a Monitor,
    /// The deals that were done before any thread began.
    first: u64,
    /// Where the counted games end in the files.
    ends: ByTranscript<FileMark>,
    /// The deals that the store was last told of, and when.
    noted: (u64, Instant),
}

impl<'a, 'b, E: Experiment> Collector<'a, 'b, E> {
    pub fn new(stage: &'a mut StageState<'b, E>, history: &'a mut StageHistory, monitor: &'a Monitor) -> Self {
        let (first, ends) = (stage.done, history.sinks.ends());
        Self { stage, history, monitor, first, ends, noted: (first, Instant::now()) }
    }

    /// Collects until the stage is over.
    pub fn run(mut self, chunks: Receiver<Vec<Chunk<E::Tally>>>) -> Result<(), Error> {
        let ended = self.collect(chunks);
        if self.ends != self.history.sinks.ends() {
            drop(self.history.sinks.cut(self.ends));
        }
        self.show(true);
        let noted = self.note();
        if ended.is_err() {
            // This comes before any thread is waited for, since a bot may be stuck. A later save reports a failure.
            drop(self.history.save());
        }
        ended.and(noted)
    }

    /// However it ends, it drops `chunks` and all that waits in there, which lets the threads go.
    fn collect(&mut self, chunks: Receiver<Vec<Chunk<E::Tally>>>) -> Result<(), Error> {
        let ended_early = || Error::Failed("the threads ended early".into());
        self.show(false);
        let mut in_hand = Vec::new().into_iter();
        while !self.stage.is_over() {
            let Some(Chunk { deals, texts, played, written }) = in_hand.next() else {
                in_hand = self.receive(&chunks)?.ok_or_else(ended_early)?.into_iter();
                continue;
            };
            while let Some(transcript) = self.receive(&texts)? {
                self.history.sinks.write(transcript.texts())?;
            }
            let played = self.receive(&played)?.ok_or_else(ended_early)?;
            self.show(false);
            let (part, transcript) = played?;
            self.history.sinks.write(transcript.texts())?;
            // The thread may have ended.
            drop(written.send(transcript));
            self.ends = self.history.sinks.ends();
            self.stage.tally.merge(&part);
            self.stage.done = deals.end;
            if self.stage.experiment.next_look(deals.start) == Some(deals.end) {
                self.stage.look = self.stage.experiment.look(&self.stage.tally);
            }
        }
        Ok(())
    }

    /// Waits for a message, and meanwhile tells the store and the monitor of the progress. `None` if no more can come.
    fn receive<T>(&mut self, messages: &Receiver<T>) -> Result<Option<T>, Error> {
        loop {
            if self.stage.done > self.noted.0 && self.noted.1.elapsed() >= NOTE_EVERY {
                self.note()?;
            }
            match messages.recv_timeout(POLL) {
                _ if self.monitor.is_cancelled() => return Err(Error::Interrupted),
                // Before the first games, bots may be in training, and tell of their own progress.
                Err(RecvTimeoutError::Timeout) if self.stage.done == self.first => {}
                Err(RecvTimeoutError::Timeout) => self.show(false),
                message => return Ok(message.ok()),
            }
        }
    }

    fn note(&mut self) -> Result<(), Error> {
        self.history.store.as_ref().map_or(Ok(()), |store| store.note(self.stage.saved(self.ends)))?;
        self.noted = (self.stage.done, Instant::now());
        Ok(())
    }

    fn show(&self, ended: bool) {
        let StageState { name, outline, share, look, .. } = &*self.stage;
        let (games, total_games) = (self.stage.games(), share * outline.games_per_deal);
        self.monitor.report(Progress { stage: name, games, total_games, note: &look.note, ended });
    }
}
