//! The board as the network sees it: by rank and by distance from the cabbage, so that no colour is special and the
//! weights of one track suit another.
//!
//! Under standard movement nothing here branches, so that the compiler can work out the boards after many moves side by side.

use shell_sprint_engine::{Board, Move, Rules, Spot, TURTLES};

use super::layout::{FIELD_BUCKETS, GAPS};

/// A board with each turtle's rank. The arrays are indexed by colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RankedBoard {
    pub fields: [u8; TURTLES],
    pub heights: [u8; TURTLES],
    /// A rank counts the turtles that are on fields behind this one, or under it. All on the start have rank 0.
    pub ranks: [u8; TURTLES],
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
    pub fn count_on(&self, field: u8) -> u8 {
        self.fields.iter().fold(0, |count: u8, &other| count.wrapping_add((other == field).into()))
    }

    #[inline(always)]
    pub fn leading_field(&self) -> u8 {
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

    /// The board after a legal move.
    #[inline(always)]
    pub fn after(&self, rules: &Rules, play: Move) -> Self {
        if rules.has_standard_movement() {
            return self.shifted(play.turtle as u8, rules.effect(play.card).steps, rules.cabbage());
        }
        self.by_the_engine(rules, play)
    }

    #[inline(never)]
    fn by_the_engine(&self, rules: &Rules, play: Move) -> Self {
        let before = Board::new(std::array::from_fn(|it| Spot { field: self.fields[it], height: self.heights[it] }));
        let spots = before.after(rules, play).spots();
        Self::ranked(spots.map(|spot| spot.field), spots.map(|spot| spot.height))
    }

    /// Does what the engine's `Board::after` does under standard movement, and is tested against it in `afterstates`.
    ///
    /// The engine packs one board into a word. This works on bytes, so that 16 moves fit into the lanes of a vector.
    #[inline(always)]
    pub fn shifted(&self, moved: u8, steps: i8, cabbage: u8) -> Self {
        let from = entry(&self.fields, moved);
        let under = entry(&self.heights, moved);
        let to = (from as i8).wrapping_add(steps).max(0).min(cabbage as i8) as u8;
        let rise = self.count_on(to).wrapping_sub(under);
        let Self { mut fields, mut heights, .. } = *self;
        for turtle in 0..TURTLES {
            let moves = (fields[turtle] == from) & (heights[turtle] > under) | (turtle as u8 == moved);
            fields[turtle] = select(moves, to, fields[turtle]);
            heights[turtle] = select(moves, select(to == 0, 0, heights[turtle].wrapping_add(rise)), heights[turtle]);
        }
        Self::ranked(fields, heights)
    }

    #[inline(always)]
    fn ranked(fields: [u8; TURTLES], heights: [u8; TURTLES]) -> Self {
        let mut ranks = heights;
        for (rank, own) in ranks.iter_mut().zip(fields) {
            for other in fields {
                *rank = rank.wrapping_add(((other as i8) < own as i8).into());
            }
        }
        Self { fields, heights, ranks }
    }

    #[inline(always)]
    pub fn sparse(&self, own: u8, cabbage: u8) -> SparseInputs {
        let own_field = entry(&self.fields, own);
        let own_rank = entry(&self.ranks, own);
        let leader_row = digits(own_rank, FIELD_BUCKETS, field_bucket(self.leading_field(), cabbage));
        let mut sparse = SparseInputs { own_rank, leader_row, expert: self.expert(cabbage), ..SparseInputs::default() };
        for turtle in 0..TURTLES {
            let is_own = turtle as u8 == own;
            let rank = self.ranks[turtle];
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
