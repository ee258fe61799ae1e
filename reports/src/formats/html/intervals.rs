//! Estimates with their intervals, a row for each.

use std::ops::RangeInclusive;

use maud::{Markup, html};
use shell_sprint_sim::Estimate;
use shell_sprint_sim::notation::WrittenEstimate;

use super::axis::{ValueAxis, percent};
use super::frame::tick_labels;
use super::series::{self, Sample, drawable};
use super::text::{label, prose, widest};
use crate::Format;

/// On a phone, a label that is longer than this stands above its row and not beside it.
const SHORT_LABEL: usize = 11;
/// With more bars than this, the scale is written above them too.
const MANY_BARS: usize = 14;

/// A label, and an estimate for each series.
type ChartRow = (String, Vec<Option<Estimate>>);

pub fn draw(
    format: Format,
    names: &[String],
    rows: &[ChartRow],
    reference: Option<&(String, f64)>,
    band: Option<&RangeInclusive<f64>>,
) -> Option<Markup> {
    let bars = |(_, estimates): &ChartRow| {
        (0..estimates.len()).filter_map(|series| Some((series, drawable(estimates, series)?))).collect::<Vec<_>>()
    };
    let all: Vec<Estimate> = rows.iter().flat_map(bars).map(|(_, estimate)| estimate).collect();
    if all.is_empty() {
        return None;
    }
    let decimals = format.column_decimals(all.iter());
    let reference = reference.filter(|(_, value)| value.is_finite());
    let ends = all.iter().flat_map(|estimate| [estimate.low, estimate.high]);
    let ends = ends.chain(band.into_iter().flat_map(|band| [*band.start(), *band.end()]));
    let axis = ValueAxis::around(ends.chain(reference.map(|(_, value)| *value)), format)?;

    let as_ranges = all.iter().any(|it| is_lopsided(it) || format.notation().misleads(*it, decimals));
    let written = |estimate: &Estimate| format.write(*estimate, decimals, as_ranges);
    let (values, margins): (Vec<String>, Vec<String>) =
        all.iter().map(written).map(|it| (it.value, it.interval)).unzip();
    let labels = widest(rows.iter().map(|(name, _)| name));
    let widths = format!("--label:{labels}ch;--value:{}ch;--margin:{}ch", widest(&values) + 1, widest(&margins));
    let room = plot_widths(labels, widest(&values), widest(&margins));
    let ticks = axis.ticks();
    let scale = html! { div.row.scale { div.bar { (tick_labels(&ticks, room)) } } };
    let grid = html! {
        svg.grid aria-hidden="true" {
            @if let Some((from, to)) = band.map(|band| (axis.place(*band.start()), axis.place(*band.end()))) {
                rect.wanted x=(percent(from)) width=(percent(to - from)) height="100%" {}
            }
            @for (place, _) in &ticks { (upright("gridline", *place)) }
            @if let Some((_, value)) = reference { (upright("reference", axis.place(*value))) }
        }
    };
    Some(html! {
        (series::legend(names.iter(), Sample::Marker))
        div.intervals.long-labels[labels > SHORT_LABEL].grouped[names.len() > 1].tall[all.len() > 2 * MANY_BARS]
            style=(widths) {
            @if all.len() > MANY_BARS { (scale) }
            @if let Some((name, value)) = reference {
                div.row.scale { div.bar { (reference_label(name, axis.place(*value))) } }
            }
            @for row in rows {
                div.row {
                    div.name { (label(&row.0)) }
                    div.bars {
                        (grid)
                        @for (series, estimate) in bars(row) {
                            @let WrittenEstimate { value, interval } = written(&estimate);
                            div.bar title=[names.get(series).map(|name| prose(name))] {
                                (bar(&axis, series, estimate))
                                span.value { (value) " " span.margin { (interval) } }
                            }
                        }
                        @if bars(row).is_empty() { div.bar { span {} span.value.missing { "–" } } }
                    }
                }
            }
            (scale)
        }
    })
}

/// About how many pixels `charts.css` leaves for the bars beside texts of these lengths, on a phone and elsewhere.
fn plot_widths(label: usize, value: usize, margin: usize) -> [f64; 2] {
    let on_phone = if label > SHORT_LABEL { 0 } else { label } + value;
    let elsewhere = label.min(18) + value + margin;
    [280.0 - 8.3 * on_phone as f64, 560.0 - 9.0 * elsewhere as f64].map(|width| width.max(100.0))
}

/// Whether `±` would make the interval seem to reach much further on one side than its bar does.
fn is_lopsided(estimate: &Estimate) -> bool {
    estimate.high - estimate.low < 1.8 * estimate.margin()
}

fn upright(class: &str, place: f64) -> Markup {
    html! { line class=(class) x1=(percent(place)) x2=(percent(place)) y1="0" y2="100%" {} }
}

/// The label is shifted by as much of its own width as the line is along the axis, so that it never leaves the chart.
fn reference_label(name: &str, place: f64) -> Markup {
    let style = format!("left:{0};transform:translateX(-{0})", percent(place));
    html! { div { span.reference-label style=(style) { (prose(name)) } } }
}

fn bar(axis: &ValueAxis, series: usize, estimate: Estimate) -> Markup {
    let [low, mean, high] = [estimate.low, estimate.mean, estimate.high].map(|value| percent(axis.place(value)));
    html! {
        svg class=(series::class(series)) aria-hidden="true" {
            line.interval x1=(low) x2=(high) y1="50%" y2="50%" {}
            (series::marker(series, &mean, "50%"))
        }
    }
}
