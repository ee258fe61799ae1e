//! Which of the two engines plays.

use std::fmt;

use shell_sprint_engine::Simd;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    Vector(Simd),
    Reference,
}

impl Engine {
    /// The vector engine plays only move tables. A watcher needs the reference engine too.
    pub fn choose(simd: Simd, all_are_tables: bool) -> Self {
        if simd != Simd::OFF && all_are_tables { Self::Vector(simd) } else { Self::Reference }
    }
}

/// This is the name that `run.path` has in the results.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Vector(simd) => simd.fmt(f),
            Self::Reference => f.write_str("reference"),
        }
    }
}
