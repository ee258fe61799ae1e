//! The threads that play. Here deals are counted by their places among the shard's own.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, sync_channel};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use shell_sprint_bots::CancelToken;
use shell_sprint_engine::BATCH;

use crate::{Error, Experiment, MAX_DEALS_AT_ONCE, Shard, Transcript, locked};

/// A thread takes on about this much work at a time, whether that is one deal of costly bots or thousands of cheap
/// ones.
const CHUNK_TIME: Duration = Duration::from_millis(12);
/// The most games in a chunk whose text waits in memory.
const TRANSCRIBED_GAMES: u64 = 960;
/// How many chunks each thread may be ahead of the one that is next to be collected.
const CHUNKS_AHEAD: usize = 4;

/// Some consecutive deals, played.
pub struct Chunk<T> {
    pub deals: Range<u64>,
    pub played: Result<(T, Transcript), Error>,
}

/// What a thread tells the collector.
pub enum WorkerMessage<T> {
    /// It has begun the chunk with this first deal, and will hand over text here if there is too much to hold.
    Begun(u64, Receiver<Transcript>),
    Played(Chunk<T>),
}

/// Hands out the deals. A thread comes here once for each chunk, never for each game.
pub struct Queue<'a, E> {
    state: Mutex<QueueState>,
    changed: Condvar,
    threads: usize,
    blank: Transcript,
    experiment: &'a E,
    shard: Shard,
    total: u64,
    cancel: &'a CancelToken,
}

struct QueueState {
    next_deal: u64,
    chunks_out: usize,
    closed: bool,
}

/// Lets the threads go, however the collector ends.
pub struct CloseOnDrop<'a, E: Experiment>(pub &'a Queue<'a, E>);

impl<E: Experiment> Drop for CloseOnDrop<'_, E> {
    fn drop(&mut self) {
        locked(&self.0.state).closed = true;
        self.0.changed.notify_all();
    }
}

impl<'a, E: Experiment> Queue<'a, E> {
    pub fn new(
        experiment: &'a E,
        shard: Shard,
        deals: Range<u64>,
        threads: usize,
        blank: Transcript,
        cancel: &'a CancelToken,
    ) -> Self {
        let state = Mutex::new(QueueState { next_deal: deals.start, chunks_out: 0, closed: false });
        Self { state, changed: Condvar::new(), threads, blank, experiment, shard, total: deals.end, cancel }
    }

    /// Makes room for another chunk.
    pub fn chunk_collected(&self) {
        locked(&self.state).chunks_out -= 1;
        self.changed.notify_one();
    }

    fn claim(&self, wanted: u64) -> Option<Range<u64>> {
        let busy = |state: &mut QueueState| !state.closed && state.chunks_out >= CHUNKS_AHEAD * self.threads;
        let mut state = self.changed.wait_while(locked(&self.state), busy).unwrap_or_else(PoisonError::into_inner);
        let first = state.next_deal;
        let total = self.total;
        if state.closed || first >= total || self.cancel.is_cancelled() {
            return None;
        }
        // Chunks shrink towards the end, so that the threads finish together, but cheap ones still fill whole batches.
        let fair = ((total - first) / (2 * self.threads as u64)).max(self.experiment.deals_together()).max(1);
        let size = wanted.min(if wanted > 4 * BATCH as u64 { fair.next_multiple_of(BATCH as u64) } else { fair });
        state.next_deal = (first + size).min(total).min(self.experiment.next_look(first).unwrap_or(total));
        state.chunks_out += 1;
        Some(first..state.next_deal)
    }

    pub fn work(&self, sender: &Sender<WorkerMessage<E::Tally>>) {
        let most =
            if self.blank.is_wanted() { TRANSCRIBED_GAMES.div_ceil(self.experiment.games_per_deal()) } else { 1 << 24 };
        let fewest = self.experiment.deals_together().clamp(1, most);
        let mut worker = None;
        let mut wanted = fewest;
        let mut blank = self.blank.clone();
        while let Some(deals) = self.claim(wanted) {
            if blank.is_wanted() {
                let (outlet, texts) = sync_channel(0);
                blank.outlet = Some(outlet);
                drop(sender.send(WorkerMessage::Begun(deals.start, texts)));
            }
            let start = Instant::now();
            let play = || self.play(worker.get_or_insert_with(|| self.experiment.worker()), deals.clone(), blank);
            let played = catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| {
                Err(Error::Failed(
                    "a thread panicked. The message above says where; if in a bot, mend that bot.".into(),
                ))
            });
            let time = start.elapsed();
            if time < CHUNK_TIME && deals.end - deals.start == wanted {
                wanted = (wanted * 2).min(most);
            } else if time > 4 * CHUNK_TIME {
                wanted = (wanted / 2).max(fewest);
            }
            let failed = played.is_err();
            blank = played.as_ref().map_or(&self.blank, |(_, transcript)| transcript).blank_as_large();
            if sender.send(WorkerMessage::Played(Chunk { deals, played })).is_err() || failed {
                return;
            }
        }
    }

    fn play(
        &self,
        worker: &mut E::Worker,
        deals: Range<u64>,
        mut transcript: Transcript,
    ) -> Result<(E::Tally, Transcript), Error> {
        let mut tally = self.experiment.empty_tally();
        let mut numbers = Vec::with_capacity(MAX_DEALS_AT_ONCE);
        for first in deals.clone().step_by(MAX_DEALS_AT_ONCE) {
            numbers.clear();
            self.shard.deals(first..deals.end.min(first + MAX_DEALS_AT_ONCE as u64), &mut numbers);
            self.experiment.play(worker, &numbers, &mut tally, &mut transcript)?;
        }
        transcript.outlet = None;
        // Bots cut their thinking short on an interrupt, so such games must not count.
        if self.cancel.is_cancelled() { Err(Error::Interrupted) } else { Ok((tally, transcript)) }
    }
}
