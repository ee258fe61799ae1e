//! What a study finds: estimates with their intervals, and what an interval can be said to show.

pub mod analysis;
pub mod kinds;
pub mod measured;
mod panel;
pub mod thresholds;
pub mod unit;
pub mod verdict;
