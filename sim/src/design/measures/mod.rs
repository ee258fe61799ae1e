//! The figures of an [`Analysis`](super::Analysis) by name, so that they can be tested, compared and shown alike.
//!
//! A measure is one [row](definition::Definition) in the file of its subject, and [`table`] lists those files.

mod cards;
pub mod definition;
mod ending;
mod fairness;
pub mod key;
mod length;
mod luck;
mod pace;
mod secrets;
mod stones;
pub mod table;
pub mod wording;
