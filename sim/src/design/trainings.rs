//! The bot that plays every seat, in each of its trainings.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use shell_sprint_bots::{BotContext, BotKind, BotSpec, Registry};
use shell_sprint_engine::{BATCH, Key};

use crate::engine_choice::Engine;
use crate::{Arena, Error, OnFault, Roster};

/// The most times that a bot is trained for one set of rules.
pub const MAX_TRAININGS: usize = 100;

/// Places in a study's rosters.
pub(super) const BOT: usize = 0;
pub(super) const GREEDY: usize = 1;
pub(super) const RANDOM: usize = 2;

/// The bot for every seat, and the weaker ones that its skill is measured among.
#[derive(Clone)]
pub struct StudyBot {
    specs: [BotSpec; 3],

    trainings: usize,
}

impl StudyBot {
    /// `trainings` applies only to a bot that learns.
    pub fn new(registry: &Registry, bot: &str, trainings: usize) -> Result<Self, Error> {
        let specs = [registry.spec(bot)?, registry.spec("greedy")?, registry.spec("random")?];

        Ok(Self { specs, trainings: 1 }.trained(trainings))
    }

    #[must_use]
    pub(super) fn trained(&self, trainings: usize) -> Self {
        Self { trainings: if self.learns() { trainings.clamp(1, MAX_TRAININGS) } else { 1 }, ..self.clone() }
    }

    /// The bot in every seat.
    pub fn spec(&self) -> &BotSpec {
        &self.specs[BOT]
    }

    pub(super) fn declares(&self, ability: fn(&BotKind) -> bool) -> bool {
        self.spec().kind().is_some_and(ability)
    }

    /// Whether it is trained several times.
    pub fn learns(&self) -> bool {
        self.declares(BotKind::learns)
    }

    /// Whether it is a table, or chooses for many games at once. That is known before it is built, and whatever `--simd` is.
    pub fn is_quick(&self) -> bool {
        self.declares(BotKind::is_table) || self.declares(BotKind::is_batched)
    }

    pub(super) fn trainings(&self) -> usize {
        self.trainings
    }

    /// The name of a place in the roster, with a mark if it cheats under another.
    pub(super) fn name(&self, place: usize) -> String {
        self.specs[place].identity().marked_name()
    }

    /// Each is a player, and the weaker one that fills the other seats.
    pub(super) fn mismatches(&self) -> &'static [(usize, usize)] {
        let kinds = self.specs.each_ref().map(|spec| spec.kind().map(BotKind::name));
        match [RANDOM, GREEDY].into_iter().find(|&weaker| kinds[weaker] == kinds[BOT]) {
            Some(RANDOM) => &[(GREEDY, RANDOM)],
            Some(_) => &[(BOT, RANDOM)],
            None => &[(BOT, RANDOM), (BOT, GREEDY)],
        }
    }
}

/// A roster for each training. None is built until a game needs it, so a stage that was saved costs no training.
pub(super) struct Trainings {
    pub performer: StudyBot,
    pub context: BotContext,
    on_fault: OnFault,
    seeds: Key,
    rosters: Vec<OnceLock<Result<Roster, Error>>>,
    claimed: AtomicUsize,
}

impl Trainings {
    pub fn new(performer: &StudyBot, context: BotContext, on_fault: OnFault, seeds: Key) -> Self {
        let rosters = (0..performer.trainings).map(|_| OnceLock::new()).collect();
        Self { performer: performer.clone(), context, on_fault, seeds, rosters, claimed: AtomicUsize::new(0) }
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
            let context = self.context.clone().with_training_seed(self.seeds.child(training as u64).bits());
            Roster::new(&context, &self.performer.specs, self.on_fault)
        })
    }

    /// By training.
    pub fn arenas(&self) -> Result<Vec<Arena>, Error> {
        self.prepare();
        (0..self.rosters.len())
            .map(|training| self.roster(training).as_ref().map(Arena::new).map_err(Error::clone))
            .collect()
    }

    /// Consecutive deals with one number here are played together: a whole batch if they can be.
    pub fn batch_of(&self, deal: u64) -> u64 {
        if self.performer.is_quick() { deal / BATCH as u64 } else { deal }
    }

    pub fn training_of(&self, deal: u64) -> usize {
        (self.batch_of(deal) % self.rosters.len() as u64) as usize
    }

    pub fn engine(&self, needs_turns: bool) -> Engine {
        Engine::choose(self.context.simd(), self.performer.declares(BotKind::is_table), needs_turns)
    }
}
