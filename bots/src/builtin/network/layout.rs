//! The network's sizes and scales, and where each weight stands in the list of all.
//!
//! One hidden layer gives the *value* of the position after a move. A *row* is the weights of an input that is on or off,
//! and a *block* is the weights of a group of numbers. The *evidence* that a move gives of its player is a sum of rows.

use std::ops::Range;

use shell_sprint_engine::TURTLES;

/// Raised whenever a weight changes its meaning, so that a file of the old ones is not misread.
pub const VERSION: u32 = 1;

pub const UNITS: usize = 64;

/// The start, and 0 to 8 or more fields from the cabbage.
pub const PLACES: usize = 10;
/// From four or more fields behind the player's turtle to four or more ahead.
pub const GAPS: usize = 9;
/// Its own, one under it, one above it, and from two or more fields behind to two or more ahead.
pub const RELATIONS: usize = 8;
/// From `+++` to `--`.
pub const DISTANCES: usize = 5;
/// Far forward, one forward, or back.
pub const WAYS: usize = 3;
/// The leader is 0 to 4 or more fields from the cabbage.
pub const STAGES: usize = 5;

/// By rank, place, whether the turtle rides, and whether it is the player's.
pub const PLACE_ROWS: Range<usize> = after(0, TURTLES * PLACES * 2 * 2);
/// By the player's rank, the turtle's rank, and the gap between them.
pub const GAP_ROWS: Range<usize> = after(PLACE_ROWS.end, TURTLES * TURTLES * GAPS);
/// By the player's rank and the leader's place.
pub const LEADER_ROWS: Range<usize> = after(GAP_ROWS.end, TURTLES * PLACES);
pub const VALUE_ROWS: usize = LEADER_ROWS.end;

/// A turtle's block is picked by its relation and rank, and the table's by the player's rank.
pub const TURTLE_BLOCKS: usize = RELATIONS * TURTLES;
pub const TURTLE_INPUTS: usize = 8;
pub const TABLE_INPUTS: usize = 12;

/// By whether any turtle is on the start, each gap between ranks from 0 to 2 or more, the moved rank and the way.
pub const SPACING_ROWS: Range<usize> = after(0, 2 * 81 * TURTLES * WAYS);
/// By which ranks ride, the moved rank, the distance, and whether the card is coloured, a rainbow or an arrow.
pub const TOWER_ROWS: Range<usize> = after(SPACING_ROWS.end, 16 * TURTLES * DISTANCES * 3);
/// By the stage, the moved rank, the way and the moved turtle's place.
pub const STAGE_ROWS: Range<usize> = after(TOWER_ROWS.end, STAGES * TURTLES * WAYS * PLACES);

/// The training partners whose styles of play it learns to tell.
pub const STYLES: usize = 2;
/// For owning the turtle of each rank, for owning the one that moved, and for each style.
pub const EVIDENCE_OUTPUTS: usize = TURTLES + 1 + STYLES;

/// What stands for 1 in an input, a hidden sum, its square, a value and a logit.
pub const INPUT_ONE: f32 = 32.0;
pub const SUM_ONE: f32 = INPUT_ONE * ROWS.one;
pub const SQUARE_ONE: f32 = SUM_ONE * SUM_ONE / 65536.0;
pub const VALUE_ONE: f32 = SQUARE_ONE * VALUE_OUTPUT.one;
pub const LOGIT_ONE: f32 = EVIDENCE.one;

/// A run of weights in the list of all. Each is stored in a byte, in which `one` stands for 1.
#[derive(Clone)]
pub struct Section {
    pub range: Range<usize>,
    pub one: f32,
}

/// By row, then by unit.
pub const ROWS: Section = Section { range: after(0, VALUE_ROWS * UNITS), one: 128.0 };
/// By block, input and unit.
pub const TURTLE_WEIGHTS: Section = ROWS.next(TURTLE_BLOCKS * TURTLE_INPUTS * UNITS, ROWS.one);
pub const TABLE_WEIGHTS: Section = TURTLE_WEIGHTS.next(TURTLES * TABLE_INPUTS * UNITS, ROWS.one);
/// By the player's rank, then by unit.
pub const VALUE_OUTPUT: Section = TABLE_WEIGHTS.next(TURTLES * UNITS, 1024.0);
/// By row, then by output.
pub const EVIDENCE: Section = VALUE_OUTPUT.next(STAGE_ROWS.end * EVIDENCE_OUTPUTS, 64.0);

pub const WEIGHTS: usize = EVIDENCE.range.end;

const fn after(start: usize, length: usize) -> Range<usize> {
    start..start + length
}

impl Section {
    const fn next(&self, length: usize, one: f32) -> Self {
        Self { range: after(self.range.end, length), one }
    }

    /// The section's part of a list of all weights, in runs of `N`.
    #[inline(always)]
    pub fn of<T, const N: usize>(self, all: &[T]) -> &[[T; N]] {
        all[self.range].as_chunks().0
    }

    #[inline(always)]
    pub fn of_mut<T, const N: usize>(self, all: &mut [T]) -> &mut [[T; N]] {
        all[self.range].as_chunks_mut().0
    }
}
