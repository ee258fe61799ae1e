//! How figures are written for people, in findings and in reports alike.

use crate::Estimate;

/// A way to write numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `2.50`
    Plain,
    /// `+2.50`
    Signed,
    /// A fraction as `25.0%`.
    Percent,
    /// A fraction as `+25.0%`.
    SignedPercent,
}

impl Notation {
    /// What a value is multiplied by.
    pub fn factor(self) -> f64 {
        if matches!(self, Self::Percent | Self::SignedPercent) { 100.0 } else { 1.0 }
    }

    /// A value. One that rounds to zero has no sign.
    pub fn number(self, value: f64, decimals: usize) -> String {
        let digits = format!("{:.decimals$}", (value * self.factor()).abs());
        let sign = match self {
            _ if !digits.contains(|digit| ('1'..='9').contains(&digit)) => "",
            _ if value < 0.0 => "-",
            Self::Signed | Self::SignedPercent => "+",
            Self::Plain | Self::Percent => "",
        };
        format!("{sign}{digits}{}", if self.factor() > 1.0 { "%" } else { "" })
    }

    /// Such as `±0.2`. It is rounded up, so that an interval is never shown narrower than it is, or as nothing.
    pub fn margin(self, estimate: Estimate, decimals: usize) -> String {
        let step = 10_f64.powi(decimals as i32);
        format!("±{:.decimals$}", (estimate.margin() * self.factor() * step).ceil() / step)
    }
}

/// A fraction as `62.5%`, or as `5%` where that is all there is to it.
pub fn percent(share: f64) -> String {
    Notation::Percent.number(share, 1).replace(".0%", "%")
}

/// A distance between two rates, such as `1 percentage point`.
pub fn percentage_points(share: f64) -> String {
    let number = percent(share).replace('%', "");
    format!("{number} percentage point{}", if number == "1" { "" } else { "s" })
}
