//! What the kernel needs of an instruction set: a vector of bytes, with one game in each lane.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::{BATCH, Plane};
use crate::TURTLES;
use crate::table::Page;

/// A yes or no for each lane.
pub(crate) trait Mask: 'static + Send + Copy + Default + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn unless(self, other: Self) -> Self;
    fn any(self) -> bool;
    /// A bit for each lane.
    fn bits(self) -> u64;
}

/// The default is zero. Sums wrap. Comparisons, `min` and `max` are signed.
pub(crate) trait Vector:
    'static
    + Send
    + Copy
    + Default
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    type Mask: Mask;
    const LANES: usize;

    fn splat(byte: u8) -> Self;
    /// The first `LANES` bytes.
    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    /// Lanes 0 to 15 from the first page, 16 to 31 from the second, and so on as far as there are lanes.
    fn load_pages(pages: [&Page; 4]) -> Self;

    fn equals(self, other: Self) -> Self::Mask;
    fn above(self, other: Self) -> Self::Mask;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    /// Shifts each byte, filling with zeros.
    fn shift_right_3(self) -> Self;
    /// The table's entry for each byte's low four bits. The byte must be below 128.
    fn look_up(self, table: &Page) -> Self;
    /// Within each 16 lanes: the first halves of both vectors interleaved, and then the second halves.
    fn interleave(self, other: Self) -> (Self, Self);
    /// Within each 16 lanes: the byte at each place that the pattern names, or zero where it has 128.
    fn shuffle(self, pattern: &Page) -> Self;

    // The same bits, taken as 32-bit words.
    fn splat_word(word: u32) -> Self;
    fn plus_words(self, other: Self) -> Self;
    fn times_words(self, other: Self) -> Self;
    fn shift_words_right_16(self) -> Self;
    fn shift_words_right_15(self) -> Self;
    /// The low and high 16 bits of the product of each 16-bit half.
    fn times_halves(self, other: Self) -> (Self, Self);

    /// Each byte must have all bits set, for yes, or none.
    fn into_mask(self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Zero outside the mask.
    fn only(self, mask: Self::Mask) -> Self;
    /// Zero inside the mask.
    fn except(self, mask: Self::Mask) -> Self;
    fn plus_one(self, mask: Self::Mask) -> Self;
    fn minus_one(self, mask: Self::Mask) -> Self;

    /// Adds `other` inside the mask.
    #[inline(always)]
    fn plus_where(self, mask: Self::Mask, other: Self) -> Self {
        self + other.only(mask)
    }

    /// A bit for each mask.
    #[inline(always)]
    fn set_of(masks: [Self::Mask; TURTLES]) -> Self {
        let mut set = Self::splat(0);
        for mask in masks.into_iter().rev() {
            set = (set + set).plus_one(mask);
        }
        set
    }
}

/// Its lanes, and zeros beyond them.
#[inline(always)]
pub(super) fn bytes<V: Vector>(vector: V) -> Plane<u8> {
    let mut bytes = [0; BATCH];
    vector.store(&mut bytes);
    bytes
}

/// Work that is written once, for any vector. `run` and all that it calls must be inlined, so that they are compiled
/// for the instruction set. That is also why the kernel uses loops where closures would read better.
pub(crate) trait Kernel {
    fn run<V: Vector>(self);
}
