//! What a measure is counted in, and how findings write it.

use crate::design::Measured;
use crate::notation::Notation;

/// What a measure is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A fraction of 1.
    Share,
    /// Points gained or lost.
    Points,
    /// So many in a game.
    Count,
}

impl Unit {
    fn style(self) -> (Notation, usize) {
        match self {
            Self::Share => (Notation::Percent, 1),
            Self::Points => (Notation::Signed, 2),
            Self::Count => (Notation::Plain, 2),
        }
    }

    /// Such as `25.1%`.
    pub(crate) fn number(self, value: f64) -> String {
        let (notation, decimals) = self.style();
        notation.number(value, decimals)
    }

    /// Such as `from 25.1% to 28.0%`.
    pub(crate) fn range(self, [low, high]: [f64; 2]) -> String {
        format!("from {} to {}", self.number(low), self.number(high))
    }

    /// Such as `25.1% ±0.2`.
    pub(crate) fn figure(self, figure: &Measured) -> String {
        let (notation, decimals) = self.style();
        notation.estimate(figure.estimate(), decimals)
    }

    /// Such as `1.2 ±0.2 percentage points more`.
    pub(crate) fn gap(self, gap: &Measured) -> String {
        let decimals = self.style().1;
        let notation = if self == Self::Share { Notation::SignedPercent } else { Notation::Signed };
        let (noun, less) = match self {
            Self::Share => (" percentage points", "less"),
            Self::Points => (" points", "less"),
            Self::Count => ("", "fewer"),
        };
        let way = if gap.mean() < 0.0 { less } else { "more" };
        format!("{}{noun} {way}", notation.estimate(gap.size().estimate(), decimals).replace(['+', '%'], ""))
    }
}
