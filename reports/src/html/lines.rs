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
    let points = |estimates: &[Option<Estimate>]| {
        (0..steps.len()).filter_map(|step| Some((step, drawable(estimates, step)?))).collect::<Vec<_>>()
    };
    let ends = all.iter().flat_map(|(_, estimates)| points(estimates)).flat_map(|(_, point)| [point.low, point.high]);
    let axis = ValueAxis::around(ends, format)?;
    let x = |step: usize| (step as f64 + 0.5) / steps.len() as f64 * 100.0;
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
                            title { (prose(&format!("{label}, {}: {}", steps[*step], format.estimate(*point)))) }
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
    let long = widest(steps) > SHORT_STEP;
    let tick = |(step, text): (usize, &String)| (x(step), if long { (step + 1).to_string() } else { text.clone() });
    let ticks: Vec<_> = steps.iter().enumerate().map(tick).collect();
    Some(html! {
        (series::legend(all.iter().map(|(label, _)| label), Sample::MarkerOnLine))
        (frame(&axis, &ticks, name, &format!("A line chart by {name}"), &marks))
        @if long { (numbered(steps)) }
    })
}
