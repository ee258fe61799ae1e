//! Estimates with their intervals, a row for each.

use maud::{Markup, html};
use shell_sprint_sim::Estimate;

use super::axis::{ValueAxis, percent};
use super::frame::tick_labels;
use super::series::{self, Sample, drawable};
use super::text::{label, prose, widest};
use crate::Format;

/// On a phone, a label that is longer than this stands above its row and not beside it.
const SHORT_LABEL: usize = 11;
/// With more bars than this, the scale is written above them too.
const MANY_BARS: usize = 14;

type Row = (String, Vec<Option<Estimate>>);

pub fn draw(format: Format, names: &[String], rows: &[Row], reference: Option<&(String, f64)>) -> Option<Markup> {
    let bands: Vec<(f64, f64)> = rows.iter().filter_map(band).collect();
    let rows: Vec<Row> = rows.iter().filter(|row| band(row).is_none()).cloned().collect();
    let bars = |(_, estimates): &Row| {
        (0..estimates.len()).filter_map(|series| Some((series, drawable(estimates, series)?))).collect::<Vec<_>>()
    };
    let all: Vec<Estimate> = rows.iter().flat_map(bars).map(|(_, estimate)| estimate).collect();
    if all.is_empty() {
        return None;
    }
    let decimals = format.column_decimals(all.iter());
    let reference = reference.filter(|(_, value)| value.is_finite());
    let ends = all.iter().flat_map(|estimate| [estimate.low, estimate.high]);
    let ends = ends.chain(bands.iter().flat_map(|&(low, high)| [low, high]));
    let axis = ValueAxis::around(ends.chain(reference.map(|(_, value)| *value)), format)?;

    let as_ranges = all.iter().any(|it| is_lopsided(it) || format.notation().misleads(*it, decimals));
    let written = |estimate: &Estimate| format.parts(*estimate, decimals, as_ranges);
    let (values, margins): (Vec<String>, Vec<String>) = all.iter().map(written).unzip();
    let labels = widest(rows.iter().map(|(name, _)| name));
    let widths = format!("--label:{labels}ch;--value:{}ch;--margin:{}ch", widest(&values) + 1, widest(&margins));
    let room = plot_widths(labels, widest(&values), widest(&margins));
    let ticks = axis.ticks();
    let scale = html! { div.row.scale { div.bar { (tick_labels(&ticks, room)) } } };
    let grid = html! {
        svg.grid aria-hidden="true" {
            @for (from, to) in bands.iter().map(|&(low, high)| (axis.place(low), axis.place(high))) {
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
            @for row in &rows {
                div.row {
                    div.name { (label(&row.0)) }
                    div.bars {
                        (grid)
                        @for (series, estimate) in bars(row) {
                            @let (value, margin) = written(&estimate);
                            div.bar title=[names.get(series).map(|name| prose(name))] {
                                (bar(&axis, series, estimate))
                                span.value { (value) " " span.margin { (margin) } }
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

/// The ends of a row that stands for a shaded band.
fn band((_, estimates): &Row) -> Option<(f64, f64)> {
    let [Some(Estimate { mean, low, high })] = estimates[..] else { return None };
    (mean.is_nan() && low <= high).then_some((low, high))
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

/// Shifted by as much of its own width as the line is along the axis, so that it never leaves the chart.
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
