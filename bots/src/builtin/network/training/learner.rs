//! Learning in steps: play some games, work out their gradient, and move the weights.

use rayon::prelude::*;
use shell_sprint_engine::{Key, Stream};

use super::adam::Adam;
use super::gradient::Backpropagate;
use super::self_play::{SelfPlay, TrainingOpponents};
use crate::builtin::network::evaluator::Evaluator;
use crate::builtin::network::layout::WEIGHTS;
use crate::builtin::network::simd::NetworkKernel;
use crate::builtin::network::weights::Experience;
use crate::{BotContext, Fault};

/// The learning rate rises over these first steps, while Adam's averages are rough.
const WARM_UP: u64 = 30;

/// The hyperparameters of a training. The learning rate falls linearly from `rate` to 0.
#[derive(Clone, Copy)]
pub struct LearningSchedule {
    pub rate: f32,
    /// The share of moves that are made at random, at the start and at the end.
    pub epsilon: [f32; 2],
    /// A step's games are played in this many parts, which threads share. The number of threads has no effect.
    pub parts: usize,
    pub turns_per_part: u64,
}

pub struct Learner {
    context: BotContext,
    schedule: LearningSchedule,
    key: Key,
    evaluator: Evaluator,
    /// Each part of a step has a table and a gradient of its own.
    parts: Vec<(SelfPlay, Vec<f32>)>,
    /// The quantised weights, which play the games.
    pub bytes: Vec<i8>,
    pub optimiser: Adam,
    pub experience: Experience,
}

impl Learner {
    /// Starts from the weights in `bytes`. `key` decides every game.
    pub fn new(
        context: &BotContext,
        opponents: &TrainingOpponents,
        schedule: LearningSchedule,
        key: Key,
        bytes: Vec<i8>,
    ) -> Self {
        let part = |_| (SelfPlay::new(context, opponents), vec![0.0; WEIGHTS]);
        Self {
            context: context.clone(),
            schedule,
            key,
            evaluator: Evaluator::new(&bytes, context),
            parts: (0..schedule.parts).map(part).collect(),
            optimiser: Adam::new(&bytes),
            bytes,
            experience: Experience::default(),
        }
    }

    pub fn restore(&mut self, optimiser: Adam, experience: Experience) {
        self.bytes = optimiser.quantised();
        self.evaluator.layers.set(&self.bytes);
        self.optimiser = optimiser;
        self.experience = experience;
    }

    /// Takes a step of a training of which this share is `done`. A step that fails or is cancelled changes nothing.
    pub fn step(&mut self, done: f32) -> Result<(), Fault> {
        let Self { context, schedule, evaluator, parts, optimiser, bytes, experience, .. } = self;
        let key = self.key.child(experience.steps);
        let epsilon = schedule.epsilon[0] + done * (schedule.epsilon[1] - schedule.epsilon[0]);
        let work = |(number, (table, gradient)): (usize, &mut (SelfPlay, Vec<f32>))| {
            let stream = Stream::new(key.child(number as u64));
            let played = table.play_turns(evaluator, epsilon, schedule.turns_per_part, stream)?;
            let (layers, weights) = (&evaluator.layers, &optimiser.weights);
            Backpropagate { layers, weights, samples: &table.samples, gradient }.dispatch(evaluator.simd);
            Ok(played)
        };
        // One part stays out of the pool, since a pool thread that waited here could take up work that waits for this.
        let played: Vec<Result<_, Fault>> = match parts.len() {
            1 => parts.iter_mut().enumerate().map(work).collect(),
            _ => parts.par_iter_mut().enumerate().map(work).collect(),
        };
        let played = played.into_iter().collect::<Result<Vec<_>, _>>();
        if played.is_err() || context.is_cancelled() {
            parts.iter_mut().for_each(|(_, gradient)| gradient.fill(0.0));
            return if context.is_cancelled() { Ok(()) } else { played.map(drop) };
        }
        for (games, turns) in played? {
            experience.games += games;
            experience.turns += turns;
        }
        experience.steps += 1;
        let rate = schedule.rate * (1.0 - done) * (experience.steps.min(WARM_UP) as f32 / WARM_UP as f32);
        let ((_, total), rest) = parts.split_first_mut().expect("a step has a part");
        context.simd().accelerate(
            #[inline(always)]
            || {
                for (_, gradient) in rest {
                    for (sum, slope) in total.iter_mut().zip(gradient) {
                        *sum += std::mem::take(slope);
                    }
                }
                optimiser.step(rate, total, bytes);
                evaluator.layers.set(bytes);
            },
        );
        Ok(())
    }
}
