//! The bot that plays every seat, in each of its trainings.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use shell_sprint_bots::{Identity, Recipe, Registry, Setting};
use shell_sprint_engine::{BATCH, Key, Rules, Simd};

use crate::{Arena, Cast, Error, OnFault, Runner};

/// The most times that a bot is trained for one set of rules.
pub const MAX_TRAININGS: usize = 100;

/// Places in a troupe's casts.
pub(super) const BOT: usize = 0;
pub(super) const GREEDY: usize = 1;
pub(super) const RANDOM: usize = 2;

/// Where a command's studies are played.
pub trait Venue {
    fn seed(&self) -> u64;

    fn setting(&self, rules: &Rules, players: usize) -> Setting;

    fn on_fault(&self) -> OnFault;

    fn runner(&mut self) -> &mut Runner;

    /// Whether only a part of each stage is played, so that no stage may be chosen by the results of another.
    fn is_shard(&self) -> bool;
}

/// The bot for every seat, and the weaker ones that its skill is measured among.
#[derive(Clone)]
pub struct Performer {
    recipes: [Recipe; 3],
    kind: String,
    trainings: usize,
}

impl Performer {
    /// `trainings` applies only to a bot that learns.
    pub fn new(registry: &Registry, bot: &str, trainings: usize) -> Result<Self, Error> {
        let recipes = [registry.recipe(bot)?, registry.recipe("greedy")?, registry.recipe("random")?];
        let kind = recipes[BOT].identity().bot.split(':').next().unwrap_or_default().to_owned();
        Ok(Self { recipes, kind, trainings: 1 }.trained(trainings))
    }

    #[must_use]
    pub(super) fn trained(&self, trainings: usize) -> Self {
        Self { trainings: if self.learns() { trainings.clamp(1, MAX_TRAININGS) } else { 1 }, ..self.clone() }
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipes[BOT]
    }

    pub fn learns(&self) -> bool {
        matches!(self.kind.as_str(), "learned" | "mc" | "cheat")
    }

    /// Whether the vector engine can play it. That is known before it is built, and whatever `--simd` is.
    pub fn is_quick(&self) -> bool {
        matches!(self.kind.as_str(), "random" | "greedy" | "learned")
    }

    pub(super) fn trainings(&self) -> usize {
        self.trainings
    }

    /// The name of a place in the cast, with a mark if it cheats under another.
    pub(super) fn name(&self, place: usize) -> String {
        let Identity { name, cheat, .. } = self.recipes[place].identity();
        if cheat && !name.starts_with("cheat") { format!("{name} (cheat)") } else { name }
    }

    /// Each is a player, and the weaker one that fills the other seats.
    pub(super) fn mismatches(&self) -> &'static [(usize, usize)] {
        match self.kind.as_str() {
            "random" => &[(GREEDY, RANDOM)],
            "greedy" => &[(BOT, RANDOM)],
            _ => &[(BOT, RANDOM), (BOT, GREEDY)],
        }
    }
}

/// A cast for each training. None is built until a game needs it, so a stage that was saved costs no training.
pub(super) struct Troupe {
    pub performer: Performer,
    pub setting: Setting,
    on_fault: OnFault,
    seeds: Key,
    casts: Vec<OnceLock<Result<Cast, Error>>>,
    claimed: AtomicUsize,
}

impl Troupe {
    pub fn new(performer: &Performer, setting: Setting, on_fault: OnFault, seeds: Key) -> Self {
        let casts = (0..performer.trainings).map(|_| OnceLock::new()).collect();
        Self { performer: performer.clone(), setting, on_fault, seeds, casts, claimed: AtomicUsize::new(0) }
    }

    /// Builds the casts that no other thread has begun, so that the threads train side by side.
    pub fn rehearse(&self) {
        let claims = std::iter::repeat_with(|| self.claimed.fetch_add(1, Ordering::Relaxed));
        for training in claims.take_while(|&training| training < self.casts.len()) {
            self.cast(training);
        }
    }

    fn cast(&self, training: usize) -> &Result<Cast, Error> {
        self.casts[training].get_or_init(|| {
            let setting = self.setting.clone().with_training_seed(self.seeds.child(training as u64).bits());
            Cast::new(&setting, &self.performer.recipes, self.on_fault)
        })
    }

    /// By training.
    pub fn arenas(&self) -> Result<Vec<Arena>, Error> {
        self.rehearse();
        (0..self.casts.len())
            .map(|training| self.cast(training).as_ref().map(Arena::new).map_err(Error::clone))
            .collect()
    }

    /// Consecutive deals with one number here are played together: a whole batch if they can be.
    pub fn batch_of(&self, deal: u64) -> u64 {
        if self.performer.is_quick() { deal / BATCH as u64 } else { deal }
    }

    pub fn training_of(&self, deal: u64) -> usize {
        (self.batch_of(deal) % self.casts.len() as u64) as usize
    }

    pub fn plays_in_lanes(&self) -> bool {
        self.performer.is_quick() && self.setting.simd() != Simd::OFF
    }
}
