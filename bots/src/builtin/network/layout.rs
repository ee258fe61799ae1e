//! The network's shape, its quantisation, and where each weight stands in one flat list.
//!
//! (475 sparse + 52 dense inputs → 64 i16 accumulator) → squared ReLU → a logit and a value, with weights quantised to i8.
//!
//! Both are of the *afterstate*, the position after a move. How near the game is to its end picks one of four *experts*,
//! which each have all these weights, and the rank of the player's turtle picks one of five output buckets. A sparse
//! input is on or off, and has a *row* of weights. A group of dense inputs has a *block* of weights, which the board
//! picks. Custom cards and stones have further rows, which the experts share.
//!
//! A second, linear model gives a move's *evidence* about its player's role and style, as a sum of rows.

use std::ops::Range;

use shell_sprint_engine::{MAX_DEFINITIONS, MAX_FIELDS, TURTLES};

/// Raise this whenever a weight changes its meaning, and teach `migration` to read the old ones.
pub const VERSION: u32 = 2;

pub const UNITS: usize = 64;
pub const EXPERTS: usize = 4;

/// The turtles that a player does not own, and so the most opponents.
pub const OTHERS: usize = TURTLES - 1;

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
/// The same, up to 6 or more.
pub const FINE_PHASES: usize = 7;
/// Each rank but the lowest rides or does not.
pub const TOWER_PATTERNS: usize = 16;

/// A turtle's row is picked by its rank, its field bucket, whether it rides, and whether it is the player's.
pub const FIELD_ROWS: Range<usize> = after(0, TURTLES * FIELD_BUCKETS * 2 * 2);
/// A turtle's second row is picked by the player's rank, the turtle's rank, and the gap between them.
pub const GAP_ROWS: Range<usize> = after(FIELD_ROWS.end, TURTLES * TURTLES * GAPS);
/// One more row is picked by the player's rank and the leader's field bucket.
pub const LEADER_ROWS: Range<usize> = after(GAP_ROWS.end, TURTLES * FIELD_BUCKETS);
pub const BOARD_ROWS: usize = LEADER_ROWS.end;

/// A turtle's block is picked by its relation and rank, and the table's by the player's rank.
pub const TURTLE_BLOCKS: usize = RELATIONS * TURTLES;
pub const TURTLE_INPUTS: usize = 8;
pub const TABLE_INPUTS: usize = 12;

/// Where a stone has an effect, a turtle has a row for its field, whether it rides, and whether it is the player's.
pub const STONE_ROWS: Range<usize> = after(0, MAX_FIELDS * 2 * 2);
/// A custom card in the hand has a row for its definition and its turtle's block, or else that of the player's turtle.
pub const HELD_ROWS: Range<usize> = after(STONE_ROWS.end, MAX_DEFINITIONS * TURTLE_BLOCKS);

/// A spacing is whether any turtle is on the start, and each gap between neighbouring ranks (0, 1, or more).
pub const SPACINGS: usize = 2 * 81;
/// A move's first row of evidence is picked by the fine phase, the spacing, the moved rank and the step bucket.
pub const SPACING_ROWS: Range<usize> = after(0, FINE_PHASES * SPACINGS * TURTLES * STEP_BUCKETS);
/// The second is picked by which ranks ride, the moved rank, the distance, and the card's kind of target.
pub const TOWER_ROWS: Range<usize> = after(SPACING_ROWS.end, TOWER_PATTERNS * TURTLES * DISTANCES * 3);
/// The third is picked by the phase, the moved rank, the step bucket and the moved turtle's field bucket.
pub const PHASE_ROWS: Range<usize> = after(TOWER_ROWS.end, PHASES * TURTLES * STEP_BUCKETS * FIELD_BUCKETS);
/// A custom card has a fourth, which is picked by which ranks ride, the moved rank and the card's definition.
pub const CUSTOM_CARD_ROWS: Range<usize> = after(PHASE_ROWS.end, TOWER_PATTERNS * TURTLES * MAX_DEFINITIONS);
pub const EVIDENCE_ROWS: usize = CUSTOM_CARD_ROWS.end;

/// The number of training partners whose styles of play the network learns to recognise.
pub const STYLES: usize = 2;
/// A row of evidence has a logit for owning each rank, one for owning the moved turtle, and one for each style.
pub const EVIDENCE_OUTPUTS: usize = TURTLES + 1 + STYLES;

/// These quantisation scales stand for 1 in an input, the accumulator, its square, an output and the evidence.
pub const INPUT_SCALE: f32 = 32.0;
pub const SUM_SCALE: f32 = INPUT_SCALE * ROWS.scale;
pub const SQUARE_SCALE: f32 = SUM_SCALE * SUM_SCALE / 65536.0;
pub const OUTPUT_SCALE: f32 = SQUARE_SCALE * POLICY_HEAD.scale;
pub const EVIDENCE_SCALE: f32 = SPACING_EVIDENCE.scale;

/// A part of the flat list of weights. Each weight is quantised to a byte, in which `scale` stands for 1.
#[derive(Clone, Copy)]
pub struct Tensor {
    start: usize,
    /// It is this many slices of one shape, one for each expert or phase. What one learns, the others partly learn too.
    pub slices: usize,
    pub slice_length: usize,
    pub scale: f32,
}

/// The weights of the sparse inputs, with the shape [expert, row, unit].
pub const ROWS: Tensor = Tensor { start: 0, slices: EXPERTS, slice_length: BOARD_ROWS * UNITS, scale: 128.0 };
/// The weights of the turtles' dense inputs, and next the table's, with the shape [expert, block, input, unit].
pub const TURTLE_WEIGHTS: Tensor = ROWS.next(EXPERTS, TURTLE_BLOCKS * TURTLE_INPUTS * UNITS, ROWS.scale);
pub const TABLE_WEIGHTS: Tensor = TURTLE_WEIGHTS.next(EXPERTS, TURTLES * TABLE_INPUTS * UNITS, ROWS.scale);
/// The output layers for the logit, the value, and the logit of a game's last move, with the shape [expert, player's rank, unit].
pub const POLICY_HEAD: Tensor = TABLE_WEIGHTS.next(EXPERTS, TURTLES * UNITS, 1024.0);
pub const VALUE_HEAD: Tensor = POLICY_HEAD.next(EXPERTS, TURTLES * UNITS, POLICY_HEAD.scale);
pub const ENDING_HEAD: Tensor = VALUE_HEAD.next(EXPERTS, TURTLES * UNITS, POLICY_HEAD.scale);
/// The first rows of the evidence table, and then the others, with the shape [row, output].
pub const SPACING_EVIDENCE: Tensor =
    ENDING_HEAD.next(FINE_PHASES, SPACING_ROWS.end / FINE_PHASES * EVIDENCE_OUTPUTS, 64.0);
pub const OTHER_EVIDENCE: Tensor =
    SPACING_EVIDENCE.next(1, (EVIDENCE_ROWS - SPACING_ROWS.end) * EVIDENCE_OUTPUTS, EVIDENCE_SCALE);
/// The whole evidence table, which is those two.
pub const EVIDENCE: Tensor = ENDING_HEAD.next(1, EVIDENCE_ROWS * EVIDENCE_OUTPUTS, EVIDENCE_SCALE);
/// The weights of the inputs for custom cards and stones, with the shape [row, unit].
pub const CUSTOM_ROWS: Tensor = EVIDENCE.next(1, HELD_ROWS.end * UNITS, ROWS.scale);

pub const WEIGHTS: usize = CUSTOM_ROWS.range().end;

const fn after(start: usize, length: usize) -> Range<usize> {
    start..start + length
}

impl Tensor {
    const fn next(self, slices: usize, slice_length: usize, scale: f32) -> Self {
        Self { start: self.range().end, slices, slice_length, scale }
    }

    #[inline(always)]
    pub const fn range(self) -> Range<usize> {
        after(self.start, self.slices * self.slice_length)
    }

    /// One of its slices, as a tensor of its own.
    #[inline(always)]
    pub const fn slice(self, number: usize) -> Self {
        Self { start: self.start + number * self.slice_length, slices: 1, ..self }
    }

    /// The tensor's part of a flat list, in rows of `N`.
    #[inline(always)]
    pub fn of<T, const N: usize>(self, all: &[T]) -> &[[T; N]] {
        all[self.range()].as_chunks().0
    }

    #[inline(always)]
    pub fn of_mut<T, const N: usize>(self, all: &mut [T]) -> &mut [[T; N]] {
        all[self.range()].as_chunks_mut().0
    }
}
