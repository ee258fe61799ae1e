//! Learning in steps: play some games, work out their gradient, and move the weights.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use shell_sprint_engine::Key;

use super::adam::Adam;
use super::gradient::Samples;
use super::schedule::{Hyperparameters, METHODS, Method, Schedule, TEMPERATURE};
use super::self_play::{SelfPlay, TrainingOpponents};
use crate::builtin::network::aligned::AlignedList;
use crate::builtin::network::evaluator::Evaluator;
use crate::builtin::network::layout::WEIGHTS;
use crate::builtin::network::weights::{Experience, Network};
use crate::{BotContext, Fault};

/// The learning rate rises over these first steps, while Adam's averages are rough.
const WARM_UP: u64 = 30;
/// The turns that a game is taken to have until one has been played.
const USUAL_TURNS: u64 = 48;

/// What one thread needs for its share of a step's games.
struct Worker {
    table: SelfPlay,
    samples: Samples,
    gradient: AlignedList<i32>,
    /// The turns of its games, or the number of the game in which a bot faulted and the fault.
    outcome: Result<u64, (u64, Fault)>,
}

pub struct Learner {
    context: BotContext,
    opponents: TrainingOpponents,
    pub schedule: Schedule,
    pub method: Method,
    key: Key,
    evaluator: Evaluator,
    workers: Vec<Worker>,
    /// The quantised weights, which play the games.
    bytes: Vec<i8>,
    pub optimiser: Adam,
    pub experience: Experience,
}

/// One thread stays out of the pool, since a pool thread that waited here could take up work that waits for this.
fn for_each<T: Send>(threads: usize, items: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
    if threads > 1 { items.par_iter_mut().for_each(work) } else { items.iter_mut().for_each(work) }
}

impl Learner {
    /// Starts from the weights in `bytes`. `key` decides every game.
    pub fn new(context: &BotContext, opponents: TrainingOpponents, schedule: Schedule, key: Key, bytes: &[i8]) -> Self {
        Self {
            context: context.clone(),
            opponents,
            schedule,
            method: METHODS[0],
            key,
            evaluator: Evaluator::new(&Network { bytes: bytes.into(), temperature: 0.0 }, context),
            workers: Vec::new(),
            bytes: bytes.into(),
            optimiser: Adam::new(bytes),
            experience: Experience::default(),
        }
    }

    pub fn restore(&mut self, optimiser: Adam, experience: Experience) {
        optimiser.quantise(&mut self.bytes);
        self.evaluator.layers.set(&self.bytes);
        self.optimiser = optimiser;
        self.experience = experience;
    }

    /// The network as it stands. It plays at half the temperature at which it learns, since it need not explore.
    pub fn network(&self) -> Network {
        Network { bytes: self.bytes[..].into(), temperature: TEMPERATURE / 2.0 }
    }

    /// Takes a step of a training of which this share is `done`. The number of `threads`, which are those of the
    /// current pool, changes no bit. A step that fails or is cancelled changes nothing.
    pub fn step(&mut self, done: f32, threads: usize) -> Result<(), Fault> {
        let now = self.schedule.at(done, self.method);
        let Experience { games, turns, .. } = self.experience;
        let games = (now.turns as u64).div_ceil(turns.checked_div(games).unwrap_or(USUAL_TURNS).max(1));
        let turns = self.play(games, &now, threads);
        if self.context.is_cancelled() {
            return Ok(());
        }
        let Self { context, evaluator, workers, optimiser, bytes, experience, .. } = self;
        experience.turns += turns?;
        experience.games += games;
        experience.steps += 1;
        // A worker whose thread was busy elsewhere has had no game.
        let busy = workers.iter().filter(|worker| !worker.samples.is_empty());
        let gradients: Vec<_> = busy.map(|worker| &worker.gradient[..]).collect();
        let step =
            optimiser.begin(now.learning_rate * (experience.steps.min(WARM_UP) as f32 / WARM_UP as f32), &gradients);
        for_each(threads, &mut optimiser.chunks_with(bytes), |(chunk, bytes)| {
            context.simd().accelerate(
                #[inline(always)]
                || chunk.step(&step, bytes),
            );
        });
        for_each(threads, &mut evaluator.layers.parts(), |part| {
            context.simd().accelerate(
                #[inline(always)]
                || part.set(bytes),
            );
        });
        Ok(())
    }

    /// Leaves the gradient of new games in the workers. Returns the games' turns.
    fn play(&mut self, games: u64, now: &Hyperparameters, threads: usize) -> Result<u64, Fault> {
        let Self { context, opponents, evaluator, workers, .. } = self;
        workers.resize_with(threads.min(games as usize), || Worker {
            table: SelfPlay::new(context, opponents),
            samples: Samples::default(),
            gradient: AlignedList::zeros(WEIGHTS),
            outcome: Ok(0),
        });
        let (key, claimed) = (self.key.child(self.experience.steps), AtomicU64::new(0));
        for_each(threads, workers, |Worker { table, samples, gradient, outcome }| {
            samples.clear();
            let claims = std::iter::repeat_with(|| claimed.fetch_add(1, Ordering::Relaxed));
            let play = |game: u64| table.play(evaluator, now, key.child(game), samples).map_err(|fault| (game, fault));
            *outcome = claims.take_while(|&game| game < games).map(play).sum();
            if !samples.is_empty() {
                context.simd().accelerate(
                    #[inline(always)]
                    || samples.backpropagate(&evaluator.layers, gradient),
                );
            }
        });
        let mut outcomes: Vec<_> = workers.iter_mut().map(|it| std::mem::replace(&mut it.outcome, Ok(0))).collect();
        // The first fault is the same on any threads.
        outcomes.sort_by_key(|outcome| outcome.as_ref().err().map(|&(game, _)| game));
        outcomes.into_iter().map(|outcome| outcome.map_err(|(_, fault)| fault)).sum()
    }
}
