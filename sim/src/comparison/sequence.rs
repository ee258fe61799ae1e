//! A confidence sequence: an interval for a bounded mean that stays valid however often it is looked at.
//!
//! For each value that the mean might have, a gambler bets on every deal that it will come out higher. If the value is
//! the true mean the game is fair, and by Ville's inequality the chance that the gambler ever multiplies their wealth
//! by `2 / alpha` is at most `alpha / 2`. Values that were beaten so are left out, and likewise from above.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Estimate, Scale, Tally};

/// The share of its wealth that the boldest bet risks on each deal. Each other bet risks half as much as the last.
pub(super) const BOLDEST: f64 = 0.95;
const BETS: u32 = 20;
/// An end of an interval is found to within the scale's range over 2 to this power, and rounded outwards.
const HALVINGS: u32 = 30;

/// How many deals gave each total. Fixed bets don't care about the order, so this is all that needs keeping.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Totals(BTreeMap<i64, u64>);

impl Tally for Totals {
    fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&total, deals)| *self.0.entry(total).or_default() += deals);
    }
}

impl Totals {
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
        let (deals, range) = (self.deals(), scale.most - scale.least);
        if deals == 0 || range == 0.0 {
            return Estimate { mean: scale.par, low: scale.least, high: scale.most };
        }
        let unit = scale.unit * games as f64;
        let mean = self.sum(1) / (deals as f64 * unit);
        let bound_from = |end: f64| {
            let distance = |value: f64| (value - end).abs();
            let samples = self.0.iter().map(|(&total, &deals)| (distance(total as f64 / unit), deals as f64));
            least_mean(&samples.collect::<Vec<_>>(), distance(mean), alpha / 2.0)
        };
        Estimate { mean, low: scale.least + bound_from(scale.least), high: scale.most - bound_from(scale.most) }
    }
}

/// The least mean that samples with none below 0 leave possible. Each comes with how often it was seen.
fn least_mean(samples: &[(f64, f64)], mean: f64, error: f64) -> f64 {
    let (mut beaten, mut possible) = (0.0, mean);
    for _ in 0..if mean > 0.0 { HALVINGS } else { 0 } {
        let middle = (beaten + possible) / 2.0;
        if wealth(samples, middle) * error >= 1.0 { beaten = middle } else { possible = middle }
    }
    beaten
}

/// What 1 has become by betting that samples exceed `mean`. It falls as `mean` rises.
fn wealth(samples: &[(f64, f64)], mean: f64) -> f64 {
    let outcome_of = |bet: u32| {
        let stake = BOLDEST / f64::from(1_u32 << bet);
        let growth: f64 = samples.iter().map(|(value, count)| count * libm::log1p(stake * (value / mean - 1.0))).sum();
        // These shares add up to less than 1. Bold bets get the most, since they decide when deals are few.
        4.0 / f64::from((bet + 4) * (bet + 5)) * libm::exp(growth)
    };
    (0..BETS).map(outcome_of).sum()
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
                let mut totals = Totals::default();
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
        let totals = Totals([(0, 20_000), (1, 20_000)].into());
        let ratio = totals.estimate(Scale::RATE, 1, 0.05).margin() / (1.96 * 0.5 / 200.0);
        assert!((1.0..2.0).contains(&ratio), "{ratio}");
    }

    #[test]
    fn a_uniform_sample_has_a_finite_width() {
        for deals in [1, 100, 1_000_000_000_000_000] {
            let always = Totals([(1, deals)].into()).estimate(Scale::RATE, 1, 0.05);
            assert!((always.mean, always.high) == (1.0, 1.0) && (0.0..1.0).contains(&always.low), "{always:?}");
        }
    }
}
