//! Memory that begins on a cache line. A vector that lies across two lines takes twice as long to load or store.

use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

#[derive(Clone)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// A list of numbers whose length is not known in advance, or is too great for the stack.
pub struct AlignedList<T> {
    /// The list, after `start` unused entries.
    padded: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> AlignedList<T> {
    pub fn zeros(length: usize) -> Self {
        let spare = CACHE_LINE / size_of::<T>();
        let mut padded = vec![T::default(); spare + length];
        let start = padded.as_ptr().align_offset(CACHE_LINE).min(spare);
        padded.truncate(start + length);
        Self { padded, start }
    }
}

impl<T> Deref for AlignedList<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.padded[self.start..]
    }
}

impl<T> DerefMut for AlignedList<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.padded[self.start..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_any_length_begins_on_a_cache_line() {
        let lists: Vec<_> = (0..100).map(AlignedList::<i32>::zeros).collect();
        for (length, list) in lists.iter().enumerate() {
            assert_eq!((list.as_ptr().addr() % CACHE_LINE, &list[..]), (0, &vec![0; length][..]));
        }
    }
}
