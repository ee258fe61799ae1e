//! How often each whole number came up.

use maud::{Markup, html};

use super::axis::{ValueAxis, percent, range, round_step};
use super::frame::{frame, stretched};
use super::series::{self, Sample};
use super::text::prose;
use crate::Format;
use crate::words::grouped;

const MOST_BARS: f64 = 90.0;
/// The share of each series that may lie past the last bar, so that a few long games do not squeeze all the others.
const TAIL: f64 = 0.002;

/// Bars of `width` numbers each, for the numbers from `start` up to `end`.
#[derive(Debug, PartialEq, Eq)]
struct Bins {
    start: usize,
    end: usize,
    width: usize,
}

impl Bins {
    fn covering<'a>(all: impl Iterator<Item = &'a [u64]> + Clone) -> Option<Self> {
        let first = all.clone().filter_map(|counts| counts.iter().position(|&count| count > 0)).min()?;
        let last_needed = |counts: &[u64]| {
            let allowed = total(counts) * TAIL;
            let mut beyond = 0.0;
            counts.iter().rposition(|&count| {
                beyond += count as f64;
                beyond > allowed
            })
        };
        let last = all.filter_map(last_needed).max()?;
        let width = round_step(((last - first + 1) as f64 / MOST_BARS).max(1.0)) as usize;
        // An empty bar at each end shows that nothing was cut off there.
        Some(Self { start: (first / width).saturating_sub(1) * width, end: (last / width + 2) * width, width })
    }

    /// Each bar's first number, and its count.
    fn count<'a>(&self, counts: &'a [u64]) -> impl Iterator<Item = (usize, f64)> + use<'a> {
        let width = self.width;
        (self.start..self.end).step_by(width).map(move |first| (first, total(counts.iter().skip(first).take(width))))
    }
}

fn total<'a>(counts: impl IntoIterator<Item = &'a u64>) -> f64 {
    counts.into_iter().fold(0.0, |sum, &count| sum + count as f64)
}

pub fn draw(format: Format, name: &str, all: &[(String, Vec<u64>)]) -> Option<Markup> {
    let bins = Bins::covering(all.iter().map(|(_, counts)| &counts[..]))?;
    let format = if format == Format::Count { format } else { Format::Percent };
    let heights = |counts: &[u64]| {
        let whole = if format == Format::Count { 1.0 } else { total(counts).max(1.0) };
        bins.count(counts).map(|(first, count)| (first, count / whole)).collect::<Vec<_>>()
    };
    let (_, tallest) = range(all.iter().flat_map(|(_, counts)| heights(counts)).map(|(_, height)| height))?;
    let upright = ValueAxis::new(0.0, tallest * 1.08, format);
    let across = ValueAxis::new(bins.start as f64 - 0.5, bins.end as f64 - 0.5, Format::Count);
    let x = |number: usize| across.place(number as f64 - 0.5);
    let y = |height: f64| 100.0 - upright.place(height);

    let bar = |first: usize, height: f64| {
        let left = x(first);
        let width = x(first + bins.width) - x(first);
        let numbers =
            if bins.width == 1 { first.to_string() } else { format!("{first} to {}", first + bins.width - 1) };
        html! {
            rect.column x=(percent(left + width * 0.08)) width=(percent(width * 0.84))
                y=(percent(y(height))) height=(percent(upright.place(height))) {
                title { (prose(&format!("{numbers} {name}: {}", format.number(height, format.decimals(None))))) }
            }
        }
    };
    let outline = |series: usize, counts: &[u64]| {
        let step = |(first, height)| format!("V{:.2}H{:.2}", y(height), x(first + bins.width));
        let path = format!("M0 100{}V100", heights(counts).into_iter().map(step).collect::<String>());
        stretched(&html! { path.band d=(path) {} path.line d=(path) stroke-dasharray=(series::dashes(series)) {} })
    };
    let marks = html! {
        @for (series, (_, counts)) in all.iter().enumerate() {
            g class=(series::class(series)) {
                @if all.len() > 1 {
                    (outline(series, counts))
                } @else {
                    @for (first, height) in heights(counts) { @if height > 0.0 { (bar(first, height)) } }
                }
            }
        }
    };
    let title = if bins.width == 1 { name.to_owned() } else { format!("{name}, {} to a bar", bins.width) };
    let description = format!("A histogram of {name}, from {} to {}", bins.start, bins.end - 1);
    Some(html! {
        (series::legend(all.iter().map(|(label, _)| label), Sample::Line))
        (frame(&upright, &across.ticks(), &title, &description, &marks))
        @for (label, counts) in all {
            @if let Some(tail) = tail(counts, bins.end) {
                p.aside { "Not drawn" @if all.len() > 1 { " for " (prose(label)) } ": " (tail) " " (prose(name)) "." }
            }
        }
    })
}

/// Words for what lies from `end` on, if anything does.
fn tail(counts: &[u64], end: usize) -> Option<String> {
    let beyond = counts.get(end..)?;
    let last = end + beyond.iter().rposition(|&count| count > 0)?;
    let beyond = grouped(total(beyond) as u64);
    let whole = grouped(total(counts) as u64);
    Some(format!("the longest {beyond} of {whole}, which reach {}", grouped(last as u64)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thin_tail_is_told_and_a_heavy_one_is_drawn() {
        let mut counts = vec![0; 1001];
        counts[20] = 5000;
        counts[40] = 5000;
        counts[1000] = 3;
        assert_eq!(Bins::covering([&counts[..]].into_iter()), Some(Bins { start: 19, end: 42, width: 1 }));
        assert_eq!(tail(&counts, 42).unwrap(), "the longest 3 of 10,003, which reach 1,000");

        counts[1000] = 500;
        let bins = Bins::covering([&counts[..]].into_iter()).unwrap();
        assert_eq!(bins.count(&counts).map(|(_, count)| count).sum::<f64>(), 10_500.0);
        assert_eq!(tail(&counts, bins.end), None);
    }
}
