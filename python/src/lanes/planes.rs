//! Planes, which have a byte for each game of a batch, and how they become rows.

use shell_sprint_engine::{BATCH, Plane, Simd};
use wide::u8x16;

pub type Bytes = Plane<u8>;

pub const ZEROS: Bytes = [0; BATCH];
const SIDE: usize = 16;

/// The compiler makes vector instructions of this loop, unless `byte` branches.
#[inline(always)]
pub fn plane(byte: impl Fn(usize) -> u8) -> Bytes {
    let mut bytes = ZEROS;
    for (lane, place) in bytes.iter_mut().enumerate() {
        *place = byte(lane);
    }
    bytes
}

/// `byte` if it is wanted, and else 0.
#[inline(always)]
pub fn only(is_wanted: bool, byte: u8) -> u8 {
    u8::from(is_wanted).wrapping_neg() & byte
}

#[inline]
pub fn copy_lane(planes: &mut [Bytes], lane: usize, others: &[Bytes], its_lane: usize) {
    planes.iter_mut().zip(others).for_each(|(to, from)| to[lane % BATCH] = from[its_lane % BATCH]);
}

/// Each game's bytes of these planes. Each part must have 16 planes or more.
pub fn write_rows<const WIDTH: usize>(simd: Simd, parts: &[&[Bytes]], rows: &mut Plane<[u8; WIDTH]>) {
    simd.accelerate(
        #[inline(always)]
        || {
            for (square, rows) in rows.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
                let mut start = 0;
                for planes in parts {
                    for first in (0..planes.len()).step_by(SIDE) {
                        // The last square overlaps the one before it.
                        let first = first.min(planes.len() - SIDE);
                        let turned = transposed(&planes[first..][..SIDE], square);
                        for (row, bytes) in rows.iter_mut().zip(turned) {
                            row[start + first..][..SIDE].copy_from_slice(&bytes.to_array());
                        }
                    }
                    start += planes.len();
                }
            }
        },
    );
}

#[inline(always)]
fn transposed(planes: &[Bytes], square: usize) -> [u8x16; SIDE] {
    let mut vectors = [u8x16::ZERO; SIDE];
    for (vector, plane) in vectors.iter_mut().zip(planes) {
        *vector = u8x16::from_array(plane.as_chunks().0[square]);
    }
    shuffled(shuffled(shuffled(shuffled(vectors))))
}

/// A perfect shuffle of all the bytes.
#[inline(always)]
fn shuffled(before: [u8x16; SIDE]) -> [u8x16; SIDE] {
    let mut after = before;
    for pair in 0..SIDE / 2 {
        after[2 * pair] = u8x16::interleave_low(before[pair], before[pair + SIDE / 2]);
        after[2 * pair + 1] = u8x16::interleave_high(before[pair], before[pair + SIDE / 2]);
    }
    after
}
