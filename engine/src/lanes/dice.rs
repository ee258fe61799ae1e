//! [`Key::below`], in lanes.
//!
//! The hash works on 32-bit words, so a vector of bytes takes four vectors of words. The `n`th of them holds the lanes
//! whose bytes are the `n`th of their word, which spares all packing and unpacking.

use super::vector::{Mask, Vector};
use super::{BATCH, Plane};
use crate::chance::{MIXERS, STRIDE};
use crate::table::Page;
use crate::{Key, tabulate};

/// A pattern for [`Vector::shuffle`] that does the same to each word. `ZERO` asks for no byte.
const fn each_word(bytes: [u8; 4]) -> Page {
    tabulate!(|place| if bytes[place % 4] == ZERO { ZERO } else { place as u8 / 4 * 4 + bytes[place % 4] })
}

const ZERO: u8 = 0x80;

/// Makes a word of each word's `n`th byte.
pub(super) const WIDEN: [Page; 4] = tabulate!(|n| each_word([n as u8, ZERO, ZERO, ZERO]));
/// Puts each word's `n`th byte into both its halves.
const INTO_HALVES: [Page; 4] = tabulate!(|n| each_word([n as u8, ZERO, n as u8, ZERO]));
/// Makes each word's third byte its `n`th.
const FROM_THIRD: [Page; 4] = tabulate!(|n| each_word(tabulate!(|byte| if byte == n { 2 } else { ZERO })));

/// Between the upper and the lower byte of each half.
const FROM_ODD: Page = each_word([1, ZERO, 3, ZERO]);
const INTO_ODD: Page = each_word([ZERO, 0, ZERO, 2]);
/// The lanes that are the upper byte of a half.
const UPPER_BYTES: u64 = 0xaaaa_aaaa_aaaa_aaaa;

/// A word for each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Words(pub [Plane<u8>; 4]);

impl Words {
    pub const ZERO: Self = Self([[0; BATCH]; 4]);

    #[inline(always)]
    pub fn get(&self, lane: usize) -> u32 {
        u32::from_le_bytes(self.0[lane % 4].as_chunks().0[lane / 4])
    }

    /// All the words, each at the [place of its lane](Self::place_of).
    #[inline(always)]
    pub fn in_stored_order(&self) -> [u32; BATCH] {
        let mut words = [0; BATCH];
        for (word, bytes) in words.iter_mut().zip(self.0.as_flattened().as_chunks().0) {
            *word = u32::from_le_bytes(*bytes);
        }
        words
    }

    #[inline(always)]
    pub fn place_of(lane: usize) -> usize {
        lane % 4 * (BATCH / 4) + lane / 4
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, word: u32) {
        self.0[lane % 4].as_chunks_mut().0[lane / 4] = word.to_le_bytes();
    }
}

/// A key for each lane, in halves. The low half is stepped on to the key's next number.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    low: Words,
    high: Words,
}

impl Keys {
    pub const ZERO: Self = Self { low: Words::ZERO, high: Words::ZERO };

    #[inline(always)]
    pub fn set(&mut self, lane: usize, key: Key, counter: u32) {
        let (low, high) = key.halves(counter);
        self.low.set(lane, low);
        self.high.set(lane, high);
    }

    #[inline(always)]
    pub fn set_all(&mut self, keys: &Plane<Key>) {
        for (word, keys) in keys.as_chunks::<4>().0.iter().enumerate() {
            for (n, &key) in keys.iter().enumerate() {
                self.set(4 * word + n, key, 0);
            }
        }
    }

    /// Gives a lane the key of one of `other`'s.
    #[inline(always)]
    pub fn copy(&mut self, lane: usize, other: &Self, its_lane: usize) {
        self.low.set(lane, other.low.get(its_lane));
        self.high.set(lane, other.high.get(its_lane));
    }
}

/// One vector's share of [`Keys`].
#[derive(Clone, Copy, Default)]
pub(super) struct VectorKeys<V> {
    low: [V; 4],
    high: [V; 4],
}

impl<V: Vector> VectorKeys<V> {
    #[inline(always)]
    pub fn load(keys: &Keys, first: usize) -> Self {
        let mut streams = Self { low: [V::splat(0); 4], high: [V::splat(0); 4] };
        for n in 0..4 {
            streams.low[n] = V::load(&keys.low.0[n][first..]);
            streams.high[n] = V::load(&keys.high.0[n][first..]);
        }
        streams
    }

    /// Saves the streams, stepped on by `used` numbers.
    #[inline(always)]
    pub fn store(&self, used: usize, keys: &mut Keys, first: usize) {
        for n in 0..4 {
            let step = V::splat_word(STRIDE.wrapping_mul(used as u32));
            self.low[n].plus_words(step).store(&mut keys.low.0[n][first..]);
            self.high[n].store(&mut keys.high.0[n][first..]);
        }
    }

    /// Each lane's number that comes after `used` others, below its bound.
    #[inline(always)]
    pub fn below(&self, used: usize, bounds: V) -> V {
        let step = V::splat_word(STRIDE.wrapping_mul(used as u32));
        let mut words = self.low;
        for (word, high) in words.iter_mut().zip(self.high) {
            let bits = word.plus_words(step);
            let bits = (bits ^ bits.shift_words_right_16()).times_words(V::splat_word(MIXERS[0]));
            *word = (bits ^ high ^ bits.shift_words_right_15()).times_words(V::splat_word(MIXERS[1]));
        }
        // A word's lower half adds less than the bound to the product of its upper half, and so seldom carries.
        let mut numbers = V::splat(0);
        let mut near_carry = V::splat(0);
        for (odd, bounds) in [bounds & V::splat_word(0x00ff_00ff), bounds.shuffle(&FROM_ODD)].into_iter().enumerate() {
            let uppers = words[odd].shift_words_right_16() | words[odd + 2] & V::splat_word(0xffff_0000);
            let (fractions, wholes) = uppers.times_halves(bounds);
            numbers = numbers | if odd == 0 { wholes } else { wholes.shuffle(&INTO_ODD) };
            near_carry = near_carry | fractions & (fractions.plus_words(bounds) ^ fractions);
        }
        if V::splat(0).above(near_carry).bits() & UPPER_BYTES != 0 {
            return exactly_below(words, bounds);
        }
        numbers
    }

    /// Makes up for a number that these lanes did not use.
    #[inline(always)]
    pub fn step_back(&mut self, lanes: V::Mask) {
        self.step(lanes, STRIDE.wrapping_neg());
    }

    /// Goes on to the next number, in these lanes.
    #[inline(always)]
    pub fn step_on(&mut self, lanes: V::Mask) {
        self.step(lanes, STRIDE);
    }

    #[inline(always)]
    fn step(&mut self, lanes: V::Mask, stride: u32) {
        for (low, widen) in self.low.iter_mut().zip(&WIDEN) {
            let steps = V::splat(1).only(lanes).shuffle(widen);
            *low = low.plus_words(steps.times_words(V::splat_word(stride)));
        }
    }
}

/// The top of each 32-bit product, from 16-bit ones.
#[inline(always)]
fn exactly_below<V: Vector>(words: [V; 4], bounds: V) -> V {
    let mut numbers = V::splat(0);
    for (n, word) in words.into_iter().enumerate() {
        let (low, high) = word.times_halves(bounds.shuffle(&INTO_HALVES[n]));
        numbers = numbers | high.plus_words(low.shift_words_right_16()).shuffle(&FROM_THIRD[n]);
    }
    numbers
}
