//! The figures of an [`Analysis`](super::Analysis) by name, so that they can be tested, compared and shown alike.

pub(super) mod definition;
mod key;
pub(super) mod table;
pub(super) mod wording;

pub use definition::MeasureGroup;
pub use key::MeasureKey;
