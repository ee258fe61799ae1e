//! Sentences and labels.

use maud::{Markup, html};
use shell_sprint_engine::Colour;

use crate::terminal::{printable, width};

/// A sentence, in which no line ends between an estimate and its margin.
pub fn prose(text: &str) -> String {
    printable(text).replace(" ±", "\u{a0}±")
}

/// A name. That of a turtle or of a coloured card gets a dot of its colour.
pub fn label(text: &str) -> Markup {
    html! {
        @if let Some(colour) = colour(text) { i class={ "swatch " (colour) } {} }
        bdi { (printable(text)) }
    }
}

fn colour(text: &str) -> Option<&'static str> {
    let target = text.trim_end_matches(['+', '-']);
    Colour::ALL.map(Colour::name).into_iter().find(|name| *name == target)
}

/// The length of the longest [`label`], in characters.
pub fn widest<'a>(labels: impl IntoIterator<Item = &'a String>) -> usize {
    labels.into_iter().map(|text| width(text) + colour(text).map_or(0, |_| 2)).max().unwrap_or(0)
}

/// Spells out labels that were too long for their place, and stand there as numbers.
pub fn numbered(labels: &[String]) -> Markup {
    html! { ol.key { @for text in labels { li { (label(text)) } } } }
}
