//! Games in which one seat, the *guest*, is played from outside a move at a time, and table policies have the others.
//!
//! Seats are counted from the guest, as *chairs*. So games of any age take their turns together, and one that has
//! ended can give its place to another while the rest go on.

mod games;
mod hosts;
mod turn;

pub use self::games::{GuestDeal, GuestGames, GuestSight};
pub use self::hosts::Hosts;
