//! How figures are written for people, in findings and in reports alike.

use std::fmt;

use crate::Estimate;

const MOST_DECIMALS: usize = 9;
/// This keeps an end that is round already from being rounded outwards for an error in its last bit.
const SLACK: f64 = 1e-9;

/// An estimate as text, in the two parts that a table lines up.
#[derive(Clone, Debug, Default)]
pub struct WrittenEstimate {
    /// The mean.
    pub value: String,
    /// Such as `±0.02` or `(2.50 to 2.98)`. It is empty for a figure that is known exactly.
    pub interval: String,
}

impl fmt::Display for WrittenEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.value, if self.interval.is_empty() { "" } else { " " }, self.interval)
    }
}

/// A way to write numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// A value. One that rounds to zero has no sign, and no share is rounded to never or to always.
    pub fn number(self, value: f64, decimals: usize) -> String {
        let step = 10_f64.powi(-(decimals as i32));
        let is_nearly = |end: f64| self == Self::Percent && (SLACK..=step / 2.0).contains(&(end * 100.0));
        if is_nearly(value) {
            return format!("<{step:.decimals$}%");
        } else if is_nearly(1.0 - value) {
            return format!(">{:.decimals$}%", 100.0 - step);
        }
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
    fn margin(self, estimate: Estimate, decimals: usize) -> String {
        let step = 10_f64.powi(decimals as i32);
        format!("±{:.decimals$}", (estimate.margin() * self.factor() * step).ceil() / step)
    }

    /// Whether a mean and its margin would seem to reach what the interval rules out: no difference at
    /// all, a share beyond 0 or 100%, or the far side of a whole number, such as the most points that there are.
    pub fn misleads(self, estimate: Estimate, decimals: usize) -> bool {
        let step = 10_f64.powi(decimals as i32) * self.factor();
        let Estimate { mean, low, high } = estimate;
        let (middle, reach) = ((mean * step).round(), (estimate.margin() * step).ceil());
        let (from, to) = ((middle - reach) / step, (middle + reach) / step);
        let passes_a_whole = from < low.floor() || to > high.ceil();
        let seems_to_hold_zero = (low > 0.0 && from <= 0.0) || (high < 0.0 && to >= 0.0);
        let is_lopsided = high - low < 1.6 * estimate.margin();
        match self {
            _ if low == high => false,
            // An interval that is even on both sides is far from any limit, and passes a whole number by rounding
            // alone.
            Self::Plain => passes_a_whole && (from < 0.0 || high - low < 1.95 * estimate.margin()),
            Self::Percent => passes_a_whole,
            Self::Signed => seems_to_hold_zero || is_lopsided,
            Self::SignedPercent => seems_to_hold_zero || is_lopsided || passes_a_whole,
        }
    }

    /// The mean and both ends, which are rounded outwards. An end that is clear of zero gets the decimals to show it.
    pub fn ends(self, estimate: Estimate, decimals: usize) -> [String; 3] {
        let Estimate { mean, low, high } = estimate;
        let step = |decimals: usize| 10_f64.powi(decimals as i32) * self.factor();
        let is_signed = matches!(self, Self::Signed | Self::SignedPercent);
        let clearance = low.max(-high);
        let shows = |&decimals: &usize| !is_signed || clearance <= 0.0 || clearance * step(decimals) >= 1.0;
        let decimals = (decimals..MOST_DECIMALS).find(shows).unwrap_or(decimals.max(MOST_DECIMALS));
        let step = step(decimals);
        let (low, high) = ((low * step + SLACK).floor() / step, (high * step - SLACK).ceil() / step);
        [mean, low, high].map(|value| self.number(value, decimals))
    }

    /// The mean with its margin, or with both its [ends](Self::ends) if it is wanted `as_range`.
    pub fn write(self, estimate: Estimate, decimals: usize, as_range: bool) -> WrittenEstimate {
        let value = self.number(estimate.mean, decimals);
        if estimate.margin() == 0.0 {
            WrittenEstimate { value, interval: String::new() }
        } else if as_range {
            let [value, low, high] = self.ends(estimate, decimals);
            WrittenEstimate { value, interval: format!("({low} to {high})") }
        } else {
            WrittenEstimate { value, interval: self.margin(estimate, decimals) }
        }
    }

    /// Such as `2.50 ±0.02`, or `87.5% (66.7% to 97.9%)` where a margin would [mislead](Self::misleads).
    pub(crate) fn estimate(self, estimate: Estimate, decimals: usize) -> String {
        self.write(estimate, decimals, self.misleads(estimate, decimals)).to_string()
    }
}

/// A round fraction with just its digits, as in `5%` or `99.99%`, and any other with one decimal.
pub fn percent(share: f64) -> String {
    let is_round = |&decimals: &i32| {
        let digits = share * 10_f64.powi(2 + decimals);
        (digits - digits.round()).abs() < 1e-7
    };
    Notation::Percent.number(share, (0..4).find(is_round).unwrap_or(1) as usize)
}

/// A distance between two rates, such as `1 percentage point`.
pub fn percentage_points(share: f64) -> String {
    let number = percent(share).replace('%', "");
    format!("{number} percentage point{}", if number == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::Notation::{Percent, Plain, Signed};
    use super::*;

    #[test]
    fn no_interval_is_written_past_what_it_holds() {
        for (notation, [low, mean, high], decimals, text) in [
            (Percent, [0.245, 0.25, 0.2549], 1, "25.0% ±0.6"),
            (Percent, [0.667, 0.875, 0.979], 1, "87.5% (66.7% to 97.9%)"),
            (Percent, [0.0, 0.0, 0.0002], 1, "0.0% (0.0% to 0.1%)"),
            (Plain, [2.5, 2.9, 2.98], 2, "2.90 (2.50 to 2.98)"),
            (Plain, [1.9, 2.0, 2.09], 1, "2.0 ±0.2"),
            (Signed, [0.0004, 0.24, 0.48], 2, "+0.2400 (+0.0004 to +0.4800)"),
            (Signed, [-0.48, -0.24, -0.004], 2, "-0.240 (-0.480 to -0.004)"),
            (Signed, [-0.009, 0.24, 0.489], 2, "+0.24 ±0.25"),
            (Percent, [0.9998, 0.9999, 0.99995], 1, ">99.9% (99.9% to 100.0%)"),
            (Percent, [0.0001, 0.0002, 0.0004], 1, "<0.1% (0.0% to 0.1%)"),
            (Plain, [46.0, 46.0, 46.0], 0, "46"),
        ] {
            assert_eq!(notation.estimate(Estimate { mean, low, high }, decimals), text);
        }
        assert_eq!([0.9999, 0.0025, 0.05, 1.0 / 3.0].map(percent), ["99.99%", "0.25%", "5%", "33.3%"]);
    }
}
