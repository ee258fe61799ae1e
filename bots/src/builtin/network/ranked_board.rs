//! The board as the network sees it: by rank and by distance from the cabbage, so that no colour is special and the
//! weights of one track suit another.
//!
//! Nothing here branches, so that the compiler can work out the boards after many moves side by side.

use std::array::from_fn;

use shell_sprint_engine::{Board, TURTLES};

use super::layout::{FIELD_BUCKETS, GAPS};

/// Each turtle's field in every lane, and then its height.
pub type Boards<const LANES: usize> = [[[u8; LANES]; TURTLES]; 2];

/// A board with a byte for each number, where the engine packs them into words. The arrays are indexed by colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RankedBoard {
    pub fields: [u8; TURTLES],
    pub heights: [u8; TURTLES],
}

/// The rows and blocks of weights that one board picks for the owner of one turtle. The arrays are indexed by colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SparseInputs {
    pub field_rows: [u8; TURTLES],
    pub gap_rows: [u8; TURTLES],
    pub blocks: [u8; TURTLES],
    pub own_rank: u8,
    pub leader_row: u8,
    pub expert: u8,
}

#[inline(always)]
fn select(condition: bool, yes: u8, no: u8) -> u8 {
    std::hint::select_unpredictable(condition, yes, no)
}

/// The entry of a colour, without an index that would differ from lane to lane.
#[inline(always)]
fn entry(by_colour: &[u8; TURTLES], turtle: u8) -> u8 {
    let mut found = 0;
    for (colour, &entry) in by_colour.iter().enumerate() {
        found |= select(colour as u8 == turtle, entry, 0);
    }
    found
}

/// Gives `number * base + digit`, which always fits here. It wraps only so that no check for overflow adds a branch.
#[inline(always)]
fn digits(number: u8, base: usize, digit: u8) -> u8 {
    number.wrapping_mul(base as u8).wrapping_add(digit)
}

#[inline(always)]
pub fn field_bucket(field: u8, cabbage: u8) -> u8 {
    select(field == 0, FIELD_BUCKETS as u8 - 1, cabbage.wrapping_sub(field).min(FIELD_BUCKETS as u8 - 2))
}

impl RankedBoard {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let (fields, heights) = (board.fields(), board.heights());
        Self { fields: from_fn(|turtle| fields[turtle]), heights: from_fn(|turtle| heights[turtle]) }
    }

    #[inline(always)]
    pub fn in_lane<const LANES: usize>([fields, heights]: &Boards<LANES>, lane: usize) -> Self {
        let mut board = Self::default();
        for turtle in 0..TURTLES {
            (board.fields[turtle], board.heights[turtle]) = (fields[turtle][lane], heights[turtle][lane]);
        }
        board
    }

    #[inline(always)]
    pub fn count_on(&self, field: u8) -> u8 {
        self.fields.iter().fold(0, |count: u8, &other| count.wrapping_add((other == field).into()))
    }

    #[inline(always)]
    fn leading_field(&self) -> u8 {
        self.fields.iter().fold(0, |most, &field| most.max(field))
    }

    /// The expert for this board. The game ends with the second turtle, so it is picked by how near that one is, and by
    /// whether the first has arrived.
    #[inline(always)]
    fn expert(&self, cabbage: u8) -> u8 {
        let (mut first, mut second) = (0, 0);
        for field in self.fields {
            second = second.max(first.min(field));
            first = first.max(field);
        }
        let to_go = cabbage.wrapping_sub(second);
        select(first == cabbage, select(to_go <= 1, 3, 2), (to_go <= 2).into())
    }

    /// Does what the engine's `Board::after` does under standard movement, and is tested against it in `afterstates`.
    #[inline(always)]
    pub fn shifted(&self, moved: u8, steps: i8, cabbage: u8) -> Self {
        let from = entry(&self.fields, moved);
        let under = entry(&self.heights, moved);
        let to = (from as i8).wrapping_add(steps).max(0).min(cabbage as i8) as u8;
        let rise = self.count_on(to).wrapping_sub(under);
        let Self { mut fields, mut heights } = *self;
        for turtle in 0..TURTLES {
            let moves = (fields[turtle] == from) & (heights[turtle] > under) | (turtle as u8 == moved);
            fields[turtle] = select(moves, to, fields[turtle]);
            heights[turtle] = select(moves, select(to == 0, 0, heights[turtle].wrapping_add(rise)), heights[turtle]);
        }
        Self { fields, heights }
    }

    /// A rank counts the turtles that are on fields behind this one, or under it. All on the start have rank 0.
    #[inline(always)]
    pub fn ranks(&self) -> [u8; TURTLES] {
        let mut ranks = self.heights;
        for (rank, own) in ranks.iter_mut().zip(self.fields) {
            for other in self.fields {
                *rank = rank.wrapping_add(((other as i8) < own as i8).into());
            }
        }
        ranks
    }

    #[inline(always)]
    pub fn sparse(&self, own: u8, cabbage: u8) -> SparseInputs {
        let ranks = self.ranks();
        let (own_field, own_rank) = (entry(&self.fields, own), entry(&ranks, own));
        let leader_row = digits(own_rank, FIELD_BUCKETS, field_bucket(self.leading_field(), cabbage));
        let mut sparse = SparseInputs { own_rank, leader_row, expert: self.expert(cabbage), ..SparseInputs::default() };
        for (turtle, rank) in ranks.into_iter().enumerate().take(TURTLES) {
            let is_own = turtle as u8 == own;
            let gap = self.fields[turtle].wrapping_sub(own_field) as i8;
            let apart = gap.clamp(-2, 2).wrapping_add(5) as u8;
            let relation = select((gap == 0) & (own_field > 0), select(rank < own_rank, 1, 2), apart);
            let ranked_bucket = digits(rank, FIELD_BUCKETS, field_bucket(self.fields[turtle], cabbage));
            sparse.field_rows[turtle] = digits(digits(ranked_bucket, 2, self.heights[turtle].min(1)), 2, is_own.into());
            sparse.gap_rows[turtle] =
                digits(digits(own_rank, TURTLES, rank), GAPS, gap.clamp(-4, 4).wrapping_add(4) as u8);
            sparse.blocks[turtle] = digits(select(is_own, 0, relation), TURTLES, rank);
        }
        sparse
    }
}
