//! Games that have been played.

use shell_sprint_bots::GameFault;
use shell_sprint_engine::{Colour, Key, Outcome, Outcomes, Plane, Record, TURTLES};

use crate::Seating;

/// A finished game, with all that the log says of it.
pub struct PlayedGame<'a> {
    /// From 0, in the order of the log.
    pub number: u64,
    /// The number of its deal.
    pub deal: u64,
    /// The number of its series, if it is part of one.
    pub series: Option<u64>,
    /// By seat: the place of its player in the line-up.
    pub entrants: &'a [u8],
    /// By seat.
    pub names: &'a [&'a str],
    /// The game.
    pub record: &'a Record,
    /// Each seat's standing, forfeits included.
    pub outcome: &'a Outcome,
    /// The key of every turn's [`Dice`](shell_sprint_engine::Dice), if one key gave them all. With it, `replay` repeats a bot's very turns.
    pub luck: Option<Key>,
    /// Why each seat that forfeited did.
    pub faults: &'a [GameFault],
    /// The version of each seat's bot. It is empty unless a name may stand for several versions, as in a league.
    pub versions: &'a [String],
}

/// The results of up to [`BATCH`](shell_sprint_engine::BATCH) deals, one in each lane.
pub struct PlayedDeals {
    /// By lane: who sat where.
    pub seatings: Plane<Seating>,
    /// By draw and then by seat.
    pub roles: Vec<[Plane<Colour>; TURTLES]>,
    /// By [`Schedule::place_in_deal`](crate::Schedule::place_in_deal).
    pub outcomes: Vec<Outcomes>,
}
