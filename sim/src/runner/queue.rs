//! The threads that play. Here deals are counted by their places among the shard's own.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::time::{Duration, Instant};

use shell_sprint_bots::CancelToken;
use shell_sprint_engine::BATCH;

use crate::playing::batching::GAMES_FOR_EACH_TABLE;
use crate::{Error, Experiment, MAX_DEALS_AT_ONCE, Outline, Shard, Transcript, locked};

/// A thread takes on about this much work at a time, whether that is one deal of costly bots or thousands of cheap
/// ones.
const CHUNK_TIME: Duration = Duration::from_millis(12);
/// The most games in a chunk whose text waits in memory.
const TRANSCRIBED_GAMES: u64 = 960;
/// How many chunks each thread may be ahead of the one that is next to be collected.
pub const CHUNKS_AHEAD: usize = 4;

/// Some consecutive deals that a thread has begun.
pub struct Chunk<T> {
    pub deals: Range<u64>,
    /// Text is handed over here if there is too much to hold. It closes when the deals have been played.
    pub texts: Receiver<Transcript>,
    /// The tally, with the rest of the text.
    pub played: Receiver<Result<(T, Transcript), Error>>,
    /// Text that has been written goes back here, so that its memory is used again.
    pub written: Sender<Transcript>,
}

/// Hands out the deals. A thread comes here once for each chunk, never for each game.
pub struct Queue<'a, E> {
    /// The deals that no thread has taken yet.
    pub left: Mutex<Range<u64>>,
    pub threads: usize,
    pub blank: Transcript,
    pub experiment: &'a E,
    pub outline: Outline,
    pub shard: Shard,
    pub cancel: &'a CancelToken,
}

impl<E: Experiment> Queue<'_, E> {
    /// Takes up to `wanted` of the deals that are `left`, and splits them at each look.
    fn claim(&self, left: &mut Range<u64>, wanted: u64) -> Vec<Range<u64>> {
        let (Range { start, end }, together) = (left.clone(), self.outline.deals_together.max(1));
        // Chunks shrink towards the end, so that the threads finish together, but cheap ones still fill whole batches.
        let fair = ((end - start) / (2 * self.threads as u64)).max(together);
        let size = wanted.min(if wanted > 4 * BATCH as u64 { fair.next_multiple_of(BATCH as u64) } else { fair });
        let look_after = |deal: u64| self.experiment.next_look(deal).unwrap_or(end);
        // Deals beyond a look may never count. Only a batched bot is given any, and at first no more than fill one batch.
        let beyond_looks = start.clamp(together.div_ceil(GAMES_FOR_EACH_TABLE as u64), together);
        left.start = (start + size).min(end).min(look_after(start).max(start + beyond_looks));
        let starts = std::iter::successors(Some(start), |&deal| Some(look_after(deal)));
        starts.take_while(|&deal| deal < left.start).map(|deal| deal..look_after(deal).min(left.start)).collect()
    }

    /// Plays chunks until none is left, or the collector takes no more.
    pub fn work(&self, collector: &SyncSender<Vec<Chunk<E::Tally>>>) {
        let fewest = self.outline.deals_together.max(1);
        let most =
            if self.blank.is_wanted() { TRANSCRIBED_GAMES.div_ceil(self.outline.games_per_deal) } else { 1 << 24 };
        let mut worker = None;
        let mut wanted = fewest;
        let mut blank = self.blank.clone();
        let (written, spares) = channel();
        loop {
            // The lock is held until the collector has the chunks, so that it gets them in the order of the deals.
            let mut left = locked(&self.left);
            let parts = self.claim(&mut left, wanted);
            let Some(all) = parts.first().map(|first| first.start..left.start) else { return };
            let open = |deals: Range<u64>| {
                let ((outlet, texts), (result, played)) = (sync_channel(0), sync_channel(1));
                (Chunk { deals: deals.clone(), texts, played, written: written.clone() }, (deals, outlet, result))
            };
            let (chunks, parts): (Vec<_>, Vec<_>) = parts.into_iter().map(open).unzip();
            if collector.send(chunks).is_err() || self.cancel.is_cancelled() {
                return;
            }
            drop(left);
            let start = Instant::now();
            let mut ahead = Some(all.clone()).filter(|_| parts.len() > 1);
            for (deals, outlet, result) in parts {
                blank.outlet = Some(outlet);
                let play =
                    || self.play(worker.get_or_insert_with(|| self.experiment.worker()), deals, ahead.take(), blank);
                let played = catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| {
                    Err(Error::Failed(
                        "a thread panicked. The message above says where; if in a bot, mend that bot.".into(),
                    ))
                });
                let failed = played.is_err();
                let latest = played.as_ref().map_or(&self.blank, |(_, transcript)| transcript);
                blank = spares.try_recv().map_or_else(|_| latest.blank_as_large(), Transcript::emptied);
                if result.send(played).is_err() || failed {
                    return;
                }
            }
            let time = start.elapsed();
            if time < CHUNK_TIME && all.end - all.start == wanted {
                wanted = (wanted * 2).min(most).max(fewest);
            } else if time > 4 * CHUNK_TIME {
                wanted = (wanted / 2).max(fewest);
            }
        }
    }

    /// `ahead` is these deals and those of the chunks that this thread plays next, if they are to be played together.
    fn play(
        &self,
        worker: &mut E::Worker,
        deals: Range<u64>,
        ahead: Option<Range<u64>>,
        mut transcript: Transcript,
    ) -> Result<(E::Tally, Transcript), Error> {
        let mut tally = self.experiment.empty_tally();
        let mut numbers = Vec::with_capacity(MAX_DEALS_AT_ONCE);
        if let Some(ahead) = ahead {
            self.shard.deals(ahead, &mut numbers);
            self.experiment.play_ahead(worker, &numbers, &transcript)?;
        }
        let at_once = self.outline.deals_together.max(MAX_DEALS_AT_ONCE as u64);
        for first in deals.clone().step_by(at_once as usize) {
            numbers.clear();
            self.shard.deals(first..deals.end.min(first + at_once), &mut numbers);
            self.experiment.play(worker, &numbers, &mut tally, &mut transcript)?;
        }
        transcript.outlet = None;
        // Bots cut their thinking short on an interrupt, so such games must not count.
        if self.cancel.is_cancelled() { Err(Error::Interrupted) } else { Ok((tally, transcript)) }
    }
}
