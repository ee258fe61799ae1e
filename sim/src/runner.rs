//! Plays an experiment's deals on all threads, and takes in what they give in the order of the deals.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};
use shell_sprint_bots::interrupt;
use shell_sprint_engine::{BATCH, Rules};

use crate::{Error, Experiment, MAX_DEALS_AT_ONCE, Sink, Tally, Transcript, log, records};

/// A thread takes on about this much work at a time, whether that is one deal of costly bots or thousands of cheap ones.
const CHUNK_TIME: Duration = Duration::from_millis(12);
/// The most games in a chunk whose text waits in memory.
const TRANSCRIBED_GAMES: u64 = 512;
/// How many chunks each thread may be ahead of the one that is next to be taken in.
const CHUNKS_AHEAD: usize = 4;
const POLL: Duration = Duration::from_millis(50);

/// How far one stage of a command has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    pub stage: &'a str,
    pub games: u64,
    pub total_games: u64,
    pub note: &'a str,
    /// Whether this is the last word on the stage.
    pub ended: bool,
}

type Report = Box<dyn FnMut(Progress) + Send>;

/// Runs the experiments of one command.
pub struct Runner {
    pool: ThreadPool,
    log: Option<Sink>,
    records: Option<Sink>,
    report: Report,
    games: u64,
    paths: Vec<String>,
    partial: bool,
}

impl Runner {
    pub fn new(threads: usize) -> Result<Self, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            Error::Failed(format!("cannot start {threads} threads: {error}. Ask for fewer with --threads."))
        })?;
        Ok(Self {
            pool,
            log: None,
            records: None,
            report: Box::new(|_| {}),
            games: 0,
            paths: Vec::new(),
            partial: false,
        })
    }

    #[must_use]
    pub fn with_sinks(self, log: Option<Sink>, records: Option<Sink>) -> Self {
        Self { log, records, ..self }
    }

    #[must_use]
    pub fn with_progress(self, report: impl FnMut(Progress) + Send + 'static) -> Self {
        Self { report: Box::new(report), ..self }
    }

    /// The threads, for other work than games, such as training several bots at once.
    pub fn pool(&self) -> &ThreadPool {
        &self.pool
    }

    /// The games counted so far, in all stages.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The engines that have played.
    pub fn paths(&self) -> &[String] {
        &self.paths
    }

    /// Whether an interrupt cut a stage short.
    pub fn is_partial(&self) -> bool {
        self.partial
    }

    /// Writes the first line of the log and of the records. Call it once, before the first stage.
    pub fn write_headers(&mut self, rules: &Rules, seed: u64) -> Result<(), Error> {
        let (log, records) = (Some(log::header(rules, Some(seed))), Some(records::HEADER.into()));
        self.write(&Transcript { log, records })
    }

    fn write(&mut self, transcript: &Transcript) -> Result<(), Error> {
        for (sink, text) in [(&mut self.log, &transcript.log), (&mut self.records, &transcript.records)] {
            if let (Some(sink), Some(text)) = (sink, text) {
                sink.write(text)?;
            }
        }
        Ok(())
    }

    /// Plays one stage of a command. No two stages of a command have the same name.
    ///
    /// After an interrupt, the tally is of the deals from the first up to some point, and may be empty.
    pub fn run<E: Experiment>(&mut self, stage: &str, experiment: &E) -> Result<E::Tally, Error> {
        let blank = Transcript {
            log: self.log.as_ref().map(|_| Vec::new()),
            records: self.records.as_ref().map(|_| Vec::new()),
        };
        let path = experiment.path(&blank);
        if !self.paths.contains(&path) {
            self.paths.push(path);
        }
        let threads = self.pool.current_num_threads();
        let queue = Queue { state: Mutex::default(), changed: Condvar::new(), threads, blank, experiment };
        let (sender, receiver) = mpsc::channel();
        let Self { pool, log, records, report, games, partial, .. } = self;
        let mut intake = Intake { stage, sinks: [log, records], report, games, partial };
        pool.in_place_scope(|scope| {
            for sender in vec![sender; threads] {
                let queue = &queue;
                scope.spawn(move |_| queue.work(&sender));
            }
            let _close = Closer(&queue);
            intake.take_in(&queue, &receiver)
        })
    }
}

/// Some consecutive deals, played.
struct Chunk<T> {
    deals: Range<u64>,
    played: Result<(T, Transcript), Error>,
}

/// Hands out the deals. A thread comes here once for each chunk, never for each game.
struct Queue<'a, E> {
    state: Mutex<QueueState>,
    changed: Condvar,
    threads: usize,
    blank: Transcript,
    experiment: &'a E,
}

#[derive(Default)]
struct QueueState {
    next_deal: u64,
    chunks_out: usize,
    closed: bool,
}

/// Lets the threads go, however the intake ends.
struct Closer<'a, E: Experiment>(&'a Queue<'a, E>);

impl<E: Experiment> Drop for Closer<'_, E> {
    fn drop(&mut self) {
        self.0.state().closed = true;
        self.0.changed.notify_all();
    }
}

impl<E: Experiment> Queue<'_, E> {
    fn state(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn claim(&self, wanted: u64) -> Option<Range<u64>> {
        let busy = |state: &mut QueueState| !state.closed && state.chunks_out >= CHUNKS_AHEAD * self.threads;
        let mut state = self.changed.wait_while(self.state(), busy).unwrap_or_else(PoisonError::into_inner);
        let (first, total) = (state.next_deal, self.experiment.deals());
        if state.closed || first >= total || interrupt::requested() {
            return None;
        }
        // Chunks shrink towards the end, so that the threads finish together, but cheap ones still fill whole batches.
        let fair = ((total - first) / (2 * self.threads as u64)).max(1);
        let size = wanted.min(if wanted > 4 * BATCH as u64 { fair.next_multiple_of(BATCH as u64) } else { fair });
        state.next_deal = (first + size).min(total).min(self.experiment.next_look(first).unwrap_or(total));
        state.chunks_out += 1;
        Some(first..state.next_deal)
    }

    fn work(&self, sender: &Sender<Chunk<E::Tally>>) {
        let most =
            if self.blank.is_wanted() { TRANSCRIBED_GAMES.div_ceil(self.experiment.games_per_deal()) } else { 1 << 24 };
        let (mut worker, mut wanted) = (None, 1);
        while let Some(deals) = self.claim(wanted) {
            let start = Instant::now();
            let play = || self.play(worker.get_or_insert_with(|| self.experiment.worker()), deals.clone());
            let played = catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| {
                Err(Error::Failed(
                    "a thread panicked. The message above says where; if in a bot, mend that bot.".into(),
                ))
            });
            let time = start.elapsed();
            if time < CHUNK_TIME && deals.end - deals.start == wanted {
                wanted = (wanted * 2).min(most);
            } else if time > 4 * CHUNK_TIME {
                wanted = (wanted / 2).max(1);
            }
            let failed = played.is_err();
            if sender.send(Chunk { deals, played }).is_err() || failed {
                return;
            }
        }
    }

    fn play(&self, worker: &mut E::Worker, deals: Range<u64>) -> Result<(E::Tally, Transcript), Error> {
        let (mut tally, mut transcript) = (self.experiment.empty_tally(), self.blank.clone());
        let mut numbers = Vec::with_capacity(MAX_DEALS_AT_ONCE);
        for first in deals.clone().step_by(MAX_DEALS_AT_ONCE) {
            numbers.clear();
            numbers.extend(first..deals.end.min(first + MAX_DEALS_AT_ONCE as u64));
            self.experiment.play(worker, &numbers, &mut tally, &mut transcript)?;
        }
        // Bots cut their thinking short on an interrupt, so such games must not count.
        if interrupt::requested() { Err(Error::Interrupted) } else { Ok((tally, transcript)) }
    }
}

/// The thread that called `run`: it merges tallies, writes transcripts and reports progress.
struct Intake<'a> {
    stage: &'a str,
    sinks: [&'a mut Option<Sink>; 2],
    report: &'a mut Report,
    games: &'a mut u64,
    partial: &'a mut bool,
}

impl Intake<'_> {
    fn take_in<E: Experiment>(
        &mut self,
        queue: &Queue<E>,
        chunks: &Receiver<Chunk<E::Tally>>,
    ) -> Result<E::Tally, Error> {
        let experiment = queue.experiment;
        let (mut tally, mut done, mut look) = (experiment.empty_tally(), 0, crate::Look::default());
        let mut early = BTreeMap::new();
        let mut take_in = || {
            while done < experiment.deals() && !look.settled {
                let Some(Chunk { deals, played }) = early.remove(&done) else {
                    match chunks.recv_timeout(POLL) {
                        _ if interrupt::requested() => return Err(Error::Interrupted),
                        Ok(chunk) => drop(early.insert(chunk.deals.start, chunk)),
                        Err(RecvTimeoutError::Timeout) => {}
                        Err(RecvTimeoutError::Disconnected) => {
                            return Err(Error::Failed("the threads ended early".into()));
                        }
                    }
                    self.show(experiment, done, &look.note, false);
                    continue;
                };
                let (part, transcript) = played?;
                for (sink, text) in self.sinks.iter_mut().zip([transcript.log, transcript.records]) {
                    if let (Some(sink), Some(text)) = (sink, text) {
                        sink.write(&text)?;
                    }
                }
                tally.merge(&part);
                done = deals.end;
                if experiment.next_look(deals.start) == Some(done) {
                    look = experiment.look(&tally);
                }
                queue.state().chunks_out -= 1;
                queue.changed.notify_one();
            }
            Ok(())
        };
        let ended = take_in();
        self.show(experiment, done, &look.note, true);
        *self.games += done * experiment.games_per_deal();
        match ended {
            Err(Error::Interrupted) => *self.partial = true,
            ended => ended?,
        }
        Ok(tally)
    }

    fn show(&mut self, experiment: &impl Experiment, done: u64, note: &str, ended: bool) {
        let [games, total_games] = [done, experiment.deals()].map(|deals| deals * experiment.games_per_deal());
        (self.report)(Progress { stage: self.stage, games, total_games, note, ended });
    }
}
