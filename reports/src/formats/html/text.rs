//! Sentences and labels.

use maud::{Markup, html};
use shell_sprint_engine::Colour;
use shell_sprint_sim::{printable, printable_lines};

use crate::formats::wrapping::width;
use crate::{LinkTarget, Text};

/// Text without markup, in which no line ends between an estimate and its margin.
pub fn prose(text: &str) -> String {
    printable(text).replace(" ±", "\u{a0}±")
}

/// A sentence with its links. Flags, and words that stand between backticks, are set as code.
pub fn sentence(text: &Text) -> Markup {
    linked(text, with_code)
}

/// Each part of `text` as `write` gives it, within its link if it has one.
pub fn linked(text: &Text, write: fn(&str) -> Markup) -> Markup {
    html! {
        @for (words, target) in &text.0 {
            @if let Some(target) = target { a href={ "#" (id(target)) } { (write(words)) } } @else { (write(words)) }
        }
    }
}

/// The `id` of a link's target. Characters that an address could not hold are spelt as numbers.
pub fn id(target: &LinkTarget) -> String {
    let (kind, name) = match target {
        LinkTarget::Section(heading) => ("part", heading),
        LinkTarget::Entry(name) => ("entry", name),
    };
    let spelt = |letter: char| match letter {
        ' ' => "-".to_owned(),
        _ if letter.is_ascii_alphanumeric() => letter.to_string(),
        _ => format!("_{:x}_", u32::from(letter)),
    };
    format!("{kind}-{}", name.chars().map(spelt).collect::<String>())
}

fn with_code(text: &str) -> Markup {
    let mut starts = text.match_indices(['`', '-']).map(|(start, _)| text.split_at(start));
    let found = starts.find_map(|(before, rest)| {
        let (code, after) = leading_code(rest).filter(|_| before.is_empty() || before.ends_with([' ', '(']))?;
        Some(html! { (with_whole_settings(before)) code { (unbroken_words(&printable(code))) } (with_code(after)) })
    });
    found.unwrap_or_else(|| with_whole_settings(text))
}

/// No line ends within a setting such as `deck.red-=3`.
fn with_whole_settings(text: &str) -> Markup {
    html! {
        @for piece in prose(text).split_inclusive(' ') { @if piece.contains('=') { (unbroken_words(piece)) } @else { (piece) } }
    }
}

/// The flag or the quoted code that `text` begins with, and what follows it.
fn leading_code(text: &str) -> Option<(&str, &str)> {
    if text.strip_prefix("--").is_some_and(|flag| flag.starts_with(|letter: char| letter.is_ascii_lowercase())) {
        return Some(text.split_at(text.find(|it: char| !it.is_ascii_lowercase() && it != '-').unwrap_or(text.len())));
    }
    text.strip_prefix('`')?.split_once('`')
}

/// A command or other lines that are shown as they are.
pub fn quotation(lines: &str) -> Markup {
    html! { pre { code { (unbroken_words(&printable_lines(lines))) } } }
}

/// A browser would end a line after any hyphen, which makes a flag look like two words.
fn unbroken_words(text: &str) -> Markup {
    html! {
        @for piece in text.split_inclusive(char::is_whitespace) {
            @let word = piece.trim_end();
            @if word.contains('-') { span.word { (word) } (piece[word.len()..]) } @else { (piece) }
        }
    }
}

/// A name. That of a turtle or of a coloured card gets a dot of its colour.
pub fn label(text: &str) -> Markup {
    html! {
        @if let Some(colour) = colour(text) { i class={ "swatch " (colour) } {} }
        bdi { (printable(text)) }
    }
}

fn colour(text: &str) -> Option<&'static str> {
    let target = text.split_once('_').map_or(text.trim_end_matches(['+', '-']), |(colour, _)| colour);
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
