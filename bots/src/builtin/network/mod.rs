//! The small network that `neural` plays by, and that guides `mc`. `layout` gives its shape.
//!
//! A `PublicBelief` follows the moves of a game and sums their evidence of each seat's role. A seat's `Posterior` adds
//! what it knows of its own. The `Evaluator` encodes the position after each move as `SparseInputs` and `DenseInputs`,
//! and `Layers` turns those into a logit, by which the move is drawn, and a value.

mod adapting;
mod afterstates;
mod aligned;
mod custom;
mod dense;
mod effort;
mod evaluator;
mod evidence;
mod forward;
mod lanes;
mod layers;
mod layout;
mod migration;
mod posterior;
mod public_belief;
mod ranked_board;
mod scoring;
mod selection;
pub mod series;
pub mod shipped;
mod simd;
mod stand_ins;
mod tracker;
mod training;
mod weights;

pub use self::adapting::Adaptation;
pub(super) use self::evaluator::{Evaluator, InfoState};
pub(super) use self::forward::Ratings;
pub(super) use self::lanes::NetworkLanes;
pub(super) use self::public_belief::{PublicBelief, SeatEvidence};
pub(super) use self::scoring::{Scoring, canonical_context};
pub(super) use self::selection::{ByMove, MOST_MOVES, chance_of, expected, rounded_down, sample, softmax, undominated};
pub(super) use self::tracker::BeliefTracker;
pub use self::training::Training;
pub use self::weights::Weights;
