//! A scale of values, with round ticks.

use crate::Format;
use crate::words::grouped;

pub struct ValueAxis {
    low: f64,
    high: f64,
    step: f64,
    format: Format,
}

impl ValueAxis {
    /// An axis with some room around the finite `values`, if there are any.
    pub fn around(values: impl IntoIterator<Item = f64>, format: Format) -> Option<Self> {
        let (least, most) = range(values)?;
        let size = least.abs().max(most.abs());
        let room = match most - least {
            span if span > size * 1e-6 && span > 1e-9 => span * 0.06,
            _ => (size * 0.1).max(1.0 / format.factor()),
        };
        Some(Self::new(least - room, most + room, format))
    }

    pub fn new(low: f64, high: f64, format: Format) -> Self {
        let step = round_step((high - low) / 6.0);
        Self { low, high, step: if format == Format::Count { step.max(1.0) } else { step }, format }
    }

    /// How far along the axis a value lies, from 0 to 100.
    pub fn place(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low) * 100.0).clamp(0.0, 100.0)
    }

    /// The place and label of each tick.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let decimals = decimals_for(self.step * self.format.factor());
        let multiples = (self.low / self.step).ceil() as i64..=(self.high / self.step).floor() as i64;
        let label = |value: f64| match self.format {
            Format::Count if value >= 0.0 => grouped(value as u64),
            format => format.number(value, decimals),
        };
        multiples.map(|multiple| multiple as f64 * self.step).map(|value| (self.place(value), label(value))).collect()
    }
}

/// The least and the greatest of the finite values.
pub fn range(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|value| (value, value)).reduce(|(least, most), (value, _)| (least.min(value), most.max(value)))
}

/// The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let steps = (-12..18).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.into_iter().find(|step| *step >= least).unwrap_or(least)
}

/// The decimals that tell two numbers apart when they differ by `step`.
pub fn decimals_for(step: f64) -> usize {
    (0..9).find(|&decimals| step * 10_f64.powi(decimals) > 0.999).unwrap_or(9) as usize
}

/// A place as CSS and SVG take it.
pub fn percent(place: f64) -> String {
    format!("{place:.2}%")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64], format: Format) -> Vec<String> {
        ValueAxis::around(values.iter().copied(), format).unwrap().ticks().into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_and_tell_their_values_apart() {
        assert_eq!(labels(&[0.246, 0.254], Format::Percent), ["24.6%", "24.8%", "25.0%", "25.2%", "25.4%"]);
        assert_eq!(labels(&[-0.1, 0.2], Format::Difference), ["-0.1", "0.0", "+0.1", "+0.2"]);
        assert_eq!(labels(&[1.0, 2.0], Format::Count), ["1", "2"]);
    }

    #[test]
    fn one_value_or_none_is_no_fault() {
        assert_eq!(labels(&[0.0, f64::NAN], Format::Percent).len(), 5);
        assert!(labels(&[40.0], Format::Decimal).contains(&"40".to_owned()));
        assert!(ValueAxis::around([f64::INFINITY], Format::Decimal).is_none());
    }
}
