//! Spending rollouts: every candidate meets the same worlds, and the worse half drops out after each round of them.

use std::sync::Arc;

use arrayvec::ArrayVec;
use shell_sprint_engine::{BATCH, Batch, BatchSeats, MAX_HAND, Move, Moves, TURTLES, Target, View};

use super::styles::Styles;
use super::worlds::Worlds;
use crate::BotContext;
use crate::builtin::hiding;
use crate::builtin::values::Learned;

/// The value table's own opinion of a move counts as this many rollouts.
const TABLE_WEIGHT: f64 = 8.0;
/// Worlds come in multiples of this where the budget allows, so that no lane of a vector idles.
const WORLD_STEP: usize = 32;

#[derive(Clone, Copy)]
struct Candidate {
    play: Move,
    table_value: f32,
    toll: f32,
    /// The points of its rollouts, summed.
    total: f64,
    /// Breaks ties, which would otherwise favour a colour.
    lot: u64,
}

type Candidates = ArrayVec<Candidate, { MAX_HAND * TURTLES }>;

pub(super) struct Search {
    context: BotContext,
    learned: Arc<Learned>,
    batch: Batch,
    rollouts: usize,
    rounds: usize,
    hide: f32,
}

/// Whether the same move can be made with a card that can do less, and so is the better one to spend.
fn wastes_a_rainbow(play: Move, legal: &[Move]) -> bool {
    let does_the_same =
        |other: &Move| *other != play && other.turtle == play.turtle && other.card.steps() == play.card.steps();
    play.card.target() == Target::Rainbow && legal.iter().any(does_the_same)
}

impl Search {
    pub fn new(context: &BotContext, styles: &Styles, rollouts: usize, rounds: usize, hide: f32) -> Self {
        let batch = Batch::new(styles.policies.clone(), context.players(), context.simd());
        Self { context: context.clone(), learned: Learned::of(context), batch, rollouts, rounds, hide }
    }

    pub fn best_move(&mut self, view: &View, worlds: &mut Worlds) -> Move {
        let mut candidates = self.candidates(view, worlds);
        candidates.retain(|candidate| !wastes_a_rainbow(candidate.play, view.legal_moves()));
        let mut budget = self.rollouts;
        let mut met = 0;
        while candidates.len() > 1 {
            let halvings = candidates.len().next_power_of_two().ilog2() as usize;
            let share = budget / halvings / candidates.len();
            let rounded = (share + WORLD_STEP / 2) / WORLD_STEP * WORLD_STEP;
            let count = if rounded > 0 && rounded * candidates.len() <= budget { rounded } else { share };
            self.roll_out(&mut candidates, count, worlds);
            budget -= count * candidates.len();
            met += count;
            let merit = |candidate: &Candidate| {
                (candidate.total + TABLE_WEIGHT * f64::from(candidate.table_value)) / (met as f64 + TABLE_WEIGHT)
                    - f64::from(candidate.toll)
            };
            candidates
                .sort_unstable_by(|a, b| merit(b).total_cmp(&merit(a)).then((a.lot, a.play).cmp(&(b.lot, b.play))));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        candidates[0].play
    }

    /// Every legal move with its mean points, each from a whole budget of rollouts.
    pub fn rate_all(&mut self, view: &View, worlds: &mut Worlds) -> Vec<(Move, f32)> {
        let mut candidates = self.candidates(view, worlds);
        self.roll_out(&mut candidates, self.rollouts, worlds);
        candidates.iter().map(|candidate| (candidate.play, (candidate.total / self.rollouts as f64) as f32)).collect()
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
            Candidate { play, table_value: values[atlas.after(position, slot)], toll, total: 0.0, lot: worlds.lot() }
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
