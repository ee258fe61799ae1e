//! Backpropagation: from the slopes of the loss at the network's outputs to its gradient for every weight.
//!
//! The hidden units come from the integer network that plays, so training allows for its rounding. Each sample's terms
//! are rounded to whole numbers too. So their sum has the same bits in any order, on any threads and on every CPU.

use shell_sprint_engine::TURTLES;

use crate::builtin::network::custom::CustomRows;
use crate::builtin::network::dense::{DenseInputs, TABLE};
use crate::builtin::network::evidence::EvidenceRows;
use crate::builtin::network::layers::{Head, Layers, Units};
use crate::builtin::network::layout::*;
use crate::builtin::network::ranked_board::SparseInputs;

/// What stands for 1 in the slope at a hidden unit, and in the gradient of each kind of weight.
const SLOPE_SCALE: f32 = 65536.0;
pub const HIDDEN_GRADIENT_SCALE: f32 = SLOPE_SCALE * INPUT_SCALE;
pub const HEAD_GRADIENT_SCALE: f32 = 16384.0;
pub const EVIDENCE_GRADIENT_SCALE: f32 = 1024.0;

/// The gradient of the log loss for the logit of each colour, and then of each style.
pub type LogitErrors = [f32; TURTLES + STYLES];

/// The inputs of an afterstate, and the hidden units that they gave.
#[derive(Clone)]
pub struct Activations {
    pub sparse: SparseInputs,
    pub dense: DenseInputs,
    pub custom: CustomRows,
    pub units: Units,
    pub ends_the_game: bool,
}

/// An afterstate, with the slope of the loss at each of its outputs.
pub struct Sample {
    pub activations: Activations,
    pub at_logit: f32,
    pub at_value: f32,
}

/// What some games give to learn from.
#[derive(Default)]
pub struct Samples {
    /// Each expert's afterstates are kept together, so that its part of the gradient stays in the CPU's cache.
    pub afterstates: [Vec<Sample>; EXPERTS],
    /// The rows of each move's evidence, with the errors of the beliefs that it went into.
    pub moves: Vec<(EvidenceRows, LogitErrors)>,
}

/// The nearest whole number, below 2^22. Adding 1.5 × 2^23 leaves it in the lowest bits, which is quicker than a cast.
#[inline(always)]
pub fn rounded(number: f32) -> i32 {
    const OFFSET: f32 = 12_582_912.0;
    (number + OFFSET).to_bits().wrapping_sub(OFFSET.to_bits()).cast_signed()
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [i32; N], factor: i32, terms: &[i32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = sum.wrapping_add(factor.wrapping_mul(*term));
    }
}

#[inline(always)]
fn add_block(block: &mut [[i32; UNITS]], dense: &DenseInputs, first: usize, slopes: &[i32; UNITS]) {
    let is_live = |index: usize| u32::from(dense.get(first + index) > 0) << index;
    let mut live = (0..block.len()).fold(0, |bits, index| bits | is_live(index));
    while live != 0 {
        let index = live.trailing_zeros() as usize;
        add(&mut block[index], dense.get(first + index).into(), slopes);
        live &= live - 1;
    }
}

impl Samples {
    pub fn clear(&mut self) {
        self.afterstates.iter_mut().for_each(Vec::clear);
        self.moves.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// Replaces `gradient`, which is a flat list as the weights are, with that of these samples.
    #[inline(always)]
    pub fn backpropagate(&self, layers: &Layers, gradient: &mut [i32]) {
        gradient.fill(0);
        for sample in self.afterstates.iter().flatten() {
            sample.backpropagate(layers, gradient);
        }
        let table = EVIDENCE.of_mut(gradient);
        for (rows, errors) in &self.moves {
            let mut slopes = [0.0; EVIDENCE_OUTPUTS];
            for (subject, error) in errors.iter().enumerate() {
                slopes[rows.output(subject)] += error * EVIDENCE_GRADIENT_SCALE;
            }
            let slopes = slopes.map(rounded);
            rows.for_each(
                #[inline(always)]
                |row| add(&mut table[row], 1, &slopes),
            );
        }
    }
}

impl Sample {
    #[inline(always)]
    fn backpropagate(&self, layers: &Layers, gradient: &mut [i32]) {
        let Activations { sparse, dense, custom, units: Units(units), ends_the_game } = &self.activations;
        let (expert, own_rank) = (usize::from(sparse.expert), usize::from(sparse.own_rank));
        let mut at_units = [0.0; UNITS];
        for (head, slope) in [(Head::of_logit(*ends_the_game), self.at_logit), (Head::Value, self.at_value)] {
            let (tensor, weights) = (Head::TENSORS[head as usize], layers.head(head, sparse));
            let sums: &mut [i32; UNITS] = &mut tensor.slice(expert).of_mut(gradient)[own_rank];
            for unit in 0..UNITS {
                let level = f32::from(units[unit]) * (1.0 / SUM_SCALE);
                sums[unit] = sums[unit].wrapping_add(rounded(slope * HEAD_GRADIENT_SCALE * level * level));
                at_units[unit] += slope * (2.0 * SLOPE_SCALE / tensor.scale) * level * f32::from(weights[unit]);
            }
        }
        let mut slopes = [0; UNITS];
        for (slope, exact) in slopes.iter_mut().zip(at_units) {
            *slope = rounded(exact);
        }
        const ON: i32 = INPUT_SCALE as i32;
        let rows = ROWS.slice(expert).of_mut(gradient);
        add(&mut rows[LEADER_ROWS.start + usize::from(sparse.leader_row)], ON, &slopes);
        for (field, gap) in sparse.field_rows.into_iter().zip(sparse.gap_rows) {
            add(&mut rows[FIELD_ROWS.start + usize::from(field)], ON, &slopes);
            add(&mut rows[GAP_ROWS.start + usize::from(gap)], ON, &slopes);
        }
        for &row in custom {
            add(&mut CUSTOM_ROWS.of_mut(gradient)[usize::from(row)], ON, &slopes);
        }
        let blocks = TURTLE_WEIGHTS.slice(expert).of_mut(gradient).as_chunks_mut::<TURTLE_INPUTS>().0;
        for (turtle, block) in sparse.blocks.into_iter().enumerate() {
            add_block(&mut blocks[usize::from(block)], dense, turtle * TURTLE_INPUTS, &slopes);
        }
        let blocks = TABLE_WEIGHTS.slice(expert).of_mut(gradient).as_chunks_mut::<TABLE_INPUTS>().0;
        add_block(&mut blocks[own_rank], dense, TABLE, &slopes);
    }
}
