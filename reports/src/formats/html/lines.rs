//! Estimates along a sequence of steps.

use maud::{Markup, html};
use shell_sprint_sim::Estimate;

use super::axis::{ValueAxis, percent};
use super::frame::{frame, stretched};
use super::series::{self, Sample, drawable};
use super::text::{numbered, prose, widest};
use crate::Format;

/// If a step's label is longer than this, the steps are numbered and spelt out below.
const SHORT_STEP: usize = 9;
/// With more steps than this, only some get a marker, since all would hide the line.
const MARKERS: usize = 25;

pub fn draw(format: Format, name: &str, steps: &[String], all: &[(String, Vec<Option<Estimate>>)]) -> Option<Markup> {
    let spacing = by_value(steps);
    let is_numbered = spacing.is_none() && widest(steps) > SHORT_STEP;
    let (places, ticks) = spacing.unwrap_or_else(|| evenly(steps, is_numbered));
    let mut order: Vec<usize> = (0..steps.len()).collect();
    order.sort_by(|&a, &b| places[a].total_cmp(&places[b]));
    // Each point comes with its rank from the left.
    let points = |estimates: &[Option<Estimate>]| {
        (0..steps.len()).filter_map(|rank| Some((rank, drawable(estimates, order[rank])?))).collect::<Vec<_>>()
    };
    let ends = all.iter().flat_map(|(_, estimates)| points(estimates)).flat_map(|(_, point)| [point.low, point.high]);
    let axis = ValueAxis::around(ends, format)?;
    let x = |rank: usize| places[order[rank]];
    let y = |value: f64| 100.0 - axis.place(value);
    let corner = |step: usize, value: f64| format!("{:.2},{:.2} ", x(step), y(value));

    let marks = html! {
        @if format.is_signed() && y(0.0) > 0.0 && y(0.0) < 100.0 {
            line.baseline x1="0" x2="100%" y1=(percent(y(0.0))) y2=(percent(y(0.0))) {}
        }
        @for (series, (label, estimates)) in all.iter().enumerate() {
            g class=(series::class(series)) {
                // A missing value breaks the line.
                @for run in points(estimates).chunk_by(|(step, _), (next, _)| step + 1 == *next) {
                    @let means: String = run.iter().map(|(step, point)| corner(*step, point.mean)).collect();
                    @let highs = run.iter().map(|(step, point)| corner(*step, point.high));
                    @let lows = run.iter().rev().map(|(step, point)| corner(*step, point.low));
                    (stretched(&html! {
                        polygon.band points=(highs.chain(lows).collect::<String>()) {}
                        polyline.line points=(means) stroke-dasharray=(series::dashes(series)) {}
                    }))
                    @for (step, point) in run.iter().step_by(steps.len().div_ceil(MARKERS)) {
                        @let across = percent(x(*step));
                        g {
                            title { (prose(&format!("{label}, {}: {}", steps[order[*step]], format.estimate(*point)))) }
                            // A lone point has no band.
                            @if run.len() == 1 {
                                line.whisker x1=(across) x2=(across)
                                    y1=(percent(y(point.low))) y2=(percent(y(point.high))) {}
                            }
                            (series::marker(series, &across, &percent(y(point.mean))))
                        }
                    }
                }
            }
        }
    };
    Some(html! {
        (series::legend(all.iter().map(|(label, _)| label), Sample::MarkerOnLine))
        (frame(&axis, &ticks, name, &format!("A line chart by {name}"), &marks))
        @if is_numbered { (numbered(steps)) }
    })
}

/// Where each step stands along the axis, from 0 to 100, and the place and label of each tick.
type Spacing = (Vec<f64>, Vec<(f64, String)>);

fn evenly(steps: &[String], is_numbered: bool) -> Spacing {
    let places: Vec<f64> = (0..steps.len()).map(|step| (step as f64 + 0.5) / steps.len() as f64 * 100.0).collect();
    let label = |(number, text): (usize, &String)| if is_numbered { number.to_string() } else { text.clone() };
    let ticks = places.iter().copied().zip((1..).zip(steps).map(label)).collect();
    (places, ticks)
}

/// The spacing for numbers that do not rise in equal steps, where even spacing would bend a straight line.
fn by_value(steps: &[String]) -> Option<Spacing> {
    let number = |step: &String| step.parse::<f64>().ok().filter(|value| value.abs() < 1e15);
    let values: Vec<f64> = steps.iter().map(number).collect::<Option<_>>()?;
    let first_rise = values.get(1)? - values[0];
    if values.windows(2).all(|pair| (pair[1] - pair[0] - first_rise).abs() < 1e-9 * first_rise) {
        return None;
    }
    let format = if values.iter().all(|value| value.fract() == 0.0) { Format::Count } else { Format::Decimal };
    let axis = ValueAxis::around(values.iter().copied(), format)?;
    Some((values.iter().map(|&value| axis.place(value)).collect(), axis.ticks()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_stand_as_far_apart_as_they_are() {
        let (places, _) = by_value(&["4", "24", "5", "6"].map(String::from)).unwrap();
        assert!(((places[1] - places[0]) / (places[2] - places[0]) - 20.0).abs() < 1e-9);
        for steps in [["4", "6", "8"], ["4", "[3,2]", "9"]] {
            assert!(by_value(&steps.map(String::from)).is_none());
        }
    }
}
