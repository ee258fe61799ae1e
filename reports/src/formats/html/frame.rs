//! The axes around a plot.

use maud::{Markup, html};

use super::axis::{ValueAxis, percent};
use super::text::{prose, widest};

/// The least width of a plot on a phone, and on any larger screen, in pixels.
const PLOT_WIDTHS: [f64; 2] = [240.0, 500.0];
const CHARACTER_WIDTH: f64 = 7.5;

/// Draws the axes around `marks`, which are SVG, in percentages from the top left.
pub fn frame(upright: &ValueAxis, ticks: &[(f64, String)], name: &str, description: &str, marks: &Markup) -> Markup {
    let levels = upright.ticks();
    html! {
        div.frame style={ "--levels:" (widest(levels.iter().map(|(_, text)| text)) + 1) "ch" } {
            div.levels aria-hidden="true" {
                @for (place, text) in &levels { span style={ "bottom:" (percent(*place)) } { (text) } }
            }
            svg.plot role="img" aria-label=(prose(description)) {
                @for (place, _) in &levels {
                    @let y = percent(100.0 - place);
                    line.gridline x1="0" x2="100%" y1=(y) y2=(y) {}
                }
                (marks)
                line.baseline x1="0" x2="100%" y1="100%" y2="100%" {}
            }
            (tick_labels(ticks, PLOT_WIDTHS))
            p.axis-name { (prose(name)) }
        }
    }
}

/// Lets paths, which take no percentages, use coordinates from 0 to 100.
pub fn stretched(paths: &Markup) -> Markup {
    html! { svg viewBox="0 0 100 100" preserveAspectRatio="none" { (paths) } }
}

/// Labels under evenly spaced ticks, as many as fit. `widths` are the axis's on a phone and on any larger screen.
pub fn tick_labels(ticks: &[(f64, String)], widths: [f64; 2]) -> Markup {
    let needed = (widest(ticks.iter().map(|(_, text)| text)) + 1) as f64 * CHARACTER_WIDTH;
    let apart = if let [(first, _), (second, _), ..] = ticks { (second - first) / 100.0 } else { 1.0 };
    let every = |width: f64| (needed / (apart * width)).ceil().max(1.0) as usize;
    let [on_phone, elsewhere] = widths.map(every);
    let zero = ticks.iter().position(|(_, text)| text.chars().all(|letter| "0.%".contains(letter))).unwrap_or(0);
    html! {
        div.ticks aria-hidden="true" {
            @for (index, (place, text)) in ticks.iter().enumerate() {
                @let (phone, wide) = (index.abs_diff(zero) % on_phone == 0, index.abs_diff(zero) % elsewhere == 0);
                @if phone || wide {
                    span.phone-only[!wide].wide-only[!phone] style={ "left:" (percent(*place)) } { (prose(text)) }
                }
            }
        }
    }
}
