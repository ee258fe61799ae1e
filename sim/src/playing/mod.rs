//! Playing games. A [`Schedule`](crate::Schedule) says who sits where, a [`Roster`](crate::Roster) holds the bots, and
//! each thread plays them in an [`Arena`](crate::Arena) of its own.

pub mod arena;
pub mod batching;
pub mod bot_table;
pub mod played;
pub mod process_pool;
pub mod roster;
pub mod schedule;
pub mod watcher;
