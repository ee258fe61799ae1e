//! The quantised weights, laid out for vectors, and the forward pass through them.

use shell_sprint_engine::TURTLES;

use super::dense::{DenseInputs, TABLE};
use super::evidence::EvidenceRows;
use super::layout::*;
use super::ranked_board::SparseInputs;
use super::simd::{I16Vector, LANES};

/// The sums of the hidden units. Wide vectors leave the last entries unused.
type Accumulator<V> = [V; UNITS / LANES];

type WeightRow = [i16; UNITS];
/// The weights of a group of dense inputs, with those of each two inputs interleaved.
type WeightBlock<const PAIRS: usize> = [[[i8; 2]; UNITS]; PAIRS];

#[derive(Clone)]
#[repr(align(64))]
struct Aligned<T>(T);

/// A list with room for any index that a byte can hold, so that no index has to be checked.
type ByByte<T> = Box<[Aligned<T>; 256]>;

fn by_byte<T: Clone>(blank: T) -> ByByte<T> {
    vec![Aligned(blank); 256].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

pub struct Layers {
    field_rows: ByByte<WeightRow>,
    gap_rows: ByByte<WeightRow>,
    leader_rows: ByByte<WeightRow>,
    turtles: ByByte<WeightBlock<{ TURTLE_INPUTS / 2 }>>,
    tables: Box<[Aligned<WeightBlock<{ TABLE_INPUTS / 2 }>>; TURTLES]>,
    value_output: Box<[Aligned<WeightRow>; TURTLES]>,
    evidence: Box<[[i8; EVIDENCE_OUTPUTS]; PHASE_ROWS.end]>,
}

impl Layers {
    pub fn new(weights: &[i8]) -> Self {
        let mut layers = Self {
            field_rows: by_byte([0; _]),
            gap_rows: by_byte([0; _]),
            leader_rows: by_byte([0; _]),
            turtles: by_byte([[[0; 2]; _]; _]),
            tables: Box::new([const { Aligned([[[0; 2]; _]; _]) }; _]),
            value_output: Box::new([const { Aligned([0; _]) }; _]),
            evidence: Box::new([[0; _]; _]),
        };
        layers.set(weights);
        layers
    }

    /// Loads the weights from the flat list that [`layout`](super::layout) describes.
    #[inline(always)]
    pub fn set(&mut self, weights: &[i8]) {
        let rows = ROWS.of(weights);
        widen(&mut *self.field_rows, &rows[FIELD_ROWS], INPUT_SCALE as i16);
        widen(&mut *self.gap_rows, &rows[GAP_ROWS], INPUT_SCALE as i16);
        widen(&mut *self.leader_rows, &rows[LEADER_ROWS], INPUT_SCALE as i16);
        interleave(&mut *self.turtles, TURTLE_WEIGHTS.of(weights));
        interleave(&mut *self.tables, TABLE_WEIGHTS.of(weights));
        widen(&mut *self.value_output, VALUE_OUTPUT.of(weights), 1);
        self.evidence.copy_from_slice(EVIDENCE.of(weights));
    }

    /// Sums the inputs' weights into the accumulator, and applies the ReLU.
    #[inline(always)]
    pub fn accumulate<V: I16Vector>(&self, sparse: &SparseInputs, dense: &DenseInputs) -> Accumulator<V> {
        let mut sums = [V::load(&[0; UNITS]); _];
        add_row(&mut sums, &self.leader_rows[usize::from(sparse.leader_row)].0);
        add_block(&mut sums, &self.tables[usize::from(sparse.own_rank)].0, &dense.0[TABLE / 2..]);
        for turtle in 0..TURTLES {
            add_row(&mut sums, &self.field_rows[usize::from(sparse.field_rows[turtle])].0);
            add_row(&mut sums, &self.gap_rows[usize::from(sparse.gap_rows[turtle])].0);
            let block = &self.turtles[usize::from(sparse.blocks[turtle])].0;
            add_block(&mut sums, block, &dense.0[turtle * TURTLE_INPUTS / 2..]);
        }
        for sum in &mut sums {
            *sum = sum.relu();
        }
        sums
    }

    /// Applies the output layer. Squaring each unit lets one hidden layer multiply a belief by a card or a field.
    #[inline(always)]
    pub fn value<V: I16Vector>(&self, units: Accumulator<V>, own_rank: u8) -> i32 {
        let weights = &self.value_output[usize::from(own_rank)].0;
        let mut total = units[0].high_squares().paired_products(V::load(weights));
        for (units, weights) in units[1..].iter().zip(weights[V::LANES..].chunks_exact(V::LANES)) {
            total = V::wide_sum(total, units.high_squares().paired_products(V::load(weights)));
        }
        V::total(total)
    }

    /// A move's evidence for one colour or style.
    #[inline(always)]
    pub fn evidence(&self, rows: &EvidenceRows, subject: usize) -> i32 {
        let output = rows.output(subject) % EVIDENCE_OUTPUTS;
        rows.indices.iter().map(|&row| i32::from(self.evidence[row][output])).sum()
    }
}

#[inline(always)]
pub fn stored<V: I16Vector>(units: Accumulator<V>) -> WeightRow {
    let mut row = [0; UNITS];
    for (vector, numbers) in units.into_iter().zip(row.chunks_exact_mut(V::LANES)) {
        vector.store(numbers);
    }
    row
}

#[inline(always)]
fn add_row<V: I16Vector>(sums: &mut [V], row: &WeightRow) {
    for (sum, weights) in sums.iter_mut().zip(row.chunks_exact(V::LANES)) {
        *sum = sum.saturating_add(V::load(weights));
    }
}

#[inline(always)]
fn add_block<V: I16Vector, const PAIRS: usize>(sums: &mut [V], block: &WeightBlock<PAIRS>, pairs: &[u16]) {
    for (weights, &pair) in block.iter().zip(pairs) {
        for (sum, weights) in sums.iter_mut().zip(weights.chunks_exact(V::LANES)) {
            *sum = sum.saturating_add(V::dot_pairs(weights, pair));
        }
    }
}

#[inline(always)]
fn widen<const N: usize>(rows: &mut [Aligned<[i16; N]>], weights: &[[i8; N]], factor: i16) {
    for (row, weights) in rows.iter_mut().zip(weights) {
        for (wide, &weight) in row.0.iter_mut().zip(weights) {
            *wide = i16::from(weight).wrapping_mul(factor);
        }
    }
}

#[inline(always)]
fn interleave<const PAIRS: usize>(blocks: &mut [Aligned<WeightBlock<PAIRS>>], weights: &[[i8; UNITS]]) {
    for (block, weights) in blocks.iter_mut().zip(weights.chunks_exact(2 * PAIRS)) {
        for (pairs, [firsts, seconds]) in block.0.iter_mut().zip(weights.as_chunks().0) {
            for unit in 0..UNITS {
                pairs[unit] = [firsts[unit], seconds[unit]];
            }
        }
    }
}
