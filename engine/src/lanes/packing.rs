//! Moving games from one group's lanes to another's, so that fewer lanes idle while the long games end.
//! When all are over, their last boards go back the way they came.

use super::BATCH;
use super::dice::{Keys, VectorKeys};
use super::vector::{Vector, bytes};

/// For each lane of one group: the lane of another whose game it receives, or -1.
#[derive(Clone, Copy, Default)]
pub(super) struct LaneSources<V>(V);

impl<V: Vector> LaneSources<V> {
    /// The lanes that receive a game.
    #[inline(always)]
    pub fn filled(self) -> V::Mask {
        self.0.above(V::splat(u8::MAX))
    }

    #[inline(always)]
    pub fn carry(self, from: &[V], to: &mut [V]) {
        let pages = self.0 & V::splat(0xf0);
        let within = self.0 & V::splat(0x0f);
        for (&from, to) in from.iter().zip(to) {
            for (number, page) in bytes(from).as_chunks().0[..V::LANES / 16].iter().enumerate() {
                *to = V::select(pages.equals(V::splat(16 * number as u8)), within.look_up(page), *to);
            }
        }
    }
}

/// The games that go from one group to another.
pub(super) struct Transfer<V> {
    pub there: LaneSources<V>,
    pub back: LaneSources<V>,
    /// The old and the new lane of each game.
    moves: [[u8; 2]; BATCH / 2],
    len: usize,
}

impl<V: Vector> Transfer<V> {
    /// Both have a bit for each lane. At most half of the lanes can be `leaving`, and as many must be `idle`.
    #[inline(always)]
    pub fn new(mut leaving: u64, mut idle: u64) -> Self {
        let (mut there, mut back) = ([u8::MAX; BATCH], [u8::MAX; BATCH]);
        let mut moves = [[0; 2]; BATCH / 2];
        let len = leaving.count_ones() as usize;
        for pair in &mut moves[..len] {
            let (from, to) = (leaving.trailing_zeros() as u8, idle.trailing_zeros() as u8);
            *pair = [from, to];
            there[usize::from(to) % BATCH] = from;
            back[usize::from(from) % BATCH] = to;
            leaving &= leaving.wrapping_sub(1);
            idle &= idle.wrapping_sub(1);
        }
        Self { there: LaneSources(V::load(&there)), back: LaneSources(V::load(&back)), moves, len }
    }

    /// Keys are words, and not bytes, so they go one by one, through `scratch`.
    #[inline(always)]
    pub fn carry_streams(&self, from: [&VectorKeys<V>; 2], to: [&mut VectorKeys<V>; 2], scratch: &mut [[Keys; 2]; 2]) {
        let [sources, targets] = scratch;
        for stream in 0..2 {
            from[stream].store(0, &mut sources[stream], 0);
            to[stream].store(0, &mut targets[stream], 0);
        }
        for &[from, to] in &self.moves[..self.len] {
            for (source, target) in sources.iter().zip(&mut *targets) {
                target.copy(usize::from(to) % BATCH, source, usize::from(from) % BATCH);
            }
        }
        for (to, target) in to.into_iter().zip(&*targets) {
            *to = VectorKeys::load(target, 0);
        }
    }
}
