//! Views and moves as numbers, for models: what the environments give, and what a trained model is given in play.

pub mod action;
pub mod layout;
mod observation;

pub use observation::{Observations, Observer, Viewpoint};
