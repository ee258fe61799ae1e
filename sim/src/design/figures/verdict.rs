//! What a figure's interval shows. Every word that judges a figure, such as "fair", "confirms" or "the most", comes
//! from here, and none from a mean.

use serde::Serialize;

use crate::Estimate;
use crate::design::Measured;
use crate::design::figures::measured::Noise;

/// The chance that a report holds any finding of something that is not there.
pub(crate) const ERROR_RATE: f64 = 0.05;

/// Where a figure's whole interval lies against a range of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntervalVerdict {
    /// It lies below the range.
    Below,
    /// It lies within the range.
    Within,
    /// It lies above the range.
    Above,
    /// It reaches past an end of the range, or the figure was not observed.
    Open,
}

impl IntervalVerdict {
    /// The verdict against the range from `least` to `most`, either of which may be infinite.
    pub fn of(figure: &Measured, least: f64, most: f64) -> Self {
        match figure.observed() {
            Some(Estimate { high, .. }) if high < least => Self::Below,
            Some(Estimate { low, .. }) if low > most => Self::Above,
            Some(Estimate { low, high, .. }) if least <= low && high <= most => Self::Within,
            _ => Self::Open,
        }
    }

    /// The verdict against one value, such as chance.
    pub fn against(figure: &Measured, value: f64) -> Self {
        Self::of(figure, value, value)
    }

    /// The verdict against zero on one of `count` differences, which share the error rate.
    pub fn of_a_difference(difference: &Measured, count: usize) -> Self {
        let differs = difference.differs_from(0.0, ERROR_RATE / count.max(1) as f64);
        if differs { Self::against(difference, 0.0) } else { Self::Open }
    }

    /// Whether the figure is surely outside the range.
    pub fn is_outside(self) -> bool {
        matches!(self, Self::Below | Self::Above)
    }
}

/// What further games make of a claim: a finding, or that a deck meets a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Agreement {
    /// Their interval bears it out.
    Confirmed,
    /// Their interval rules it out.
    Contradicted,
    /// Their interval does neither.
    Undecided,
}

impl From<IntervalVerdict> for Agreement {
    /// The claim is that the figure lies within the range.
    fn from(verdict: IntervalVerdict) -> Self {
        match verdict {
            IntervalVerdict::Within => Self::Confirmed,
            IntervalVerdict::Below | IntervalVerdict::Above => Self::Contradicted,
            IntervalVerdict::Open => Self::Undecided,
        }
    }
}

/// The side of chance on which a figure is a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    Above,
    Below,
    Either,
}

/// What a figure must clear to be a finding.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Criterion {
    /// It differs from `chance`, and its whole interval is further from that than `by`.
    FromChance { chance: f64, by: f64, tail: Tail },
    /// It has no level that chance would give, and is above this limit.
    Limit(f64),
    /// It is a difference between two sets of rules that is not zero, and is estimated at this size or more.
    Change(f64),
}

impl Criterion {
    /// What sizes are counted from, and the size that matters.
    pub fn origin_and_threshold(self) -> (f64, f64) {
        match self {
            Self::FromChance { chance, by, .. } => (chance, by),
            Self::Limit(threshold) | Self::Change(threshold) => (0.0, threshold),
        }
    }

    /// Whether the figure is a finding. `error_rate` is its share of the report's.
    pub fn is_met(self, figure: &Measured, error_rate: f64) -> bool {
        match self {
            Self::FromChance { chance, by, tail } => {
                let is_far = match IntervalVerdict::of(figure, chance - by, chance + by) {
                    IntervalVerdict::Above => tail != Tail::Below,
                    IntervalVerdict::Below => tail != Tail::Above,
                    IntervalVerdict::Within | IntervalVerdict::Open => false,
                };
                is_far && figure.differs_from(chance, error_rate)
            }
            Self::Limit(limit) => figure.mean() > limit && figure.differs_from(limit, error_rate),
            Self::Change(least) => figure.mean().abs() >= least && figure.differs_from(0.0, error_rate),
        }
    }
}

/// The items with the least and the greatest figure, unless the gap between them could be noise.
pub fn extremes<T: Copy>(items: &[T], figure: impl Fn(T) -> Measured) -> Option<(T, T)> {
    let observed = || items.iter().copied().filter(|&item| figure(item).observed().is_some());
    let by_mean = |a: &T, b: &T| figure(*a).mean().total_cmp(&figure(*b).mean());
    let (least, most) = (observed().min_by(by_mean)?, observed().max_by(by_mean)?);
    let pairs = items.len() * (items.len() - 1) / 2;
    IntervalVerdict::of_a_difference(&figure(most).less(&figure(least)), pairs).is_outside().then_some((least, most))
}

/// A sentence on what would narrow this figure's interval. `flag` is the one that sets its games.
pub fn advice(figure: &Measured, flag: &str, interrupted: bool) -> String {
    match figure.main_noise() {
        _ if interrupted => "Play the rest of the run.".into(),
        Noise::Deals => format!("More games would narrow that: raise {flag}."),
        Noise::Trainings => format!("The bot's trainings disagree, so raise --trainings as well as {flag}."),
        Noise::Players => "More games would hardly narrow that, since good players differ among themselves.".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::design::figures::measured::TrainingsAre;
    use crate::{Moments, Scale};

    /// A rate of so many in 10,000, which is good to about one percentage point.
    fn rate(x: i128) -> Measured {
        Measured::of(
            [Moments { deals: 10_000, x, n: 10_000, xx: x, xn: x, nn: 10_000 }],
            Scale::RATE,
            TrainingsAre::OnePlayer,
        )
    }

    #[test]
    fn a_finding_takes_the_whole_interval_past_the_threshold_on_the_side_that_is_a_fault() {
        let rates = [4300, 4450, 5000, 5550, 5700].map(rate);
        let found = |tail| rates.map(|rate| Criterion::FromChance { chance: 0.5, by: 0.05, tail }.is_met(&rate, 0.001));
        assert_eq!(found(Tail::Above), [false, false, false, false, true]);
        assert_eq!(found(Tail::Below), [true, false, false, false, false]);
        assert_eq!(found(Tail::Either), [true, false, false, false, true]);
    }

    #[test]
    fn more_games_are_advised_only_where_the_deals_are_the_main_noise() {
        let advised = |figure: Measured| advice(&figure, "--games", false);
        assert!(advised(rate(5000)).starts_with("More games would narrow"));
        let trainings = [4000, 5000, 6000].map(|x| Moments { deals: 10_000, x, n: 10_000, xx: x, xn: x, nn: 10_000 });
        assert!(advised(Measured::of(trainings, Scale::RATE, TrainingsAre::OnePlayer)).contains("--trainings"));
        assert!(advised(Measured::of(trainings, Scale::RATE, TrainingsAre::UnlikePlayers)).contains("would hardly"));
    }

    #[test]
    fn extremes_are_named_only_if_they_are_told_apart() {
        assert_eq!(extremes(&[5000, 5100, 4950], rate), None);
        assert_eq!(extremes(&[5000, 5300, 4950], rate), Some((4950, 5300)));
    }
}
