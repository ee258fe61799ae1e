//! Backpropagation: from the slopes of the loss at the network's outputs to its gradient for every weight.
//!
//! The hidden units come from the integer network that plays, so training allows for its rounding. Each sample's terms
//! are rounded to whole numbers too. So their sum has the same bits in any order, on any threads and on every CPU.

use shell_sprint_engine::{TURTLES, each_lane};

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

/// A bit for each dense input that is not 0.
#[inline(always)]
fn live_inputs(dense: &DenseInputs) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    // No input is above 127, and the multiplication gathers the top bit of each byte.
    let bits = |bytes: &[u8; 8]| {
        ((u64::from_le_bytes(*bytes) + 127 * ONES) >> 7 & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    let words = dense.pairs_from(0).as_flattened().as_chunks().0;
    words.iter().rev().fold(0, |all, bytes| all << 8 | bits(bytes)) & ((1 << (TABLE + TABLE_INPUTS)) - 1)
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
        // These are the first rows for each eight inputs. One loop over them all has just one end for the CPU to predict.
        let [turtles, tables] =
            [TURTLE_WEIGHTS, TABLE_WEIGHTS].map(|tensor| tensor.slice(expert).range().start / UNITS);
        let table = tables + own_rank * TABLE_INPUTS;
        let mut firsts = [0, 0, 0, 0, 0, table, table + TURTLE_INPUTS, 0];
        for (first, block) in firsts.iter_mut().zip(sparse.blocks) {
            *first = turtles + usize::from(block) * TURTLE_INPUTS;
        }
        let rows = gradient.as_chunks_mut().0;
        for input in each_lane(live_inputs(dense)) {
            add(&mut rows[firsts[input / TURTLE_INPUTS] + input % TURTLE_INPUTS], dense.get(input).into(), &slopes);
        }
    }
}
