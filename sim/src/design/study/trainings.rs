//! A study's bot, prepared once for each of its trainings.

use std::sync::{Arc, Mutex, OnceLock};

use rayon::ThreadPool;
use rayon::prelude::*;
use shell_sprint_bots::{Adaptation, BotContext, BotKind, Monitor, Progress};
use shell_sprint_engine::{BATCH, Key, MoveTable, Rules};

use crate::design::StudyBot;
use crate::playing::roster::engine_name;
use crate::{Arena, Error, OnFault, Roster, Runner, locked};

/// Several studies are prepared at once only while a move table for each of their trainings takes less than this in all.
const MOST_TABLE_BYTES: usize = 8 << 20;

/// A roster for each training. None is built until a game needs it, so a stage that was saved costs no training.
pub struct Trainings {
    pub bot: StudyBot,
    pub context: BotContext,
    on_fault: OnFault,
    seeds: Key,
    rosters: Vec<OnceLock<Result<Roster, Error>>>,
    /// Each training's games so far, and its games in all.
    progress: Arc<Mutex<Vec<(u64, u64)>>>,
}

impl Trainings {
    pub fn new(bot: &StudyBot, context: BotContext, on_fault: OnFault, seeds: Key) -> Self {
        let rosters = (0..bot.trainings()).map(|_| OnceLock::new()).collect();
        let progress = Arc::new(Mutex::new(vec![(0, 0); bot.trainings()]));
        Self { bot: bot.clone(), progress, context, on_fault, seeds, rosters }
    }

    /// How many studies are to be prepared at once, so that the threads are busy. Each has this many trainings to do,
    /// and none has larger tables than these `rules` give.
    pub fn studies_at_once<'a>(rules: impl IntoIterator<Item = &'a Rules>, each: usize, runner: &Runner) -> usize {
        let largest = rules.into_iter().map(MoveTable::size).max().unwrap_or(1);
        let by_threads = match runner.pool().current_num_threads() {
            threads if each == 0 || each.is_multiple_of(threads) => 1,
            threads => threads,
        };
        by_threads.min(MOST_TABLE_BYTES / largest / each.max(1)).max(1)
    }

    /// Builds the rosters of all these, which differ, side by side.
    pub fn prepare(all: &[&Self], pool: &ThreadPool) {
        let rosters = all.iter().flat_map(|&it| (0..it.rosters.len()).map(move |training| (it, training)));
        let wanted: Vec<_> = rosters.filter(|(it, training)| it.rosters[*training].get().is_none()).collect();
        if !wanted.is_empty() {
            pool.install(|| {
                let (adapting, others): (Vec<_>, Vec<_>) = wanted.iter().partition(|(it, _)| it.bot.has_network());
                let build = |all: &[(&Self, usize)]| {
                    all.par_iter().with_max_len(1).for_each(|(it, training)| _ = it.roster(*training));
                };
                rayon::join(|| Self::adapt(&adapting), || build(&others));
                build(&adapting);
            });
        }
    }

    /// Adapts the network for these trainings. It does so in rounds, so that no job has to wait for another.
    fn adapt(trainings: &[(&Self, usize)]) {
        let adapting: Vec<_> =
            trainings.iter().map(|&(it, training)| (Adaptation::of(&it.context), it, training)).collect();
        loop {
            let mut round: Vec<(&Adaptation, BotContext)> = Vec::new();
            for (adaptation, it, training) in &adapting {
                let seed = Adaptation::seed_of_weights(it.seed(*training));
                let is_taken = |next| round.iter().any(|it| std::ptr::eq(it.0, next) && it.1.training_seed() == seed);
                if let Some(next) = adaptation.next_to_learn(seed).filter(|&next| !is_taken(next)) {
                    round.push((next, it.context.for_training(seed, it.monitor_of(*training))));
                }
            }
            if round.is_empty() {
                return;
            }
            round.par_iter().with_max_len(1).for_each(|(adaptation, context)| adaptation.learn_in_pool(context));
        }
    }

    fn seed(&self, training: usize) -> u64 {
        if self.bot.any_declares(BotKind::adapts) {
            training as u64 + 1
        } else {
            self.seeds.child(training as u64).bits()
        }
    }

    fn roster(&self, training: usize) -> &Result<Roster, Error> {
        self.rosters[training].get_or_init(|| {
            let context = self.context.for_training(self.seed(training), self.monitor_of(training));
            Roster::new(&context, &self.bot.specs, self.on_fault).map(Roster::vouched_for)
        })
    }

    /// A monitor for one training, which reports the progress of them all as that of one.
    fn monitor_of(&self, training: usize) -> Monitor {
        let (monitor, all) = (self.context.monitor().clone(), self.progress.clone());
        let trained = self.bot.trained_apart();
        monitor.clone().with_progress(move |progress| {
            let mut all = locked(&all);
            all[training] = (progress.games, progress.total_games);
            let games = all.iter().map(|&(games, _)| games).sum();
            // A training that has not begun is taken to be as long as this one.
            let begun = all.iter().map(|&(_, total)| total).filter(|&total| total > 0);
            let total_games =
                begun.clone().sum::<u64>() + trained.saturating_sub(begun.count()) as u64 * progress.total_games;
            monitor.report(Progress { games, total_games, ended: progress.ended && games == total_games, ..progress });
        })
    }

    /// An arena for each training. They must have been [prepared](Self::prepare).
    pub fn arenas(&self) -> Result<Vec<Arena>, Error> {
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
        engine_name(self.context.simd(), self.bot.all_declare(BotKind::fits_lanes))
    }
}
