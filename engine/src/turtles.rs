//! A number for each turtle, and sets of turtles. Each is one word, so that a question about all five is one step.

use std::ops::{BitAnd, BitOr};

use crate::{Colour, TURTLES};

/// A 1 in each turtle's byte.
const ONES: u64 = 0x01_0101_0101;

/// Some of the turtles.
#[derive(Clone, Copy)]
pub(crate) struct Turtles(u64);

impl Turtles {
    pub const NONE: Self = Self(0);

    /// These, or else none.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    #[inline(always)]
    pub fn only(turtle: Colour) -> Self {
        Self(1 << (8 * turtle.index()))
    }

    #[inline(always)]
    pub fn others(self) -> Self {
        Self(self.0 ^ ONES)
    }

    #[inline(always)]
    pub fn contains(self, turtle: Colour) -> bool {
        self.0 & Self::only(turtle).0 != 0
    }

    #[inline(always)]
    pub fn count(self) -> u8 {
        (self.0.wrapping_mul(ONES) >> 32) as u8
    }

    /// For each turtle, how many of the set come before it in the order of the colours.
    #[inline(always)]
    pub fn earlier_members(self) -> ByTurtle {
        ByTurtle(self.0.wrapping_mul(ONES << 8) & ONES.wrapping_mul(0xff))
    }

    /// A bit for each colour.
    #[inline(always)]
    pub fn bits(self) -> u8 {
        (self.0.wrapping_mul(0x0102_0408_1000_0000) >> 56) as u8
    }
}

impl BitAnd for Turtles {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Turtles {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A number below 128 for each turtle.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct ByTurtle(u64);

impl ByTurtle {
    /// Each number plus how many of the `others` are below the turtle's own among them.
    #[inline(always)]
    pub fn plus_those_below(self, others: Self) -> Self {
        Self(Colour::ALL.into_iter().fold(self.0, |sum, turtle| sum.wrapping_add(others.above(others.of(turtle)).0)))
    }

    #[inline(always)]
    pub fn new(numbers: [u8; TURTLES]) -> Self {
        Self(numbers.iter().rev().fold(0, |word, &number| word << 8 | u64::from(number)))
    }

    #[inline(always)]
    pub fn all(number: u8) -> Self {
        Self(ONES.wrapping_mul(number.into()))
    }

    /// The same numbers, beginning with this turtle's.
    #[inline(always)]
    pub fn counted_from(self, first: Colour) -> Self {
        let shift = 8 * first.index();
        Self((self.0 >> shift | self.0 << (8 * TURTLES - shift)) & ONES.wrapping_mul(0xff))
    }

    /// The fields and the heights of places as the vector engine writes them.
    #[inline(always)]
    pub fn split_places(self) -> (Self, Self) {
        (Self((self.0 ^ Self::all(128).0) >> 3 & Self::all(31).0), Self(self.0 & Self::all(7).0))
    }

    #[inline(always)]
    pub fn of(self, turtle: Colour) -> u8 {
        (self.0 >> (8 * turtle.index())) as u8
    }

    #[inline(always)]
    pub fn bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    #[inline(always)]
    pub fn least(self) -> u8 {
        Colour::ALL.into_iter().fold(u8::MAX, |least, turtle| least.min(self.of(turtle)))
    }

    /// The turtles whose number is more than this one, which must be below 128.
    #[inline(always)]
    pub fn above(self, number: u8) -> Turtles {
        Turtles(self.0.wrapping_add(Self::all(number ^ 127).0) >> 7 & ONES)
    }

    /// The turtles that have this number, which must be below 128.
    #[inline(always)]
    pub fn equal_to(self, number: u8) -> Turtles {
        Turtles(Self::all(128).0.wrapping_sub(self.0 ^ Self::all(number).0) >> 7 & ONES)
    }

    /// Each number plus `more`, less `fewer`. One that would fall below 0 means nothing.
    #[inline(always)]
    pub fn changed_by(self, more: u8, fewer: u8) -> Self {
        let raised = self.0.wrapping_add(Self::all(more | 128).0);
        Self(raised.wrapping_sub(Self::all(fewer).0) & Self::all(127).0)
    }

    /// The same, except that these turtles have their numbers from `others`.
    #[inline(always)]
    pub fn replacing(self, turtles: Turtles, others: Self) -> Self {
        Self(self.0 ^ (self.0 ^ others.0) & turtles.0.wrapping_mul(0xff))
    }
}
