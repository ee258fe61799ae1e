//! The thread that called `run`: it merges tallies, writes transcripts and reports progress, in the order of the deals.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use shell_sprint_bots::{Monitor, Progress};

use super::queue::{Chunk, Queue};
use super::stage::StageState;
use crate::sink::Sinks;
use crate::{CheckpointStore, Error, Experiment, Tally};

const POLL: Duration = Duration::from_millis(50);
/// How often the store is told of a stage that is under way.
const NOTE_EVERY: Duration = Duration::from_millis(250);

pub struct Intake<'a, 'b, E: Experiment> {
    pub stage: &'a mut StageState<'b, E>,
    pub sinks: &'a mut Sinks,
    pub monitor: &'a Monitor,
    pub store: Option<&'a dyn CheckpointStore>,
}

impl<E: Experiment> Intake<'_, '_, E> {
    pub fn run(mut self, queue: &Queue<E>, chunks: &Receiver<Chunk<E::Tally>>) -> Result<(), Error> {
        let ended = self.take_in(queue, chunks);
        self.show(true);
        let noted = self.note();
        if let (Err(_), Some(store)) = (&ended, self.store) {
            // Saved before any thread is waited for, since a bot may be stuck. A later save reports a failure.
            drop(store.save());
        }
        ended.and(noted)
    }

    fn take_in(&mut self, queue: &Queue<E>, chunks: &Receiver<Chunk<E::Tally>>) -> Result<(), Error> {
        let experiment = self.stage.experiment;
        let mut early = BTreeMap::new();
        let mut noted_at = Instant::now();
        let first = self.stage.done;
        let mut noted_deals = first;
        self.show(false);
        while !self.stage.is_over() {
            if self.stage.done > noted_deals && noted_at.elapsed() >= NOTE_EVERY {
                self.note()?;
                noted_at = Instant::now();
                noted_deals = self.stage.done;
            }
            let Some(Chunk { deals, played }) = early.remove(&self.stage.done) else {
                match chunks.recv_timeout(POLL) {
                    _ if self.monitor.is_cancelled() => return Err(Error::Interrupted),
                    Ok(chunk) => drop(early.insert(chunk.deals.start, chunk)),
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
            self.stage.tally.merge(&part);
            self.stage.done = deals.end;
            if experiment.next_look(deals.start) == Some(deals.end) {
                self.stage.look = experiment.look(&self.stage.tally);
            }
            queue.taken_in();
        }
        Ok(())
    }

    fn note(&self) -> Result<(), Error> {
        self.store.map_or(Ok(()), |store| store.note(self.stage.saved(self.sinks.ends())))
    }

    fn show(&self, ended: bool) {
        let StageState { name, experiment, share, look, .. } = &*self.stage;
        let games = self.stage.games();
        let total_games = share * experiment.games_per_deal();
        self.monitor.report(Progress { stage: name, games, total_games, note: &look.note, ended });
    }
}
