//! The quantised weights, laid out for vectors, and the forward pass through them.

use shell_sprint_engine::TURTLES;

use super::afterstates::Afterstates;
use super::aligned::Aligned;
use super::dense::{DenseInputs, FAR, TABLE};
use super::evidence::EvidenceRows;
use super::layout::*;
use super::ranked_board::SparseInputs;
use super::simd::{I16Vector, LANES};

/// The sums of the hidden units. Wide vectors leave the last entries unused.
type Accumulator<V> = [V; UNITS / LANES];

/// The hidden units of one afterstate, after the ReLU.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Units(pub [i16; UNITS]);

type WeightRow = [i16; UNITS];
/// The weights of a group of dense inputs, with those of each two inputs interleaved.
type WeightBlock<const PAIRS: usize> = [[[i8; 2]; UNITS]; PAIRS];

/// One of the network's outputs.
#[derive(Clone, Copy)]
pub enum Head {
    Policy,
    Value,
    /// What the policy adds to the known value of a move that ends the game.
    Ending,
}

impl Head {
    pub const TENSORS: [Tensor; 3] = [POLICY_HEAD, VALUE_HEAD, ENDING_HEAD];

    #[inline(always)]
    pub fn of_logit(ends_the_game: bool) -> Self {
        if ends_the_game { Self::Ending } else { Self::Policy }
    }
}

/// A list with room for any index that a byte can hold, so that no index has to be checked.
type ByByte<T> = Box<[Aligned<T>; 256]>;

fn boxed<T: Clone, const N: usize>(blank: T) -> Box<[T; N]> {
    vec![blank; N].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

struct Expert {
    field_rows: ByByte<WeightRow>,
    gap_rows: ByByte<WeightRow>,
    leader_rows: ByByte<WeightRow>,
    turtles: ByByte<WeightBlock<{ TURTLE_INPUTS / 2 }>>,
    tables: Box<[Aligned<WeightBlock<{ TABLE_INPUTS / 2 }>>; TURTLES]>,
    heads: [Box<[Aligned<WeightRow>; TURTLES]>; Head::TENSORS.len()],
}

pub struct Layers {
    experts: [Expert; EXPERTS],
    custom_rows: Box<[Aligned<WeightRow>; HELD_ROWS.end]>,
    /// It has room for any row that 16 bits can name, so that none has to be checked.
    evidence: Box<[[i8; EVIDENCE_OUTPUTS]; 1 << 16]>,
}

/// A part of the layers that can be loaded on a thread of its own.
pub struct LayersPart<'a>(Part<'a>);

enum Part<'a> {
    Expert(usize, &'a mut Expert),
    CustomRows(&'a mut [Aligned<WeightRow>]),
    Evidence(&'a mut [[i8; EVIDENCE_OUTPUTS]]),
}

impl LayersPart<'_> {
    /// Loads its share of the flat list of weights.
    #[inline(always)]
    pub fn set(&mut self, weights: &[i8]) {
        match &mut self.0 {
            Part::Expert(number, expert) => {
                let rows = ROWS.slice(*number).of(weights);
                widen(&mut *expert.field_rows, &rows[FIELD_ROWS], INPUT_SCALE as i16);
                widen(&mut *expert.gap_rows, &rows[GAP_ROWS], INPUT_SCALE as i16);
                widen(&mut *expert.leader_rows, &rows[LEADER_ROWS], INPUT_SCALE as i16);
                interleave(&mut *expert.turtles, TURTLE_WEIGHTS.slice(*number).of(weights));
                interleave(&mut *expert.tables, TABLE_WEIGHTS.slice(*number).of(weights));
                for (head, tensor) in expert.heads.iter_mut().zip(Head::TENSORS) {
                    widen(&mut **head, tensor.slice(*number).of(weights), 1);
                }
            }
            Part::CustomRows(rows) => widen(rows, CUSTOM_ROWS.of(weights), INPUT_SCALE as i16),
            Part::Evidence(rows) => rows.copy_from_slice(EVIDENCE.of(weights)),
        }
    }
}

impl Layers {
    pub fn new(weights: &[i8]) -> Self {
        let expert = |_| Expert {
            field_rows: boxed(Aligned([0; _])),
            gap_rows: boxed(Aligned([0; _])),
            leader_rows: boxed(Aligned([0; _])),
            turtles: boxed(Aligned([[[0; 2]; _]; _])),
            tables: boxed(Aligned([[[0; 2]; _]; _])),
            heads: Head::TENSORS.map(|_| boxed(Aligned([0; _]))),
        };
        let mut layers =
            Self { experts: std::array::from_fn(expert), custom_rows: boxed(Aligned([0; _])), evidence: boxed([0; _]) };
        layers.set(weights);
        layers
    }

    /// Loads the weights from the flat list that [`layout`](super::layout) describes.
    pub fn set(&mut self, weights: &[i8]) {
        self.parts().iter_mut().for_each(|part| part.set(weights));
    }

    pub fn parts(&mut self) -> Vec<LayersPart<'_>> {
        let experts = self.experts.iter_mut().enumerate().map(|(number, expert)| Part::Expert(number, expert));
        let shared = [Part::CustomRows(&mut *self.custom_rows), Part::Evidence(&mut self.evidence[..EVIDENCE_ROWS])];
        experts.chain(shared).map(LayersPart).collect()
    }

    #[inline(always)]
    fn expert(&self, sparse: &SparseInputs) -> &Expert {
        &self.experts[usize::from(sparse.expert) % EXPERTS]
    }

    /// Sums the weights of the inputs of the afterstate in this lane, and applies the ReLU. `custom` has the rows of
    /// [`CUSTOM_ROWS`] that are on.
    #[inline(always)]
    pub fn accumulate<V: I16Vector, const WIDTH: usize>(
        &self,
        sparse: &Afterstates<WIDTH>,
        lane: usize,
        dense: &DenseInputs,
        custom: &[u16],
    ) -> Units {
        let expert = &self.experts[usize::from(sparse.expert[lane]) % EXPERTS];
        let mut sums: Accumulator<V> = [V::load(&[0; UNITS]); _];
        add_row(&mut sums, &expert.leader_rows[usize::from(sparse.leader_row[lane])].0);
        let (usual, rare) = expert.tables[usize::from(sparse.own_rank[lane])].0.split_at((FAR - TABLE) / 2);
        add_block(&mut sums, usual, dense.pairs_from(TABLE));
        // The last two inputs are 0 on the presets.
        if dense.pairs_from(FAR)[0] != [0; 2] {
            add_block(&mut sums, rare, dense.pairs_from(FAR));
        }
        for turtle in 0..TURTLES {
            add_row(&mut sums, &expert.field_rows[usize::from(sparse.field_rows[turtle][lane])].0);
            add_row(&mut sums, &expert.gap_rows[usize::from(sparse.gap_rows[turtle][lane])].0);
            let block = &expert.turtles[usize::from(sparse.blocks[turtle][lane])].0;
            add_block(&mut sums, block, dense.pairs_from(turtle * TURTLE_INPUTS));
        }
        for &row in custom {
            add_row(&mut sums, &self.custom_rows[usize::from(row)].0);
        }
        let mut units = Units([0; _]);
        for (sum, units) in sums.into_iter().zip(units.0.chunks_exact_mut(V::LANES)) {
            sum.relu().store(units);
        }
        units
    }

    /// The weights of an output layer for one afterstate.
    #[inline(always)]
    pub fn head(&self, head: Head, sparse: &SparseInputs) -> &WeightRow {
        &self.expert(sparse).heads[head as usize][usize::from(sparse.own_rank)].0
    }

    /// Applies an output layer. Squaring each unit lets one hidden layer multiply a belief by a card or a field.
    #[inline(always)]
    pub fn output<V: I16Vector>(&self, head: Head, Units(units): &Units, sparse: &SparseInputs) -> f32 {
        let weights = self.head(head, sparse);
        let mut total = V::load(units).high_squares().paired_products(V::load(weights));
        for (units, weights) in units[V::LANES..].chunks_exact(V::LANES).zip(weights[V::LANES..].chunks_exact(V::LANES))
        {
            total = V::wide_sum(total, V::load(units).high_squares().paired_products(V::load(weights)));
        }
        V::total(total) as f32 * (1.0 / OUTPUT_SCALE)
    }

    /// A move's evidence about one subject.
    #[inline(always)]
    pub fn evidence_about(&self, rows: &EvidenceRows, subject: usize) -> i16 {
        let (output, mut sum) = (rows.output(subject), 0_i16);
        rows.for_each(
            #[inline(always)]
            |row| sum = sum.wrapping_add(self.evidence[row][output].into()),
        );
        sum
    }

    /// A move's evidence, of which [`EvidenceRows::output`] says what each entry is about.
    #[inline(always)]
    pub fn evidence(&self, rows: &EvidenceRows) -> [i16; EVIDENCE_OUTPUTS] {
        let mut sums = [0_i16; EVIDENCE_OUTPUTS];
        rows.for_each(
            #[inline(always)]
            |row| {
                for (sum, &weight) in sums.iter_mut().zip(&self.evidence[row]) {
                    *sum = sum.wrapping_add(weight.into());
                }
            },
        );
        sums
    }
}

#[inline(always)]
fn add_row<V: I16Vector>(sums: &mut [V], row: &WeightRow) {
    for (sum, weights) in sums.iter_mut().zip(row.chunks_exact(V::LANES)) {
        *sum = sum.saturating_add(V::load(weights));
    }
}

#[inline(always)]
fn add_block<V: I16Vector>(sums: &mut [V], block: &[[[i8; 2]; UNITS]], pairs: &[[u8; 2]]) {
    for (weights, &pair) in block.iter().zip(pairs) {
        for (sum, weights) in sums.iter_mut().zip(weights.chunks_exact(V::LANES)) {
            *sum = sum.saturating_add(V::dot_pairs(weights, u16::from_le_bytes(pair)));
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
