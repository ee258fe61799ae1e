//! Rollouts in which every seat plays by a table. Every candidate meets the same worlds, and the worse half drops out
//! after each round of them.

use std::sync::Arc;

use arrayvec::ArrayVec;
use shell_sprint_engine::{BATCH, Batch, BatchSeats, MAX_HAND, Move, Moves, TURTLES, View};

use super::styles::Styles;
use super::worlds::Worlds;
use crate::BotContext;
use crate::builtin::hiding;
use crate::builtin::network::judge::thrifty;
use crate::builtin::values::Learned;

/// The value table's own opinion of a move counts as this many rollouts.
const TABLE_WEIGHT: f64 = 8.0;
/// Worlds come in multiples of this where the budget allows, so that no lane of a vector idles.
const WORLD_STEP: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub play: Move,
    table_value: f32,
    /// The points that count against it, beside what its rollouts show.
    pub toll: f32,
    /// The points of its rollouts, summed.
    total: f64,
    /// Breaks ties, which would otherwise favour a colour.
    lot: u64,
    /// How far behind the best it was when it dropped out.
    pub deficit: f32,
}

pub(super) type Candidates = ArrayVec<Candidate, { MAX_HAND * TURTLES }>;

pub(super) struct Search {
    context: BotContext,
    learned: Arc<Learned>,
    batch: Batch,
    pub rollouts: usize,
    rounds: usize,
    hide: f32,
}

impl Search {
    pub fn new(context: &BotContext, styles: &Styles, rollouts: usize, rounds: usize, hide: f32) -> Self {
        let batch = Batch::new(styles.policies.clone(), context.players(), context.simd());
        Self { context: context.clone(), learned: Learned::of(context), batch, rollouts, rounds, hide }
    }

    /// Sorts the candidates, the best first. What their rollouts show counts for this `weight` against their tolls.
    pub fn rank(&mut self, all: &mut [Candidate], mut budget: usize, weight: f32, worlds: &mut Worlds) {
        let mut candidates = all;
        let mut met = 0;
        while candidates.len() > 1 {
            let halvings = candidates.len().next_power_of_two().ilog2() as usize;
            let share = budget / halvings / candidates.len();
            let rounded = (share + WORLD_STEP / 2) / WORLD_STEP * WORLD_STEP;
            let count = if rounded > 0 && rounded * candidates.len() <= budget { rounded } else { share };
            self.roll_out(candidates, count, worlds);
            budget -= count * candidates.len();
            met += count;
            let merit = |candidate: &Candidate| {
                let total = candidate.total + TABLE_WEIGHT * f64::from(candidate.table_value);
                f64::from(weight) * (total / (met as f64 + TABLE_WEIGHT)) - f64::from(candidate.toll)
            };
            candidates
                .sort_unstable_by(|a, b| merit(b).total_cmp(&merit(a)).then((a.lot, a.play).cmp(&(b.lot, b.play))));
            let best = merit(&candidates[0]);
            candidates.iter_mut().for_each(|candidate| candidate.deficit = (best - merit(candidate)) as f32);
            let kept = candidates.len().div_ceil(2);
            candidates = &mut candidates[..kept];
        }
    }

    /// Every legal move with its mean points, each from a whole budget of rollouts.
    pub fn rate_all(&mut self, view: &View, worlds: &mut Worlds) -> Vec<(Move, f32)> {
        let mut candidates = self.candidates(view, worlds);
        self.roll_out(&mut candidates, self.rollouts, worlds);
        candidates.iter().map(|candidate| (candidate.play, (candidate.total / self.rollouts as f64) as f32)).collect()
    }

    /// The legal moves, but for those that waste a rainbow.
    pub fn thrifty_candidates(&self, view: &View, worlds: &mut Worlds) -> Candidates {
        let moves = thrifty(view.legal_moves());
        let mut candidates = self.candidates(view, worlds);
        candidates.retain(|candidate| moves.contains(&candidate.play));
        candidates
    }

    fn candidates(&self, view: &View, worlds: &mut Worlds) -> Candidates {
        let atlas = self.context.atlas();
        let values = &self.learned.values;
        let ranks = view.board().ranks();
        let position = view.board().position(&ranks, view.role());
        let tolls =
            (self.hide > 0.0).then(|| hiding::tolls(&self.context, values, position, self.hide)[position % TURTLES]);
        let candidate = |&play: &Move| {
            let slot = atlas.slot(&ranks, play);
            let toll = tolls.map_or(0.0, |tolls| tolls[slot]);
            Candidate {
                play,
                table_value: values[atlas.after(position, slot)],
                toll,
                total: 0.0,
                lot: worlds.key().bits(),
                deficit: 0.0,
            }
        };
        view.legal_moves().iter().map(candidate).collect()
    }

    fn roll_out(&mut self, candidates: &mut [Candidate], count: usize, worlds: &mut Worlds) {
        let firsts: Moves = candidates.iter().map(|candidate| candidate.play).collect();
        for first in (0..count).step_by(BATCH).take_while(|_| !self.context.is_cancelled()) {
            worlds.draw(BATCH.min(count - first), &mut self.batch);
            let batch_seats = BatchSeats { seats: worlds.policies.each_ref(), luck: &worlds.luck };
            let sums = self.batch.roll_out(&firsts, self.rounds, batch_seats, &self.learned.values);
            candidates.iter_mut().zip(sums).for_each(|(candidate, sum)| candidate.total += f64::from(sum));
        }
    }
}
