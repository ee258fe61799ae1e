//! The weights as vectors read them, and the sums through them.

use shell_sprint_engine::TURTLES;

use super::clues::Clue;
use super::layout::*;
use super::numbers::{Numbers, TABLE};
use super::places::Outlook;
use super::simd::{LANES, Vector};

/// The hidden units. Wide vectors leave the last entries unused.
type Units<V> = [V; UNITS / LANES];

type Row = [i16; UNITS];
/// Each two inputs' weights, side by side.
type Block<const PAIRS: usize> = [[[i8; 2]; UNITS]; PAIRS];

#[derive(Clone)]
#[repr(align(64))]
struct Aligned<T>(T);

/// Lists have room for any index that a byte can hold, so that none has to be checked.
type ByByte<T> = Box<[Aligned<T>; 256]>;

fn by_byte<T: Clone>(blank: T) -> ByByte<T> {
    vec![Aligned(blank); 256].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

pub struct Layers {
    places: ByByte<Row>,
    gaps: ByByte<Row>,
    leaders: ByByte<Row>,
    turtles: ByByte<Block<{ TURTLE_INPUTS / 2 }>>,
    tables: Box<[Aligned<Block<{ TABLE_INPUTS / 2 }>>; TURTLES]>,
    value_output: Box<[Aligned<Row>; TURTLES]>,
    evidence: Box<[[i8; EVIDENCE_OUTPUTS]; STAGE_ROWS.end]>,
}

impl Layers {
    pub fn new(weights: &[i8]) -> Self {
        let mut layers = Self {
            places: by_byte([0; _]),
            gaps: by_byte([0; _]),
            leaders: by_byte([0; _]),
            turtles: by_byte([[[0; 2]; _]; _]),
            tables: Box::new([const { Aligned([[[0; 2]; _]; _]) }; _]),
            value_output: Box::new([const { Aligned([0; _]) }; _]),
            evidence: Box::new([[0; _]; _]),
        };
        layers.set(weights);
        layers
    }

    /// `weights` is the list of all.
    #[inline(always)]
    pub fn set(&mut self, weights: &[i8]) {
        let rows = ROWS.of(weights);
        widen(&mut *self.places, &rows[PLACE_ROWS], INPUT_ONE as i16);
        widen(&mut *self.gaps, &rows[GAP_ROWS], INPUT_ONE as i16);
        widen(&mut *self.leaders, &rows[LEADER_ROWS], INPUT_ONE as i16);
        interleave(&mut *self.turtles, TURTLE_WEIGHTS.of(weights));
        interleave(&mut *self.tables, TABLE_WEIGHTS.of(weights));
        widen(&mut *self.value_output, VALUE_OUTPUT.of(weights), 1);
        self.evidence.copy_from_slice(EVIDENCE.of(weights));
    }

    /// The hidden units, rectified.
    #[inline(always)]
    pub fn units<V: Vector>(&self, outlook: &Outlook, numbers: &Numbers) -> Units<V> {
        let mut sums = [V::load(&[0; UNITS]); _];
        add_row(&mut sums, &self.leaders[usize::from(outlook.leader)].0);
        add_block(&mut sums, &self.tables[usize::from(outlook.own_rank)].0, &numbers.0[TABLE / 2..]);
        for turtle in 0..TURTLES {
            add_row(&mut sums, &self.places[usize::from(outlook.places[turtle])].0);
            add_row(&mut sums, &self.gaps[usize::from(outlook.gaps[turtle])].0);
            let block = &self.turtles[usize::from(outlook.blocks[turtle])].0;
            add_block(&mut sums, block, &numbers.0[turtle * TURTLE_INPUTS / 2..]);
        }
        for sum in &mut sums {
            *sum = sum.rectified();
        }
        sums
    }

    /// Each unit counts by its square, which lets one layer multiply a belief by a card or a place.
    #[inline(always)]
    pub fn value<V: Vector>(&self, units: Units<V>, own_rank: u8) -> i32 {
        let weights = &self.value_output[usize::from(own_rank)].0;
        let mut total = units[0].high_squares().paired_products(V::load(weights));
        for (units, weights) in units[1..].iter().zip(weights[V::LANES..].chunks_exact(V::LANES)) {
            total = V::wide_sum(total, units.high_squares().paired_products(V::load(weights)));
        }
        V::total(total)
    }

    /// A move's evidence for one colour or style.
    #[inline(always)]
    pub fn evidence(&self, clue: &Clue, subject: usize) -> i32 {
        let output = clue.output(subject) % EVIDENCE_OUTPUTS;
        clue.rows.iter().map(|&row| i32::from(self.evidence[row][output])).sum()
    }
}

#[inline(always)]
pub fn stored<V: Vector>(units: Units<V>) -> Row {
    let mut row = [0; UNITS];
    for (vector, numbers) in units.into_iter().zip(row.chunks_exact_mut(V::LANES)) {
        vector.store(numbers);
    }
    row
}

#[inline(always)]
fn add_row<V: Vector>(sums: &mut [V], row: &Row) {
    for (sum, weights) in sums.iter_mut().zip(row.chunks_exact(V::LANES)) {
        *sum = sum.plus(V::load(weights));
    }
}

#[inline(always)]
fn add_block<V: Vector, const PAIRS: usize>(sums: &mut [V], block: &Block<PAIRS>, pairs: &[u16]) {
    for (weights, &pair) in block.iter().zip(pairs) {
        for (sum, weights) in sums.iter_mut().zip(weights.chunks_exact(V::LANES)) {
            *sum = sum.plus(V::weigh(weights, pair));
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
fn interleave<const PAIRS: usize>(blocks: &mut [Aligned<Block<PAIRS>>], weights: &[[i8; UNITS]]) {
    for (block, weights) in blocks.iter_mut().zip(weights.chunks_exact(2 * PAIRS)) {
        for (pairs, [firsts, seconds]) in block.0.iter_mut().zip(weights.as_chunks().0) {
            for unit in 0..UNITS {
                pairs[unit] = [firsts[unit], seconds[unit]];
            }
        }
    }
}
