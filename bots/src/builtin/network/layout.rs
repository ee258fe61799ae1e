//! The network's shape, its quantisation, and where each weight stands in one flat list.
//!
//! (475 sparse + 52 dense inputs → 64 i16 accumulator) → squared ReLU → 1 value, with weights quantised to i8.
//!
//! The value is that of the *afterstate*, the position after a move. The rank of the player's turtle picks one of five
//! output buckets. A sparse input is on or off, and has a *row* of weights. A group of dense inputs has a *block* of
//! weights, which the board picks.
//!
//! A second, linear model gives a move's *evidence* about its player's role and style, as a sum of three rows.

use std::ops::Range;

use shell_sprint_engine::TURTLES;

/// Raise this whenever a weight changes its meaning, so that a file of the old ones is not misread.
pub const VERSION: u32 = 1;

pub const UNITS: usize = 64;

/// A turtle is on the start, or 0 to 8 or more fields from the cabbage.
pub const FIELD_BUCKETS: usize = 10;
/// A turtle is from four or more fields behind the player's turtle to four or more ahead.
pub const GAPS: usize = 9;
/// A turtle is the player's own, under it, above it, or from two or more fields behind it to two or more ahead.
pub const RELATIONS: usize = 8;
/// A card moves one of five distances, from `+++` to `--`.
pub const DISTANCES: usize = 5;
/// A card moves far forward, one forward, or back.
pub const STEP_BUCKETS: usize = 3;
/// The leader is 0 to 4 or more fields from the cabbage.
pub const PHASES: usize = 5;

/// A turtle's row is picked by its rank, its field bucket, whether it rides, and whether it is the player's.
pub const FIELD_ROWS: Range<usize> = after(0, TURTLES * FIELD_BUCKETS * 2 * 2);
/// A turtle's second row is picked by the player's rank, the turtle's rank, and the gap between them.
pub const GAP_ROWS: Range<usize> = after(FIELD_ROWS.end, TURTLES * TURTLES * GAPS);
/// One more row is picked by the player's rank and the leader's field bucket.
pub const LEADER_ROWS: Range<usize> = after(GAP_ROWS.end, TURTLES * FIELD_BUCKETS);
pub const VALUE_ROWS: usize = LEADER_ROWS.end;

/// A turtle's block is picked by its relation and rank, and the table's by the player's rank.
pub const TURTLE_BLOCKS: usize = RELATIONS * TURTLES;
pub const TURTLE_INPUTS: usize = 8;
pub const TABLE_INPUTS: usize = 12;

/// A move's first row of evidence is picked by whether any turtle is on the start, each gap between neighbouring ranks
/// (0, 1, or more), the moved rank and the step bucket.
pub const SPACING_ROWS: Range<usize> = after(0, 2 * 81 * TURTLES * STEP_BUCKETS);
/// The second is picked by which ranks ride, the moved rank, the distance, and the card's kind of target.
pub const TOWER_ROWS: Range<usize> = after(SPACING_ROWS.end, 16 * TURTLES * DISTANCES * 3);
/// The third is picked by the phase, the moved rank, the step bucket and the moved turtle's field bucket.
pub const PHASE_ROWS: Range<usize> = after(TOWER_ROWS.end, PHASES * TURTLES * STEP_BUCKETS * FIELD_BUCKETS);

/// The number of training partners whose styles of play the network learns to recognise.
pub const STYLES: usize = 2;
/// A row of evidence has a logit for owning each rank, one for owning the moved turtle, and one for each style.
pub const EVIDENCE_OUTPUTS: usize = TURTLES + 1 + STYLES;

/// These quantisation scales stand for 1 in an input, the accumulator, its square, a value and a logit.
pub const INPUT_SCALE: f32 = 32.0;
pub const SUM_SCALE: f32 = INPUT_SCALE * ROWS.scale;
pub const SQUARE_SCALE: f32 = SUM_SCALE * SUM_SCALE / 65536.0;
pub const VALUE_SCALE: f32 = SQUARE_SCALE * VALUE_OUTPUT.scale;
pub const LOGIT_SCALE: f32 = EVIDENCE.scale;

/// A range of the flat list of weights. Each weight is quantised to a byte, in which `scale` stands for 1.
#[derive(Clone)]
pub struct Tensor {
    pub range: Range<usize>,
    pub scale: f32,
}

/// The weights of the sparse inputs, with the shape [row, unit].
pub const ROWS: Tensor = Tensor { range: after(0, VALUE_ROWS * UNITS), scale: 128.0 };
/// The weights of the turtles' dense inputs, and next the table's, with the shape [block, input, unit].
pub const TURTLE_WEIGHTS: Tensor = ROWS.next(TURTLE_BLOCKS * TURTLE_INPUTS * UNITS, ROWS.scale);
pub const TABLE_WEIGHTS: Tensor = TURTLE_WEIGHTS.next(TURTLES * TABLE_INPUTS * UNITS, ROWS.scale);
/// The output layer, with the shape [player's rank, unit].
pub const VALUE_OUTPUT: Tensor = TABLE_WEIGHTS.next(TURTLES * UNITS, 1024.0);
/// The evidence table, with the shape [row, output].
pub const EVIDENCE: Tensor = VALUE_OUTPUT.next(PHASE_ROWS.end * EVIDENCE_OUTPUTS, 64.0);

pub const WEIGHTS: usize = EVIDENCE.range.end;

const fn after(start: usize, length: usize) -> Range<usize> {
    start..start + length
}

impl Tensor {
    const fn next(&self, length: usize, scale: f32) -> Self {
        Self { range: after(self.range.end, length), scale }
    }

    /// The tensor's part of a flat list, in rows of `N`.
    #[inline(always)]
    pub fn of<T, const N: usize>(self, all: &[T]) -> &[[T; N]] {
        all[self.range].as_chunks().0
    }

    #[inline(always)]
    pub fn of_mut<T, const N: usize>(self, all: &mut [T]) -> &mut [[T; N]] {
        all[self.range].as_chunks_mut().0
    }
}
