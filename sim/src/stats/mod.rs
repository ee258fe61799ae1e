//! The statistics that the experiments share. Nothing here knows who played. `docs/statistics.md` gives the reasoning.

pub mod estimate;
pub mod linear;
pub mod sequence;
pub mod strengths;
pub mod student;
