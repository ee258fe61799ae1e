//! A confidence sequence: an interval for a bounded mean that stays valid however often it is looked at.
//!
//! For each value that the mean might have, a gambler bets on every deal that it will come out higher. If the value is
//! the true mean the game is fair, and by Ville's inequality the chance that the gambler ever multiplies their wealth
//! by `2 / alpha` is at most `alpha / 2`. Values that were beaten so are left out, and likewise from above.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Estimate, Scale, Tally};

/// The share of its wealth that the largest bet risks on each deal. Each other bet risks half as much as the last.
pub(crate) const MAX_STAKE: f64 = 0.95;
const BETS: usize = 20;
/// The search for an end of an interval stops at a step of this share of its distance from the mean.
const TOLERANCE: f64 = 1e-3;
const MAX_STEPS: usize = 50;

/// How many deals gave each total. Fixed bets don't care about the order, so this is all that needs keeping.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct DealHistogram(BTreeMap<i64, u64>);

impl Tally for DealHistogram {
    fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&total, deals)| *self.0.entry(total).or_default() += deals);
    }
}

impl DealHistogram {
    pub fn add(&mut self, total: i64) {
        *self.0.entry(total).or_default() += 1;
    }

    pub fn deals(&self) -> u64 {
        self.0.values().sum()
    }

    /// The sum of each deal's total to this power.
    pub fn sum(&self, power: u32) -> f64 {
        self.0.iter().map(|(&total, &deals)| i128::from(total).pow(power) * i128::from(deals)).sum::<i128>() as f64
    }

    /// The mean for one game, where a total is over `games` games.
    pub fn estimate(&self, scale: Scale, games: u64, alpha: f64) -> Estimate {
        let deals = self.deals();
        let range = scale.most - scale.least;
        if deals == 0 || range == 0.0 {
            return Estimate { mean: scale.par, low: scale.least, high: scale.most };
        }
        let unit = scale.unit * games as f64;
        let mean = self.sum(1) / (deals as f64 * unit);
        let bound_from = |end: f64| {
            let distance = |value: f64| (value - end).abs();
            let samples = self.0.iter().map(|(&total, &deals)| (distance(total as f64 / unit), deals as f64));
            let mut samples: Vec<_> = samples.collect();
            // Summed from the nearest, so that swapping two bots mirrors their interval to the last digit.
            samples.sort_by(|a, b| a.0.total_cmp(&b.0));
            least_mean(&samples, distance(mean), alpha / 2.0)
        };
        Estimate { mean, low: scale.least + bound_from(scale.least), high: scale.most - bound_from(scale.most) }
    }
}

/// The least mean that samples with none below 0 leave possible. Each comes with how often it was seen.
fn least_mean(samples: &[(f64, f64)], mean: f64, error: f64) -> f64 {
    if mean == 0.0 {
        return 0.0;
    }
    let count: f64 = samples.iter().map(|(_, count)| count).sum();
    let squares: f64 = samples.iter().map(|(value, count)| count * (value - mean) * (value - mean)).sum();
    let mut bound = mean - ((3.0 * squares.sqrt() + 6.0 * mean) / count).min(mean / 2.0);
    // Log wealth is convex, so a whole step of Newton's method never ends on the side that would be too narrow.
    for _ in 0..MAX_STEPS {
        let (log_wealth, slope) = log_wealth(samples, bound);
        let step = -(log_wealth + libm::log(error)) / slope;
        bound = (bound + step).max(bound / 4.0);
        if step.abs() <= TOLERANCE * (mean - bound).min(bound) {
            break;
        }
    }
    bound
}

/// The logarithm of what 1 has become by betting that samples exceed `mean`, and how it changes with `mean`.
fn log_wealth(samples: &[(f64, f64)], mean: f64) -> (f64, f64) {
    let bets: [(f64, f64); BETS] = std::array::from_fn(|bet| {
        let stake = MAX_STAKE / f64::from(1_u32 << bet);
        // These shares add up to less than 1. Large bets get the most, since they decide when deals are few.
        let mut growth = libm::log(4.0 / ((bet + 4) * (bet + 5)) as f64);
        let mut slope = 0.0;
        for (value, count) in samples {
            let gain = stake * (value / mean - 1.0);
            growth += count * libm::log1p(gain);
            slope -= count * (gain + stake) / (mean * (1.0 + gain));
        }
        (growth, slope)
    });
    let richest = bets.iter().fold(f64::MIN, |most, &(growth, _)| most.max(growth));
    let (wealth, change) = bets.iter().fold((0.0, 0.0), |(wealth, change), (growth, slope)| {
        let part = libm::exp(growth - richest);
        (wealth + part, change + part * slope)
    });
    (richest + libm::log(wealth), change / wealth)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn the_truth_is_seldom_left_out_at_any_of_many_looks() {
        let mut rng = Pcg64::seed_from_u64(1);
        // A rare event is where intervals from the sample's own variance fail.
        for chance in [0.5, 0.02] {
            let ever_missed = |_: &u32| {
                let mut totals = DealHistogram::default();
                (0..30).any(|look| {
                    (0..1 + look * look / 8).for_each(|_| totals.add(rng.random_bool(chance).into()));
                    !totals.estimate(Scale::RATE, 1, 0.2).contains(chance)
                })
            };
            let missed = (0..100).filter(ever_missed).count();
            assert!((1..=20).contains(&missed), "{missed} of 100 at {chance}");
        }
    }

    #[test]
    fn a_large_sample_costs_under_twice_the_width_of_a_single_look() {
        let totals = DealHistogram([(0, 20_000), (1, 20_000)].into());
        let ratio = totals.estimate(Scale::RATE, 1, 0.05).margin() / (1.96 * 0.5 / 200.0);
        assert!((1.0..2.0).contains(&ratio), "{ratio}");
    }

    #[test]
    fn a_bound_is_where_the_gambler_has_just_won_enough() {
        for (zeros, ones) in [(0.0, 1.0), (1.0, 1.0), (0.0, 500.0), (1e6, 1.0), (1.0, 1e6), (30.0, 70.0), (1e12, 1e12)]
        {
            for error in [0.25, 0.025, 5e-10] {
                let samples = [(0.0, zeros), (1.0, ones)];
                let bound = least_mean(&samples, ones / (zeros + ones), error);
                let excess = log_wealth(&samples, bound).0 + libm::log(error);
                assert!((-1e-6..1e-2).contains(&excess), "{samples:?} at {error}: {bound} is {excess} off");
            }
        }
    }

    #[test]
    fn a_uniform_sample_has_a_finite_width() {
        for deals in [1, 100, 1_000_000_000_000_000] {
            let always = DealHistogram([(1, deals)].into()).estimate(Scale::RATE, 1, 0.05);
            assert!((always.mean, always.high) == (1.0, 1.0) && (0.0..1.0).contains(&always.low), "{always:?}");
        }
    }
}
