//! How numbers and users' names are written, in results and in reports alike.

pub mod notation;
pub mod printable;
