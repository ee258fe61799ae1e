//! A study's bot, prepared once for each of its trainings.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use shell_sprint_bots::{BotContext, BotKind};
use shell_sprint_engine::{BATCH, Key};

use crate::design::StudyBot;
use crate::design::study::joint_progress::JointProgress;
use crate::playing::engine_choice::Engine;
use crate::{Arena, Error, OnFault, Roster};

/// A roster for each training. None is built until a game needs it, so a stage that was saved costs no training.
pub struct Trainings {
    pub bot: StudyBot,
    pub context: BotContext,
    on_fault: OnFault,
    seeds: Key,
    rosters: Vec<OnceLock<Result<Roster, Error>>>,
    claimed: AtomicUsize,
    progress: JointProgress,
}

impl Trainings {
    pub fn new(bot: &StudyBot, context: BotContext, on_fault: OnFault, seeds: Key) -> Self {
        let rosters = (0..bot.trainings()).map(|_| OnceLock::new()).collect();
        let progress = JointProgress::new(context.monitor(), bot.trainings());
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
            let context = self.context.for_training(seed, self.progress.monitor_of(training));
            Roster::new(&context, &self.bot.specs, self.on_fault).map(Roster::vouched_for)
        })
    }

    /// By training.
    pub fn arenas(&self) -> Result<Vec<Arena>, Error> {
        self.prepare();
        (0..self.rosters.len())
            .map(|training| self.roster(training).as_ref().map(Arena::new).map_err(Error::clone))
            .collect()
    }

    /// Consecutive deals with one number here are played together: a whole batch if they can be, and else each
    /// seating of a mixed table, so that every training meets them all.
    pub fn batch_of(&self, deal: u64) -> u64 {
        deal / if self.bot.is_quick() { BATCH } else { self.bot.table.len().max(1) } as u64
    }

    pub fn training_of(&self, deal: u64) -> usize {
        (self.batch_of(deal) % self.rosters.len() as u64) as usize
    }

    pub fn engine(&self) -> Engine {
        Engine::choose(self.context.simd(), self.bot.all_declare(BotKind::is_table))
    }
}
