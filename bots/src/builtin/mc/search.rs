//! Rollouts in which every seat plays by a table. The budget is spent by sequential halving: every candidate move is
//! played out in the same worlds, and the worse half drops out after each round.

use std::sync::Arc;

use arrayvec::ArrayVec;
use shell_sprint_engine::{BATCH, Batch, BatchSeats, Move, Moves, TURTLES, View};

use super::styles::Styles;
use super::worlds::WorldSampler;
use crate::BotContext;
use crate::builtin::hiding;
use crate::builtin::network::{MOST_MOVES, undominated};
use crate::builtin::value_table::ValueTable;

/// The value table's entry for a move is a prior that counts as this many rollouts.
const PRIOR_ROLLOUTS: f64 = 8.0;
/// Worlds come in multiples of this where the budget allows, so that no lane of a vector idles.
const WORLD_STEP: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub play: Move,
    table_value: f32,
    /// The points that count against it, beside what its rollouts show.
    pub penalty: f32,
    /// The points of its rollouts, summed.
    total: f64,
    /// A random number that breaks ties, which would otherwise favour a colour.
    tie_break: u64,
    /// How far behind the best it was when it dropped out.
    pub deficit: f32,
}

pub(super) type RootMoves = ArrayVec<RootMove, MOST_MOVES>;

pub(super) struct TableSearch {
    context: BotContext,
    value_table: Arc<ValueTable>,
    batch: Batch,
    pub rollouts: usize,
    rounds: usize,
    hide: f32,
}

impl TableSearch {
    pub fn new(context: &BotContext, styles: &Styles, rollouts: usize, rounds: usize, hide: f32) -> Self {
        let batch = Batch::new(styles.policies.clone(), context.players(), context.simd());
        Self { context: context.clone(), value_table: ValueTable::of(context), batch, rollouts, rounds, hide }
    }

    /// Sorts the candidates, the best first. Their mean points in rollouts count for `weight` against their penalties.
    pub fn rank(&mut self, all: &mut [RootMove], mut budget: usize, weight: f32, worlds: &mut WorldSampler) {
        let mut candidates = all;
        let mut rolled_out = 0;
        while candidates.len() > 1 {
            let halvings = candidates.len().next_power_of_two().ilog2() as usize;
            let share = budget / halvings / candidates.len();
            let rounded = (share + WORLD_STEP / 2) / WORLD_STEP * WORLD_STEP;
            let count = if rounded > 0 && rounded * candidates.len() <= budget { rounded } else { share };
            self.roll_out(candidates, count, worlds);
            budget -= count * candidates.len();
            rolled_out += count;
            let score = |candidate: &RootMove| {
                let total = candidate.total + PRIOR_ROLLOUTS * f64::from(candidate.table_value);
                f64::from(weight) * (total / (rolled_out as f64 + PRIOR_ROLLOUTS)) - f64::from(candidate.penalty)
            };
            candidates.sort_unstable_by(|a, b| {
                score(b).total_cmp(&score(a)).then((a.tie_break, a.play).cmp(&(b.tie_break, b.play)))
            });
            let best = score(&candidates[0]);
            candidates.iter_mut().for_each(|candidate| candidate.deficit = (best - score(candidate)) as f32);
            let kept = candidates.len().div_ceil(2);
            candidates = &mut candidates[..kept];
        }
    }

    /// Every legal move with its mean points, each from a whole budget of rollouts.
    pub fn rate_all(&mut self, view: &View, worlds: &mut WorldSampler) -> Vec<(Move, f32)> {
        let mut candidates = self.candidates(view, worlds);
        self.roll_out(&mut candidates, self.rollouts, worlds);
        candidates.iter().map(|candidate| (candidate.play, (candidate.total / self.rollouts as f64) as f32)).collect()
    }

    /// The candidates for the [undominated] moves.
    pub fn undominated_candidates(&self, view: &View, worlds: &mut WorldSampler) -> RootMoves {
        let moves = undominated(view.legal_moves());
        let mut candidates = self.candidates(view, worlds);
        candidates.retain(|candidate| moves.contains(&candidate.play));
        candidates
    }

    fn candidates(&self, view: &View, worlds: &mut WorldSampler) -> RootMoves {
        let atlas = self.context.atlas();
        let values = &self.value_table.values;
        let ranks = view.board().ranks();
        let position = view.board().position(&ranks, view.role());
        let penalties = (self.hide > 0.0)
            .then(|| hiding::penalties(&self.context, values, position, self.hide)[position % TURTLES]);
        let candidate = |&play: &Move| {
            let slot = atlas.slot(&ranks, play);
            let penalty = penalties.map_or(0.0, |penalties| penalties[slot]);
            RootMove {
                play,
                table_value: values[atlas.after(position, slot)],
                penalty,
                total: 0.0,
                tie_break: worlds.key().bits(),
                deficit: 0.0,
            }
        };
        view.legal_moves().iter().map(candidate).collect()
    }

    fn roll_out(&mut self, candidates: &mut [RootMove], count: usize, worlds: &mut WorldSampler) {
        let firsts: Moves = candidates.iter().map(|candidate| candidate.play).collect();
        for first in (0..count).step_by(BATCH).take_while(|_| !self.context.is_cancelled()) {
            worlds.draw(BATCH.min(count - first), &mut self.batch);
            let batch_seats = BatchSeats { seats: worlds.policies.each_ref(), luck: &worlds.luck };
            let sums = self.batch.roll_out(&firsts, self.rounds, batch_seats, &self.value_table.values);
            candidates.iter_mut().zip(sums).for_each(|(candidate, sum)| candidate.total += f64::from(sum));
        }
    }
}
