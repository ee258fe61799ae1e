//! The two kinds of transcript, and a value for each.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize, Serializer};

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
        ByTranscript { log: "--log", records: "--records" }[self]
    }
}

/// A value for each [`TranscriptKind`]. It is stored as a list of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct ByTranscript<T> {
    /// The value for the log.
    pub log: T,
    /// The value for the records.
    pub records: T,
}

impl<T> ByTranscript<T> {
    /// The value that a function gives for each kind.
    pub fn from_fn(mut value: impl FnMut(TranscriptKind) -> T) -> Self {
        Self { log: value(TranscriptKind::Log), records: value(TranscriptKind::Records) }
    }

    /// Changes both values alike.
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByTranscript<U> {
        ByTranscript { log: change(self.log), records: change(self.records) }
    }

    /// Borrows both values.
    pub fn as_ref(&self) -> ByTranscript<&T> {
        ByTranscript { log: &self.log, records: &self.records }
    }

    /// Both values, that of the log first.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        [&self.log, &self.records].into_iter()
    }
}

impl<T> Index<TranscriptKind> for ByTranscript<T> {
    type Output = T;

    fn index(&self, kind: TranscriptKind) -> &T {
        match kind {
            TranscriptKind::Log => &self.log,
            TranscriptKind::Records => &self.records,
        }
    }
}

impl<T> IndexMut<TranscriptKind> for ByTranscript<T> {
    fn index_mut(&mut self, kind: TranscriptKind) -> &mut T {
        match kind {
            TranscriptKind::Log => &mut self.log,
            TranscriptKind::Records => &mut self.records,
        }
    }
}

impl<T: Serialize> Serialize for ByTranscript<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
