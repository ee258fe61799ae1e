//! Student's t distribution.

use std::f64::consts::FRAC_2_PI;

pub(crate) const NORMAL_975: f64 = 1.959_964;

/// With more degrees of freedom than this, Student's distribution is as good as normal.
pub(crate) const MOST_FREEDOM: u32 = 1000;

/// The chance that Student's t lies further from 0 than `t`, by the finite series for whole degrees of freedom.
pub(crate) fn t_tail_probability(t: f64, freedom: u32) -> f64 {
    let angle = libm::atan(t / f64::from(freedom).sqrt());
    let (sine, cosine) = libm::sincos(angle);
    let odd = freedom % 2 == 1;
    let mut term = if odd { cosine } else { 1.0 };
    let mut sum = 0.0;
    for power in (freedom % 2..freedom - 1).step_by(2).map(f64::from) {
        sum += term;
        term *= cosine * cosine * (power + 1.0) / (power + 2.0);
    }
    1.0 - if odd { FRAC_2_PI * (angle + sine * sum) } else { sine * sum }
}

/// The distance from 0 that Student's t passes with this `chance`, rounded up.
pub(crate) fn t_quantile(chance: f64, freedom: u32) -> f64 {
    let (mut low, mut high) = (0.0, 1024.0);
    for _ in 0..24 {
        let middle = (low + high) / 2.0;
        *(if t_tail_probability(middle, freedom) > chance { &mut low } else { &mut high }) = middle;
    }
    high
}

/// [`t_quantile_975`] for the 64 blocks of `tune`, rounded up.
pub(crate) const STUDENT_975_OF_64: f64 = 2.0;

/// The 97.5% point of Student's t. It comes from a table and a series, so that no digit depends on the platform's `exp`
/// or `ln`.
pub(crate) fn t_quantile_975(freedom: u64) -> f64 {
    const FIRST: [f64; 8] = [12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912, 2.364_624, 2.306_004];
    const SERIES: [f64; 5] = [NORMAL_975, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    let by_series = || SERIES.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term);
    FIRST.get(freedom.max(1) as usize - 1).copied().unwrap_or_else(by_series)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, StudentsT};

    use super::*;

    #[test]
    fn quantiles_match_students_distribution() {
        for freedom in (1..40).chain([100, 1000]) {
            let exact = StudentsT::new(0.0, 1.0, freedom as f64).unwrap().inverse_cdf(0.975);
            assert!((t_quantile_975(freedom) - exact).abs() < 1e-4, "{freedom}");
        }
    }

    #[test]
    fn tails_match_students_distribution() {
        for freedom in [1, 2, 3, 4, 5, 8, 31, MOST_FREEDOM] {
            let exact = StudentsT::new(0.0, 1.0, freedom.into()).unwrap();
            assert!((t_quantile(0.002, freedom) / exact.inverse_cdf(0.999) - 1.0).abs() < 1e-3, "{freedom}");
            for t in [0.0, 0.7, 2.0, 5.0] {
                assert!((t_tail_probability(t, freedom) - 2.0 * exact.sf(t)).abs() < 1e-9, "{t} at {freedom}");
            }
        }
    }
}
