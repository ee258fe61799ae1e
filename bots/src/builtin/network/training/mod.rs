//! Learning by TD(λ) self-play.

pub mod course;
mod gradient;
pub mod learner;
pub mod optimiser;
pub mod practice;
