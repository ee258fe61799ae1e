//! Means and their 95% intervals, with the deal as the unit. `docs/statistics.md` gives the reasoning.

use std::ops::Neg;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Plane, Rules, SHARE};

use crate::stats::student::t_quantile_975;
use crate::{Tally, merge_fields};

/// A mean and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The figure that was measured.
    pub mean: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// An interval that reaches `margin` to each side of the mean.
    pub(crate) fn around(mean: f64, margin: f64) -> Self {
        Self { mean, low: mean - margin, high: mean + margin }
    }

    /// The distance from the mean to the further end of the interval.
    pub fn margin(&self) -> f64 {
        (self.high - self.mean).max(self.mean - self.low)
    }

    /// Whether the interval holds this value.
    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The estimate of this quantity plus a known number.
    pub(crate) fn plus(self, number: f64) -> Self {
        Self { mean: self.mean + number, low: self.low + number, high: self.high + number }
    }
}

impl Neg for Estimate {
    type Output = Self;

    fn neg(self) -> Self {
        // A subtraction, since a mean of 0 must not be written as -0.
        Self { mean: 0.0 - self.mean, low: -self.high, high: -self.low }
    }
}

/// What is known of a quantity before any game.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// How many of the tally's counts make 1.
    pub unit: f64,
    /// The least that it can be.
    pub least: f64,
    /// The most that it can be.
    pub most: f64,
    /// The value that stands in for the mean when nothing was observed. The interval is then the whole range.
    pub par: f64,
}

impl Scale {
    /// A rate that is counted in whole events.
    pub const RATE: Self = Self { unit: 1.0, least: 0.0, most: 1.0, par: 0.5 };

    /// Wins or places, in sixtieths.
    pub fn share(players: usize) -> Self {
        Self { unit: SHARE.into(), par: 1.0 / players as f64, ..Self::RATE }
    }

    /// The points of `games` games, in sixtieths. A seat that forfeits gets none, so the least is always 0.
    pub fn points(rules: &Rules, players: usize, games: usize) -> Self {
        let most = *rules.points_range(players).end();
        Self {
            unit: SHARE.into(),
            least: 0.0,
            most: f64::from(most) * games as f64,
            par: rules.par(players) * games as f64,
        }
    }

    /// [`Self::points`] where nobody forfeits, and so nobody gets less than the worst place does.
    pub(crate) fn points_without_forfeits(rules: &Rules, players: usize, games: usize) -> Self {
        let least = f64::from(*rules.points_range(players).start()) * games as f64;
        Self { least, ..Self::points(rules, players, games) }
    }

    /// The turns of a game.
    pub fn turns(rules: &Rules) -> Self {
        Self { unit: 1.0, least: 0.0, most: rules.max_turns() as f64, par: 0.0 }
    }
}

/// Sums over deals, each of which gave a total `x` from `n` observations. The estimate is of `x` for each observation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    /// The deals in which `n` was not 0.
    pub deals: u64,
    /// The sum of `x`.
    pub x: i128,
    /// The sum of `n`.
    pub n: i128,
    /// The sum of `x * x`.
    pub xx: i128,
    /// The sum of `x * n`.
    pub xn: i128,
    /// The sum of `n * n`.
    pub nn: i128,
}

merge_fields!(Moments { deals, x, n, xx, xn, nn });

/// With fewer deals than this in any stratum, strata are pooled: their own variances would be too rough.
const DEALS_FOR_A_STRATUM: u64 = 8;

impl Moments {
    /// Counts one deal.
    #[inline]
    pub fn add(&mut self, x: i64, n: i64) {
        let x = i128::from(x);
        let n = i128::from(n);
        self.merge(&Self { deals: (n != 0).into(), x, n, xx: x * x, xn: x * n, nn: n * n });
    }

    /// Counts a batch of deals, in a loop that the compiler can vectorise. No number may pass 2^28.
    #[inline(always)]
    pub(crate) fn add_all(&mut self, x: &Plane<i32>, n: &Plane<i32>) {
        let (mut deals, mut sums) = (0_u32, [0_i64; 5]);
        for (&x, &n) in x.iter().zip(n) {
            deals = deals.wrapping_add((n != 0).into());
            let (x, n) = (i64::from(x), i64::from(n));
            let terms = [x, n, x * x, x * n, n * n];
            sums = std::array::from_fn(|place| sums[place].wrapping_add(terms[place]));
        }
        let [x, n, xx, xn, nn] = sums.map(i128::from);
        self.merge(&Self { deals: deals.into(), x, n, xx, xn, nn });
    }

    /// The mean of one observation, with its 95% interval.
    pub fn estimate(&self, scale: Scale) -> Estimate {
        Self::stratified(&[*self], scale)
    }

    /// The sum of squares of `x - ratio * n`, about its own mean.
    fn squared_residuals(&self, ratio: f64) -> f64 {
        let squares = self.xx as f64 - 2.0 * ratio * self.xn as f64 + ratio * ratio * self.nn as f64;
        let sum = self.x as f64 - ratio * self.n as f64;
        (squares - sum * sum / self.deals.max(1) as f64).max(0.0)
    }

    /// An estimate from groups of deals whose sizes the schedule fixed, so that differences between them are no noise.
    pub fn stratified(strata: &[Self], scale: Scale) -> Estimate {
        let mut whole = Self::default();
        strata.iter().for_each(|stratum| whole.merge(stratum));
        if whole.deals == 0 {
            return Estimate { mean: scale.par, low: scale.least, high: scale.most };
        }
        let pooled = [whole];
        let strata = if strata.iter().all(|stratum| stratum.deals >= DEALS_FOR_A_STRATUM) { strata } else { &pooled };
        let ratio = whole.x as f64 / whole.n as f64;
        let mean = ratio / scale.unit;
        let range = scale.most - scale.least;
        let deals = whole.deals as f64;
        if range == 0.0 {
            return Estimate { mean, low: mean, high: mean };
        }

        // On a scale of 0 to 1, the widest that one deal can vary is as a Bernoulli trial does.
        let share = ((mean - scale.least) / range).clamp(0.0, 1.0);
        let bernoulli_variance = share * (1.0 - share);
        let one_deal = whole.n as f64 / deals * scale.unit * range;
        let squared_residuals =
            strata.iter().map(|stratum| stratum.squared_residuals(ratio)).sum::<f64>() / (one_deal * one_deal);
        // The prior is one deal that varies so widely. It keeps a small, uniform sample from claiming certainty.
        let freedom = whole.deals - strata.len() as u64 + 1;
        let variance = (squared_residuals + bernoulli_variance) / freedom as f64;
        let trials = if bernoulli_variance > 0.0 { deals * bernoulli_variance / variance } else { deals };

        // Wilson's interval for that many Bernoulli trials.
        let spread = t_quantile_975(freedom) * t_quantile_975(freedom) / trials;
        let centre = (share + spread / 2.0) / (1.0 + spread);
        let half = (spread * (bernoulli_variance + spread / 4.0)).sqrt() / (1.0 + spread);
        let at = |share: f64| scale.least + range * share.clamp(0.0, 1.0);
        Estimate { mean, low: at(centre - half).min(mean), high: at(centre + half).max(mean) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(deals: impl IntoIterator<Item = (i64, i64)>) -> Moments {
        let mut moments = Moments::default();
        deals.into_iter().for_each(|(x, n)| moments.add(x, n));
        moments
    }

    #[test]
    fn a_large_sample_gives_the_textbook_interval() {
        let estimate = moments((0..40_000).map(|deal| (deal % 2, 1))).estimate(Scale::RATE);
        assert!((estimate.margin() - 1.96 * 0.5 / 200.0).abs() < 1e-6);
    }

    #[test]
    fn games_that_repeat_within_a_deal_add_no_certainty() {
        let once = moments((0..1000).map(|deal| (deal % 2, 1))).estimate(Scale::RATE);
        let five_times = moments((0..1000).map(|deal| (deal % 2 * 5, 5))).estimate(Scale::RATE);
        assert!((once.margin() - five_times.margin()).abs() < 1e-12);
    }

    #[test]
    fn a_uniform_sample_still_has_width() {
        let always = moments([(2, 2); 100]).estimate(Scale::RATE);
        assert_eq!((always.mean, always.high), (1.0, 1.0));
        assert!((0.95..0.971).contains(&always.low), "{always:?}");
        let one_deal = moments([(1, 2)]).estimate(Scale::RATE);
        assert!(one_deal.low < 0.05 && one_deal.high > 0.95);
    }

    #[test]
    fn differences_between_strata_are_not_noise() {
        let strata = [moments((0..500).map(|deal| (deal % 2, 10))), moments((0..500).map(|deal| (9 + deal % 2, 10)))];
        let estimate = Moments::stratified(&strata, Scale::RATE);
        assert!((estimate.margin() - 1.96 * 0.05 / 1000_f64.sqrt()).abs() < 2e-4, "{estimate:?}");
    }
}
