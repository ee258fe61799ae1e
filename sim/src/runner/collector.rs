//! The thread that called `run`: it merges tallies, writes transcripts and reports progress, in the order of the deals.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use shell_sprint_bots::{Monitor, Progress};

use super::queue::{Chunk, Queue, WorkerMessage};
use super::stage::StageState;
use crate::transcripts::sink::Sinks;
use crate::{ByTranscript, CheckpointStore, Error, Experiment, FileMark, Tally, Transcript};

const POLL: Duration = Duration::from_millis(50);
/// How often the store is told of a stage that is under way.
const NOTE_EVERY: Duration = Duration::from_millis(250);

pub struct Collector<'a, 'b, E: Experiment> {
    pub stage: &'a mut StageState<'b, E>,
    pub sinks: &'a mut Sinks,
    pub monitor: &'a Monitor,
    pub store: Option<&'a dyn CheckpointStore>,
}

impl<E: Experiment> Collector<'_, '_, E> {
    /// Collects until the stage is over. It then drops `messages`, so that no thread is left waiting to hand over text.
    pub fn run(mut self, queue: &Queue<E>, messages: Receiver<WorkerMessage<E::Tally>>) -> Result<(), Error> {
        let mut ends = self.sinks.ends();
        let ended = self.collect(queue, messages, &mut ends);
        if ends != self.sinks.ends() {
            drop(self.sinks.cut(ends));
        }
        self.show(true);
        let noted = self.note(ends);
        if let (Err(_), Some(store)) = (&ended, self.store) {
            // This comes before any thread is waited for, since a bot may be stuck. A later save reports a failure.
            drop(store.save());
        }
        ended.and(noted)
    }

    /// `ends` is kept where the counted games end in the files.
    fn collect(
        &mut self,
        queue: &Queue<E>,
        messages: Receiver<WorkerMessage<E::Tally>>,
        ends: &mut ByTranscript<FileMark>,
    ) -> Result<(), Error> {
        let experiment = self.stage.experiment;
        let mut early = BTreeMap::new();
        let mut begun = BTreeMap::new();
        let mut noted_at = Instant::now();
        let first = self.stage.done;
        let mut noted_deals = first;
        self.show(false);
        while !self.stage.is_over() {
            if self.stage.done > noted_deals && noted_at.elapsed() >= NOTE_EVERY {
                self.note(*ends)?;
                noted_at = Instant::now();
                noted_deals = self.stage.done;
            }
            if let Some(texts) = begun.get(&self.stage.done) {
                if !self.write_text(texts)? {
                    begun.remove(&self.stage.done);
                }
                continue;
            }
            let Some(Chunk { deals, played }) = early.remove(&self.stage.done) else {
                match messages.recv_timeout(POLL) {
                    _ if self.monitor.is_cancelled() => return Err(Error::Interrupted),
                    Ok(WorkerMessage::Begun(first, texts)) => drop(begun.insert(first, texts)),
                    Ok(WorkerMessage::Played(chunk)) => drop(early.insert(chunk.deals.start, chunk)),
                    // Before the first games, bots may be in training, and tell of their own progress.
                    Err(RecvTimeoutError::Timeout) if self.stage.done == first => continue,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Err(Error::Failed("the threads ended early".into())),
                }
                self.show(false);
                continue;
            };
            let (part, transcript) = played?;
            self.sinks.write(transcript.texts())?;
            *ends = self.sinks.ends();
            self.stage.tally.merge(&part);
            self.stage.done = deals.end;
            if experiment.next_look(deals.start) == Some(deals.end) {
                self.stage.look = experiment.look(&self.stage.tally);
            }
            queue.chunk_collected();
        }
        Ok(())
    }

    /// Writes the next piece of a chunk's text, if one comes soon. False once the chunk has no more.
    fn write_text(&mut self, texts: &Receiver<Transcript>) -> Result<bool, Error> {
        match texts.recv_timeout(POLL) {
            _ if self.monitor.is_cancelled() => Err(Error::Interrupted),
            Ok(transcript) => self.sinks.write(transcript.texts()).map(|()| true),
            Err(error) => Ok(error == RecvTimeoutError::Timeout),
        }
    }

    fn note(&self, ends: ByTranscript<FileMark>) -> Result<(), Error> {
        self.store.map_or(Ok(()), |store| store.note(self.stage.saved(ends)))
    }

    fn show(&self, ended: bool) {
        let StageState { name, experiment, share, look, .. } = &*self.stage;
        let games = self.stage.games();
        let total_games = share * experiment.games_per_deal();
        self.monitor.report(Progress { stage: name, games, total_games, note: &look.note, ended });
    }
}
