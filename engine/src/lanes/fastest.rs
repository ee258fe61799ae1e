//! Which instruction set to use. AVX-512 is twice as wide as AVX2, but on some CPUs no quicker, so the two are timed.

use std::array::from_fn;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::{BATCH, Batch, BatchSeats, Outcomes, Plane, Simd};
use crate::{Key, Policies, Policy, Rules, TURTLES};

/// Each takes some tens of microseconds. The first are slow, while the CPU wakes its wide units.
const ROUNDS: usize = 12;
/// The wider set has to take no more than this share of the time, since it can slow other work down.
const MARGIN: f64 = 0.9;

impl Simd {
    /// The fastest that this CPU has. If it has several, the first call takes about a millisecond to time them.
    pub fn best() -> Self {
        static BEST: OnceLock<Simd> = OnceLock::new();
        *BEST.get_or_init(|| {
            let sets = Self::available().filter(|&simd| simd != Self::OFF);
            sets.reduce(winner).unwrap_or(Self::OFF)
        })
    }
}

fn winner(wider: Simd, narrower: Simd) -> Simd {
    let mut batches =
        [wider, narrower].map(|simd| Batch::new(Arc::new(Policies::new(&Rules::sprint())), TURTLES, simd));
    let mut times = [Duration::MAX; 2];
    for round in 0..ROUNDS {
        for (best, batch) in times.iter_mut().zip(&mut batches) {
            *best = time(batch).min(*best);
        }
        // More rounds are for a wider set that is still waking. The narrower one is awake from the third.
        if round >= 2 && pays(times) {
            return wider;
        }
    }
    narrower
}

fn pays([wider, narrower]: [Duration; 2]) -> bool {
    wider < narrower.mul_f64(MARGIN)
}

fn time(batch: &mut Batch) -> Duration {
    let keys: [Plane<Key>; TURTLES] = from_fn(|way| from_fn(|lane| Key::from_seed((way * BATCH + lane) as u64)));
    let ways = keys.each_ref().map(|luck| BatchSeats { seats: [&[Policy::RANDOM; BATCH]; TURTLES], luck });
    let mut outcomes = <[Outcomes; TURTLES]>::default();
    let start = Instant::now();
    batch.deal(&keys[0]);
    batch.play(&ways, &mut outcomes);
    start.elapsed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wider_set_is_chosen_only_if_it_is_clearly_quicker() {
        let pays = |wider| pays([wider, 100].map(Duration::from_micros));
        assert_eq!([60, 89, 91, 100, 130].map(pays), [true, true, false, false, false]);
    }

    #[test]
    fn any_two_sets_can_be_timed() {
        let entrants = [Simd::best(), Simd::OFF];
        assert!(entrants.contains(&winner(entrants[0], entrants[1])));
    }
}
