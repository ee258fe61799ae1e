//! What one strategy, seat or colour scored: all its measures side by side, so that one vector sum counts them.

use std::array::from_fn;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Standing, TURTLES};

use crate::{Moments, merge_fields};

/// Entries before this one are shares of each place.
pub(super) const POINTS: usize = TURTLES;
/// How many seats the entries are sums over.
pub(super) const SEATS: usize = POINTS + 1;
const WIDTH: usize = 8;

/// The sums of one deal, in sixtieths.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct ScoreRow(pub [u32; WIDTH]);

impl ScoreRow {
    /// One seat's result.
    pub fn of(standing: Standing, sixtieths: u32) -> Self {
        let mut row = Self(from_fn(|place| if place < TURTLES { standing.share_of(place) } else { 0 }));
        row.0[POINTS] = sixtieths;
        row.0[SEATS] = 1;
        row
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.0 = from_fn(|entry| self.0[entry].wrapping_add(other.0[entry]));
    }
}

/// Sums of rows over deals, with their squares and their products with the number of seats.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct ScoreSums<N> {
    sums: [N; WIDTH],
    squares: [N; WIDTH],
    products: [N; WIDTH],
    deals: u64,
}

/// These have room for `MAX_DEALS_AT_ONCE` deals: an entry is at most 6,000 × 25 seats × 1,000 games, and 512 of its
/// square fit.
impl ScoreSums<u64> {
    #[inline(always)]
    pub fn add(&mut self, row: &ScoreRow) {
        let entries = row.0.map(u64::from);
        let seats = u64::from(row.0[SEATS]);
        self.sums = from_fn(|entry| self.sums[entry].wrapping_add(entries[entry]));
        self.squares = from_fn(|entry| self.squares[entry].wrapping_add(entries[entry].wrapping_mul(entries[entry])));
        self.products = from_fn(|entry| self.products[entry].wrapping_add(entries[entry].wrapping_mul(seats)));
        self.deals += u64::from(seats > 0);
    }

    pub fn widened(&self) -> ScoreSums<u128> {
        let [sums, squares, products] = [self.sums, self.squares, self.products].map(|entries| entries.map(u128::from));
        ScoreSums { sums, squares, products, deals: self.deals }
    }
}

/// [`ScoreSums`] of up to `MAX_DEALS_AT_ONCE` rows that each have the same number of seats, and at most five.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct EvenScoreSums {
    squares: [u64; WIDTH],
    sums: ScoreRow,
}

impl EvenScoreSums {
    #[inline(always)]
    pub fn add(&mut self, row: &ScoreRow) {
        let squares = row.0.map(|entry| entry.wrapping_mul(entry));
        self.squares = from_fn(|entry| self.squares[entry].wrapping_add(squares[entry].into()));
        self.sums.add(row);
    }

    /// Adds them to `scores`. `seats` is the number of seats in each row.
    pub fn add_to(&self, scores: &mut ScoreSums<u64>, seats: usize) {
        for entry in 0..WIDTH {
            let sum = u64::from(self.sums.0[entry]);
            scores.sums[entry] += sum;
            scores.squares[entry] += self.squares[entry];
            scores.products[entry] += sum * seats as u64;
        }
        scores.deals += u64::from(self.sums.0[SEATS]) / seats as u64;
    }
}

impl ScoreSums<u128> {
    pub fn seats(&self) -> u64 {
        self.sums[SEATS] as u64
    }

    /// The seats that took no place, which only a forfeit does.
    pub fn forfeits(&self) -> u64 {
        let placed = self.sums[..TURTLES].iter().sum::<u128>() / u128::from(shell_sprint_engine::SHARE);
        self.seats() - placed as u64
    }

    pub fn moments(&self, entry: usize) -> Moments {
        let [x, n, xx, xn, nn] =
            [self.sums[entry], self.sums[SEATS], self.squares[entry], self.products[entry], self.squares[SEATS]]
                .map(|sum| sum as i128);
        Moments { deals: self.deals, x, n, xx, xn, nn }
    }
}

merge_fields!(ScoreSums<u128> { sums, squares, products, deals });
