//! Learning in steps: play some games, work out their gradient, and move the weights.

use rayon::prelude::*;
use shell_sprint_engine::{Key, Stream};

use super::gradient::Descend;
use super::optimiser::Optimiser;
use super::practice::{Company, Practice};
use crate::builtin::network::judge::Judge;
use crate::builtin::network::layout::WEIGHTS;
use crate::builtin::network::weights::Experience;
use crate::{BotContext, Fault};

/// The learning rate rises over these first steps, while Adam's averages are rough.
const WARM_UP: u64 = 30;

/// How a training goes from its start to its end. The rate falls in a straight line to 0.
#[derive(Clone, Copy)]
pub struct Pace {
    pub rate: f32,
    /// The share of moves that are made at random, at the start and at the end.
    pub exploring: [f32; 2],
    /// A step's games are played in this many parts, which threads share. The number of threads changes none.
    pub parts: usize,
    pub turns_per_part: u64,
}

struct Part {
    practice: Practice,
    gradient: Vec<f32>,
}

pub struct Learner {
    context: BotContext,
    pace: Pace,
    key: Key,
    judge: Judge,
    parts: Vec<Part>,
    pub bytes: Vec<i8>,
    pub optimiser: Optimiser,
    pub experience: Experience,
}

impl Learner {
    /// `key` decides every game.
    pub fn new(context: &BotContext, company: &Company, pace: Pace, key: Key, bytes: Vec<i8>) -> Self {
        let part = |_| Part { practice: Practice::new(context, company), gradient: vec![0.0; WEIGHTS] };
        Self {
            context: context.clone(),
            pace,
            key,
            judge: Judge::new(&bytes, context),
            parts: (0..pace.parts).map(part).collect(),
            optimiser: Optimiser::new(&bytes),
            bytes,
            experience: Experience::default(),
        }
    }

    pub fn restore(&mut self, bytes: &[i8], optimiser: Optimiser, experience: Experience) {
        self.bytes.copy_from_slice(bytes);
        self.judge.layers.set(bytes);
        self.optimiser = optimiser;
        self.experience = experience;
    }

    /// Takes a step of a training of which this share is `done`. A step that fails or is cancelled changes nothing.
    pub fn step(&mut self, done: f32) -> Result<(), Fault> {
        let Self { context, pace, judge, parts, optimiser, bytes, experience, .. } = self;
        let key = self.key.child(experience.steps);
        let exploring = pace.exploring[0] + done * (pace.exploring[1] - pace.exploring[0]);
        let work = |(number, part): (usize, &mut Part)| {
            let played = part.practise(judge, exploring, pace.turns_per_part, Stream::new(key.child(number as u64)))?;
            let Part { practice: Practice { lessons, .. }, gradient } = part;
            judge.instructions.run(Descend { layers: &judge.layers, weights: &optimiser.weights, lessons, gradient });
            Ok(played)
        };
        // With one part no pool is used: a thread of one that waited here could take up work that waits for this.
        let played: Vec<Result<_, Fault>> = match parts.len() {
            1 => parts.iter_mut().enumerate().map(work).collect(),
            _ => parts.par_iter_mut().enumerate().map(work).collect(),
        };
        let played = played.into_iter().collect::<Result<Vec<_>, _>>();
        if played.is_err() || context.is_cancelled() {
            parts.iter_mut().for_each(|part| part.gradient.fill(0.0));
            return if context.is_cancelled() { Ok(()) } else { played.map(drop) };
        }
        for (games, turns) in played? {
            experience.games += games;
            experience.turns += turns;
        }
        experience.steps += 1;
        let rate = pace.rate * (1.0 - done) * (experience.steps.min(WARM_UP) as f32 / WARM_UP as f32);
        let (first, rest) = parts.split_first_mut().expect("a step has a part");
        context.simd().accelerate(
            #[inline(always)]
            || {
                for part in rest {
                    for (sum, slope) in first.gradient.iter_mut().zip(&mut part.gradient) {
                        *sum += std::mem::take(slope);
                    }
                }
                optimiser.step(rate, &mut first.gradient, bytes);
                judge.layers.set(bytes);
            },
        );
        Ok(())
    }
}

impl Part {
    /// Returns the games and the turns.
    fn practise(
        &mut self,
        judge: &Judge,
        exploring: f32,
        least_turns: u64,
        mut stream: Stream,
    ) -> Result<(u64, u64), Fault> {
        self.practice.lessons.positions.clear();
        self.practice.lessons.moves.clear();
        let mut games = 0;
        let mut turns = 0;
        while turns < least_turns {
            let Some(length) = self.practice.play(judge, exploring, &mut stream)? else { break };
            games += 1;
            turns += (length + judge.players) as u64;
        }
        Ok((games, turns))
    }
}
