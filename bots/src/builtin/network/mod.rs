//! The small self-taught network that `neural` is, and that guides `mc`.

mod adapting;
mod arrivals;
mod clues;
pub mod follower;
pub mod judge;
mod layers;
mod layout;
pub mod numbers;
pub mod onlooker;
mod places;
pub mod scoring;
pub mod series;
pub mod shipped;
mod simd;
pub mod suspicions;
pub mod training;
mod weights;

pub use self::training::course::Training;
pub use self::weights::{BadWeights, Weights};
