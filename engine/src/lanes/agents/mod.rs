//! Games in which one seat, the *agent's*, is played from outside a move at a time. Table policies have the other
//! seats, or else every mover is the agent in turn.
//!
//! Seats are counted from the agent's here. So games of any age take their turns together, and one that has ended can
//! give its lane to another while the rest go on.

mod engine;
mod games;
mod lockstep;
mod turn;

pub use self::engine::AgentEngine;
pub use self::games::{AgentDeal, AgentGames};
pub use self::lockstep::{Lockstep, each_lane};
