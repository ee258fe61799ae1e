//! Which of the two engines plays.

use std::fmt;

use shell_sprint_engine::Simd;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    Vector(Simd),
    Reference,
}

impl Engine {
    /// The vector engine plays only tables, and shows no turns: a log, records and a watcher need those.
    pub fn choose(simd: Simd, all_are_tables: bool, needs_turns: bool) -> Self {
        if simd != Simd::OFF && all_are_tables && !needs_turns { Self::Vector(simd) } else { Self::Reference }
    }
}

/// As `run.path` in results.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Vector(simd) => simd.fmt(f),
            Self::Reference => f.write_str("reference"),
        }
    }
}
