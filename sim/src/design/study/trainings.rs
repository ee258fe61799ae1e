//! A study's bot, prepared once for each of its trainings.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use shell_sprint_bots::{BotContext, BotKind, Monitor, Progress};
use shell_sprint_engine::{BATCH, Key};

use crate::design::StudyBot;
use crate::playing::roster::engine_name;
use crate::{Arena, Error, OnFault, Roster, locked};

/// A roster for each training. None is built until a game needs it, so a stage that was saved costs no training.
pub struct Trainings {
    pub bot: StudyBot,
    pub context: BotContext,
    on_fault: OnFault,
    seeds: Key,
    rosters: Vec<OnceLock<Result<Roster, Error>>>,
    /// How many of the rosters some thread has begun to build.
    claimed: AtomicUsize,
    /// Each training's games so far, and its games in all.
    progress: Arc<Mutex<Vec<(u64, u64)>>>,
}

impl Trainings {
    pub fn new(bot: &StudyBot, context: BotContext, on_fault: OnFault, seeds: Key) -> Self {
        let rosters = (0..bot.trainings()).map(|_| OnceLock::new()).collect();
        let progress = Arc::new(Mutex::new(vec![(0, 0); bot.trainings()]));
        Self { bot: bot.clone(), progress, context, on_fault, seeds, rosters, claimed: AtomicUsize::new(0) }
    }

    /// Builds the rosters that no other thread has begun, so that the threads train side by side.
    pub fn prepare(&self) {
        let claims = std::iter::repeat_with(|| self.claimed.fetch_add(1, Ordering::Relaxed));
        for training in claims.take_while(|&training| training < self.rosters.len()) {
            self.roster(training);
        }
    }

    fn roster(&self, training: usize) -> &Result<Roster, Error> {
        self.rosters[training].get_or_init(|| {
            let adapts = self.bot.any_declares(BotKind::adapts);
            let seed = if adapts { training as u64 + 1 } else { self.seeds.child(training as u64).bits() };
            let context = self.context.for_training(seed, self.monitor_of(training));
            Roster::new(&context, &self.bot.specs, self.on_fault).map(Roster::vouched_for)
        })
    }

    /// A monitor for one training, which reports the progress of them all as that of one.
    fn monitor_of(&self, training: usize) -> Monitor {
        let (monitor, all) = (self.context.monitor().clone(), self.progress.clone());
        monitor.clone().with_progress(move |progress| {
            let mut all = locked(&all);
            all[training] = (progress.games, progress.total_games);
            let games = all.iter().map(|&(games, _)| games).sum();
            // A training that has not begun is taken to be as long as this one.
            let total_games = all.iter().map(|&(_, total)| if total == 0 { progress.total_games } else { total }).sum();
            monitor.report(Progress { games, total_games, ended: progress.ended && games == total_games, ..progress });
        })
    }

    /// An arena for each training.
    pub fn arenas(&self) -> Result<Vec<Arena>, Error> {
        self.prepare();
        let rosters = (0..self.rosters.len()).map(|training| self.roster(training));
        rosters.map(|roster| roster.as_ref().map(Arena::new).map_err(Error::clone)).collect()
    }

    /// The number of the batch that a deal is in, all of which one training plays. A slow bot's batch is just one deal
    /// for each seating of a mixed table, so that every training meets every seating.
    pub fn batch_of(&self, deal: u64) -> u64 {
        deal / if self.bot.is_quick() { BATCH } else { self.bot.table.len().max(1) } as u64
    }

    pub fn training_of(&self, deal: u64) -> usize {
        (self.batch_of(deal) % self.rosters.len() as u64) as usize
    }

    pub fn engine(&self) -> String {
        engine_name(self.context.simd(), self.bot.all_declare(BotKind::is_table))
    }
}
