//! The gradient of the loss: squared error for the values, and log loss for the evidence.
//!
//! The hidden units come from the integer networks that play, so training allows for their rounding. Each sum has a
//! fixed order, and none is fused with a product, so every CPU gets the same bits.

use shell_sprint_engine::TURTLES;

use crate::builtin::network::dense::{DenseInputs, TABLE};
use crate::builtin::network::evidence::EvidenceRows;
use crate::builtin::network::layers::{Layers, stored};
use crate::builtin::network::layout::*;
use crate::builtin::network::ranked_board::SparseInputs;
use crate::builtin::network::simd::{I16Vector, NetworkKernel};

/// The gradient of the log loss for the logit of each colour, and then of each style.
pub type LogitErrors = [f32; TURTLES + STYLES];

/// What some games give to learn from.
#[derive(Default)]
pub struct Samples {
    /// The inputs of each afterstate, with its target value.
    pub positions: Vec<(SparseInputs, DenseInputs, f32)>,
    /// The rows of each move's evidence, with the errors of the beliefs that it went into.
    pub moves: Vec<(EvidenceRows, LogitErrors)>,
}

/// Adds the samples' gradient to `gradient`, which is a flat list as `weights` is.
pub struct Backpropagate<'a> {
    pub layers: &'a Layers,
    pub weights: &'a [f32],
    pub samples: &'a Samples,
    pub gradient: &'a mut [f32],
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

#[inline(always)]
fn add_block(block: &mut [[f32; UNITS]], dense: &DenseInputs, first: usize, slopes: &[f32; UNITS]) {
    let is_live = |index: usize| u32::from(dense.get(first + index) > 0) << index;
    let mut live = (0..block.len()).fold(0, |bits, index| bits | is_live(index));
    while live != 0 {
        let index = live.trailing_zeros() as usize;
        add(&mut block[index], f32::from(dense.get(first + index)) * (1.0 / INPUT_SCALE), slopes);
        live &= live - 1;
    }
}

impl NetworkKernel for Backpropagate<'_> {
    #[inline(always)]
    fn run<V: I16Vector>(mut self) {
        for (sparse, dense, target) in &self.samples.positions {
            self.position::<V>(sparse, dense, *target);
        }
        for (rows, errors) in &self.samples.moves {
            self.evidence(rows, errors);
        }
    }
}

impl Backpropagate<'_> {
    #[inline(always)]
    fn position<V: I16Vector>(&mut self, sparse: &SparseInputs, dense: &DenseInputs, target: f32) {
        let own_rank = usize::from(sparse.own_rank);
        let vectors = self.layers.accumulate::<V>(sparse, dense);
        let error = self.layers.value(vectors, sparse.own_rank) as f32 * (1.0 / VALUE_SCALE) - target;
        let units = stored(vectors);
        let output: &[f32; UNITS] = &VALUE_OUTPUT.of(self.weights)[own_rank];
        let mut squares = [0.0; UNITS];
        let mut slopes = [0.0; UNITS];
        for unit in 0..UNITS {
            let level = f32::from(units[unit]) * (1.0 / SUM_SCALE);
            squares[unit] = level * level;
            slopes[unit] = 2.0 * error * level * output[unit];
        }
        add(&mut VALUE_OUTPUT.of_mut(self.gradient)[own_rank], error, &squares);
        let rows = ROWS.of_mut(self.gradient);
        add(&mut rows[LEADER_ROWS.start + usize::from(sparse.leader_row)], 1.0, &slopes);
        for (field, gap) in sparse.field_rows.into_iter().zip(sparse.gap_rows) {
            add(&mut rows[FIELD_ROWS.start + usize::from(field)], 1.0, &slopes);
            add(&mut rows[GAP_ROWS.start + usize::from(gap)], 1.0, &slopes);
        }
        let blocks = TURTLE_WEIGHTS.of_mut(self.gradient).as_chunks_mut::<TURTLE_INPUTS>().0;
        for (turtle, block) in sparse.blocks.into_iter().enumerate() {
            add_block(&mut blocks[usize::from(block)], dense, turtle * TURTLE_INPUTS, &slopes);
        }
        let blocks = TABLE_WEIGHTS.of_mut(self.gradient).as_chunks_mut::<TABLE_INPUTS>().0;
        add_block(&mut blocks[own_rank], dense, TABLE, &slopes);
    }

    #[inline(always)]
    fn evidence(&mut self, rows: &EvidenceRows, errors: &LogitErrors) {
        let mut slopes = [0.0; EVIDENCE_OUTPUTS];
        for (subject, error) in errors.iter().enumerate() {
            slopes[rows.output(subject)] += error;
        }
        for row in rows.indices {
            add(&mut EVIDENCE.of_mut(self.gradient)[row], 1.0, &slopes);
        }
    }
}
