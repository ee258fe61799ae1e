//! What a bot believes of the roles.

use shell_sprint_engine::TURTLES;

/// The chance that a seat owns a turtle, indexed by seat and then by colour.
pub type Beliefs = [[f32; TURTLES]; TURTLES];
