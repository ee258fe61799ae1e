//! Text in which some words link to a later part of the page.

use std::fmt;
use std::ops::Add;

/// A sentence or a cell. Only the HTML report shows its links. Join parts with `+`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub(crate) Vec<(String, Option<LinkTarget>)>);

/// A part of the page that can be linked to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LinkTarget {
    /// The section with this heading.
    Section(String),
    /// The entry of the appendix with this name.
    Entry(String),
}

impl Text {
    /// Words that link to `target`.
    pub(crate) fn link(words: impl Into<String>, target: LinkTarget) -> Self {
        Self(vec![(words.into(), Some(target))])
    }

    /// The name of an entry of the appendix, as a link to it.
    pub(crate) fn entry(name: &str) -> Self {
        Self::link(name, LinkTarget::Entry(name.into()))
    }
}

impl<S: Into<String>> From<S> for Text {
    fn from(words: S) -> Self {
        Self(vec![(words.into(), None)])
    }
}

impl<T: Into<Self>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(words, _)| f.write_str(words))
    }
}
