//! The statistics that the experiments share. Nothing here knows who played. `docs/statistics.md` gives the reasoning.

pub mod bradley_terry;
pub mod estimate;
pub mod linear;
pub mod sequence;
pub mod student;

/// Tallies hold only integers, so a fraction is counted in millionths.
pub const MILLIONTHS: f64 = 1e6;
