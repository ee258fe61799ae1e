//! How series are told apart: by shape and dashes as well as by colour, for the colour-blind and for print.

use maud::{Markup, html};
use shell_sprint_sim::Estimate;

use super::text::label;

/// A circle, a square, a triangle, a diamond and a triangle on its tip.
const SHAPES: [&str; 5] = [
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "M-4-4h8v8h-8z",
    "M0-5.5l5.5 9.5h-11z",
    "M0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z",
    "M0 5.5l5.5-9.5h-11z",
];
const DASHES: [&str; 4] = ["none", "7 4", "2 4", "10 4 2 4"];
/// The colours that `charts.css` has.
const COLOURS: usize = 6;

pub fn class(series: usize) -> String {
    format!("series-{}", series % COLOURS)
}

pub fn dashes(series: usize) -> &'static str {
    DASHES[series % DASHES.len()]
}

pub fn marker(series: usize, x: &str, y: &str) -> Markup {
    html! { svg x=(x) y=(y) { path.marker d=(SHAPES[series % SHAPES.len()]) {} } }
}

/// What a chart draws for a series.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sample {
    Marker,
    Line,
    MarkerOnLine,
}

/// Names the series, if there is more than one.
pub fn legend<'a>(names: impl ExactSizeIterator<Item = &'a String>, sample: Sample) -> Markup {
    html! {
        @if names.len() > 1 {
            ul.legend {
                @for (series, name) in names.enumerate() {
                    li {
                        svg class=(class(series)) width=(if sample == Sample::Marker { 12 } else { 36 }) aria-hidden="true" {
                            @if sample != Sample::Marker {
                                line.line x1="0" x2="100%" y1="50%" y2="50%" stroke-dasharray=(dashes(series)) {}
                            }
                            @if sample != Sample::Line { (marker(series, "50%", "50%")) }
                        }
                        span { (label(name)) }
                    }
                }
            }
        }
    }
}

/// The estimate at `index`, if there is one that can be drawn.
pub fn drawable(estimates: &[Option<Estimate>], index: usize) -> Option<Estimate> {
    let estimate = (*estimates.get(index)?)?;
    [estimate.mean, estimate.low, estimate.high].iter().all(|value| value.is_finite()).then_some(estimate)
}
