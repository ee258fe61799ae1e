//! Carries out the stages of a command: it takes each from a checkpoint or from shards, and plays what is missing.

mod collector;
pub mod context;
pub mod experiment;
mod history;
mod join;
mod queue;
pub mod saved;
pub mod shard;
mod stage;
pub mod tally;

use std::sync::{Arc, Mutex, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};
use shell_sprint_bots::Monitor;

use self::collector::Collector;
use self::history::StageHistory;
use self::join::Excerpt;
use self::queue::{CHUNKS_AHEAD, Queue};
use self::stage::StageState;
use crate::{
    ByTranscript, CheckpointStore, Error, Experiment, FinishedShard, SavedStage, Shard, Sink, Transcript,
    TranscriptKind,
};

/// Runs the experiments of one command.
pub struct Runner {
    pool: ThreadPool,
    monitor: Monitor,
    history: StageHistory,
    /// The part of the run that it plays.
    pub shard: Shard,
    /// All the shards of a run, in their order. The stages that they played are taken from them.
    pub merging: Vec<FinishedShard>,
    /// Whether it may only take stages from a checkpoint or from shards, and play no game.
    pub is_read_only: bool,
    /// Whether a stage was cut short for that reason.
    pub lacks_games: bool,
    games: u64,
    /// Those of the [games](Self::games) that came from a checkpoint.
    pub resumed_games: u64,
    /// The engines that have played.
    pub paths: Vec<String>,
    partial: bool,
}

impl Runner {
    /// A runner with threads of its own. Give its bots the same monitor, so that cancelling stops them too.
    pub fn new(threads: usize, monitor: Monitor) -> Result<Self, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            Error::Failed(format!("cannot start {threads} threads: {error}. Ask for fewer with --threads."))
        })?;
        Ok(Self {
            pool,
            monitor,
            history: StageHistory::default(),
            shard: Shard::WHOLE,
            merging: Vec::new(),
            is_read_only: false,
            lacks_games: false,
            games: 0,
            resumed_games: 0,
            paths: Vec::new(),
            partial: false,
        })
    }

    /// Writes every game to a log, to records or to both, after their [`headers`](crate::headers).
    pub fn write_to(&mut self, sinks: ByTranscript<Option<Sink>>, headers: ByTranscript<Vec<u8>>) {
        (self.history.sinks.open, self.history.headers) = (sinks, headers);
    }

    /// Calls `prepare` once the first stage is ready, before anything is saved or written.
    pub fn before_writing(&mut self, prepare: impl FnOnce() -> Result<(), Error> + Send + 'static) {
        self.history.preparation = Some(Box::new(prepare));
    }

    /// Goes on from the `saved` stages, which `store` holds already, and tells it of all that is played.
    pub fn save_to(&mut self, store: Arc<dyn CheckpointStore>, saved: Vec<SavedStage>) {
        (self.history.store, self.history.ahead) = (Some(store), saved.into());
    }

    /// The threads, for other work than games, such as training several bots at once.
    pub fn pool(&self) -> &ThreadPool {
        &self.pool
    }

    /// The games counted so far, in all stages.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Whether a stage was cut short, by an interrupt or for [lack of games](Self::lacks_games).
    pub fn is_partial(&self) -> bool {
        self.partial || self.lacks_games
    }

    /// Plays one stage of a command. No two stages of a command have the same name.
    ///
    /// After an interrupt, the tally is of the deals from the first up to some point, and may be empty.
    pub fn run<E: Experiment>(&mut self, stage: &str, experiment: &E) -> Result<E::Tally, Error> {
        // Where to stop depends on the whole tally, which no shard has. So such a stage is left to the merge.
        if self.shard != Shard::WHOLE && experiment.next_look(0).is_some() {
            return Ok(experiment.empty_tally());
        }
        let outline = experiment.outline(self.history.sinks.open[TranscriptKind::Log].is_some());
        let mut stage = StageState::new(stage, experiment, self.shard.share(outline.deals), outline);
        let ended = self.complete(&mut stage);
        self.games += stage.games();
        if !stage.path.is_empty() && !self.paths.contains(&stage.path) {
            self.paths.push(stage.path);
        }
        match ended {
            Err(Error::Interrupted) => self.partial = true,
            ended => ended?,
        }
        Ok(stage.tally)
    }

    /// Whether all its deals of a stage of this size are saved, so that [`Self::run`] would play none.
    pub fn holds(&self, stage: &str, deals: u64) -> bool {
        let share = self.shard.share(deals);
        self.history.find(stage).is_some_and(|saved| saved.deals == share)
            || self.places_in_shards(stage, share).is_some()
    }

    /// Whether a checkpoint has a stage whose name begins so, and which the command has not come to yet.
    pub fn has_saved(&self, beginning: &str) -> bool {
        self.history.ahead.iter().any(|stage| stage.name.starts_with(beginning))
    }

    /// Ends a whole run. It drops the stages that a smaller run had saved and this one has no use for, unless
    /// they could not be played again.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.history.begin(self.is_read_only)?;
        if self.is_read_only { Ok(()) } else { self.history.forget_the_rest() }
    }

    fn complete<E: Experiment>(&mut self, stage: &mut StageState<E>) -> Result<(), Error> {
        let places = self.places_in_shards(stage.name, stage.share);
        let is_of_use =
            |saved: &&SavedStage| saved.deals == stage.share || saved.deals < stage.share && places.is_none();
        let mut saved = self.history.find(stage.name).filter(is_of_use);
        if let Some(short) = saved.filter(|saved| saved.deals < stage.share && !self.is_read_only)
            && !stage.experiment.can_extend(&short.tally()?)
        {
            self.monitor.notify(&format!(
                "note: `{}` was saved by a version that measured less, so its {} games are played again.",
                stage.name, short.games
            ));
            saved = None;
        }
        let resumed = saved.is_some();
        if let Some(saved) = saved {
            stage.add(saved)?;
            self.resumed_games += stage.games();
        }
        // After an interrupt the command goes by short tallies, so nothing that it asks for may change what is saved.
        let interrupted = self.monitor.is_cancelled();
        if !interrupted {
            self.history.begin(self.is_read_only)?;
        }
        if resumed {
            self.history.pass(stage.name);
            if stage.is_over() {
                return Ok(());
            }
        }
        if interrupted {
            return Err(Error::Interrupted);
        }
        if self.is_read_only && places.is_none() {
            self.lacks_games = true;
            return Ok(());
        }
        self.history.make_way()?;
        // A saved stage that was of no use is about to be replaced.
        self.history.pass(stage.name);
        match places {
            Some(places) => self.merge(stage, &places),
            None => self.play(stage),
        }
    }

    /// Where each shard has this stage, if together they hold all its deals.
    fn places_in_shards(&self, name: &str, deals: u64) -> Option<Vec<usize>> {
        let place = |FinishedShard { shard, stages, .. }: &FinishedShard| {
            stages.iter().position(|stage| stage.name == name && stage.deals == shard.share(deals))
        };
        self.merging.iter().map(place).collect::<Option<Vec<_>>>().filter(|places| !places.is_empty())
    }

    fn merge<E: Experiment>(&mut self, stage: &mut StageState<E>, places: &[usize]) -> Result<(), Error> {
        let shards = || self.merging.iter().zip(places);
        shards().try_for_each(|(shard, &place)| stage.add(&shard.stages[place]))?;
        let excerpts = |kind: TranscriptKind| {
            let excerpts = shards().filter_map(|(shard, &place)| {
                let end_of = |stages: usize| SavedStage::ends(&shard.stages[..stages])[kind].bytes();
                Some(Excerpt { path: shard.transcripts[kind].as_deref()?, bytes: end_of(place)..end_of(place + 1) })
            });
            excerpts.collect()
        };
        let StageHistory { sinks, store, .. } = &mut self.history;
        sinks.write_each(|kind, sink| join::join(excerpts(kind), sink, self.monitor.cancel_token()))?;
        store.as_ref().map_or(Ok(()), |store| store.note(stage.saved(sinks.ends())))
    }

    fn play<E: Experiment>(&mut self, stage: &mut StageState<E>) -> Result<(), Error> {
        stage.path.clone_from(&stage.outline.path);
        let threads = self.pool.current_num_threads();
        let queue = &Queue {
            left: Mutex::new(stage.done..stage.share),
            threads,
            blank: Transcript::new(self.history.sinks.open.each_ref().map(Option::is_some)),
            experiment: stage.experiment,
            outline: stage.outline.clone(),
            shard: self.shard,
            cancel: self.monitor.cancel_token(),
        };
        // The collector has one more chunk in hand.
        let (sender, receiver) = mpsc::sync_channel(CHUNKS_AHEAD * threads - 1);
        let (pool, experiment) = (&self.pool, stage.experiment);
        let collector = Collector::new(stage, &mut self.history, &self.monitor);
        let play = move || {
            experiment.prepare(pool);
            pool.in_place_scope(|scope| {
                // A thread whose bot waits for another pool could take up a second job of ours, and block its first.
                scope.spawn_broadcast(move |_, _| queue.work(&sender));
                collector.run(receiver)
            })
        };
        if rayon::current_thread_index().is_none() {
            return play();
        }
        // A thread of the caller's own pool would take up other work while it waits, such as another whole run.
        std::thread::scope(|scope| scope.spawn(play).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
