//! How a column or a chart writes its numbers.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::notation::Notation;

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

    pub(crate) fn number(self, value: f64, decimals: usize) -> String {
        self.notation().number(value, decimals)
    }

    /// An estimate for a sentence, such as `2.50 ±0.02`, or with both its ends where a margin would mislead.
    pub fn estimate(self, estimate: Estimate) -> String {
        let decimals = self.decimals(Some(estimate.margin()));
        let as_range = self.notation().misleads(estimate, decimals);
        self.notation().estimate(estimate, if as_range { decimals.max(self.decimals(None)) } else { decimals })
    }
}
