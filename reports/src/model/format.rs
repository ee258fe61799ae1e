//! How a column or a chart writes its numbers.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::notation::{Notation, WrittenEstimate};

/// How people see a column's numbers. CSV always holds every digit, and rates as fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// No numbers.
    Text,
    /// `1,200`.
    Count,
    /// `2.50`.
    Decimal,
    /// A decimal with its sign.
    Difference,
    /// A fraction as `25.0%`.
    Percent,
    /// Points of percentage, with their sign.
    PercentDifference,
}

impl Format {
    pub(crate) fn notation(self) -> Notation {
        match self {
            Self::Text | Self::Count | Self::Decimal => Notation::Plain,
            Self::Difference => Notation::Signed,
            Self::Percent => Notation::Percent,
            Self::PercentDifference => Notation::SignedPercent,
        }
    }

    pub(crate) fn factor(self) -> f64 {
        self.notation().factor()
    }

    pub(crate) fn is_signed(self) -> bool {
        matches!(self, Self::Difference | Self::PercentDifference)
    }

    /// Enough decimals to show a margin, and no digits that are mere noise.
    pub(crate) fn decimals(self, margin: Option<f64>) -> usize {
        let usual = if self.factor() > 1.0 { 1 } else { 2 };
        let Some(margin) = margin.map(|margin| margin * self.factor()) else {
            return if self == Self::Count { 0 } else { usual };
        };
        [3.0, 0.3, 0.03, 0.003].iter().filter(|&&step| margin < step).count().clamp(1, usual + 2)
    }

    /// The decimals for estimates that are written alike. Those that are all exact get no more than they need.
    fn decimals_of<'a>(self, estimates: impl Iterator<Item = &'a Estimate> + Clone) -> usize {
        let is_whole = |estimate: &Estimate| (estimate.mean * self.factor()).fract() == 0.0;
        match estimates.clone().map(Estimate::margin).reduce(f64::max) {
            Some(0.0) if estimates.into_iter().all(is_whole) => 0,
            margin => self.decimals(margin.filter(|&margin| margin > 0.0)),
        }
    }

    /// The decimals for a column of estimates: one more than they need, if that is still few and no margin then
    /// misleads.
    pub(crate) fn column_decimals<'a>(self, estimates: impl Iterator<Item = &'a Estimate> + Clone) -> usize {
        let least = self.decimals_of(estimates.clone());
        let suits = |&decimals: &usize| !estimates.clone().any(|it| self.needs_both_ends(*it, decimals));
        (least..=(least + 1).min(self.decimals(None) + 1)).find(suits).unwrap_or(least)
    }

    /// Whether a table must give an estimate as a range.
    pub(crate) fn needs_both_ends(self, estimate: Estimate, decimals: usize) -> bool {
        self.notation().misleads(estimate, decimals) && self.upper_bound(estimate, decimals).is_none()
    }

    pub(crate) fn number(self, value: f64, decimals: usize) -> String {
        self.notation().number(value, decimals)
    }

    /// A table gives a rare share that a margin would take below zero as its upper end alone. That spares the rest of
    /// its column from giving both ends.
    pub(crate) fn upper_bound(self, estimate: Estimate, decimals: usize) -> Option<String> {
        let is_rare = self == Self::Percent && estimate.high < 0.01 && self.notation().misleads(estimate, decimals);
        is_rare.then(|| format!("under {}", self.notation().ends(estimate, decimals)[2]))
    }

    /// An estimate's mean with its margin, or with both its ends if it is wanted `as_range`.
    pub(crate) fn write(self, estimate: Estimate, decimals: usize, as_range: bool) -> WrittenEstimate {
        // Ends are rounded outwards, so a difference needs its usual decimals to show how near zero it comes.
        let least = if as_range && self.is_signed() && estimate.margin() > 0.0 { self.decimals(None) } else { 0 };
        self.notation().write(estimate, decimals.max(least), as_range)
    }

    /// An estimate for a sentence, such as `2.50 ±0.02`, or with both its ends where a margin would mislead.
    pub fn estimate(self, estimate: Estimate) -> String {
        let decimals = self.decimals_of([estimate].iter());
        self.write(estimate, decimals, self.notation().misleads(estimate, decimals)).to_string()
    }
}
