//! The two kinds of transcript, and a value for each.

use std::ops::{Index, IndexMut};

/// One of the two files that can hold every game of a run.
#[derive(Clone, Copy)]
pub enum TranscriptKind {
    /// The log has a line of JSON for each game.
    Log,
    /// The records have a row of CSV for each seat of each game.
    Records,
}

impl TranscriptKind {
    /// The two kinds, in the order in which lists hold them.
    pub const BOTH: [Self; 2] = [Self::Log, Self::Records];

    /// The flag that names such a file.
    pub fn flag(self) -> &'static str {
        ["--log", "--records"][self]
    }
}

/// A value for each [`TranscriptKind`], which also indexes it.
pub type ByTranscript<T> = [T; 2];

impl<T> Index<TranscriptKind> for [T] {
    type Output = T;

    fn index(&self, kind: TranscriptKind) -> &T {
        &self[kind as usize]
    }
}

impl<T> IndexMut<TranscriptKind> for [T] {
    fn index_mut(&mut self, kind: TranscriptKind) -> &mut T {
        &mut self[kind as usize]
    }
}
