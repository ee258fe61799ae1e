//! Games that have been played.

use shell_sprint_bots::GameFault;
use shell_sprint_engine::{Colour, Key, Outcome, Outcomes, Plane, Record, Rules, Standing, TURTLES};

use crate::Seating;

/// A finished game, with all that the log says of it.
pub struct PlayedGame<'a> {
    /// Its number, from 0 in the order of the log.
    pub number: u64,
    /// The number of its deal.
    pub deal: u64,
    /// The number of its series, if it is part of one.
    pub series: Option<u64>,
    /// For each seat, the place of its player in the line-up.
    pub entrants: &'a [u8],
    /// The name of the bot in each seat.
    pub names: &'a [&'a str],
    /// The opening and every turn.
    pub record: &'a Record,
    /// Each seat's standing, forfeits included.
    pub outcome: &'a Outcome,
    /// The key of every turn's [`Dice`](shell_sprint_engine::Dice), if one key gave them all. With it, `replay` repeats
    /// a bot's very turns.
    pub luck: Option<Key>,
    /// Why each seat that forfeited did.
    pub faults: &'a [GameFault],
    /// The version of each seat's bot. It is empty unless a name may stand for several versions, as in a league.
    pub versions: &'a [String],
}

/// What the log and the records both say of a game. Unlike a [`PlayedGame`] it needs no [`Record`], which the vector
/// engine does not make.
#[derive(Clone, Copy)]
pub(crate) struct GameSummary<'a> {
    pub rules: &'a Rules,
    pub number: u64,
    pub deal: u64,
    pub series: Option<u64>,
    pub entrants: &'a [u8],
    pub roles: &'a [Colour],
    pub outcome: &'a Outcome,
    pub luck: Option<Key>,
    pub faults: &'a [GameFault],
    pub versions: &'a [String],
}

impl<'a> GameSummary<'a> {
    pub fn of(game: &PlayedGame<'a>) -> Self {
        let &PlayedGame { number, deal, series, entrants, record, outcome, luck, faults, versions, .. } = game;
        let (rules, roles) = (record.game().rules(), record.game().roles());
        Self { rules, number, deal, series, entrants, roles, outcome, luck, faults, versions }
    }
}

/// The results of up to [`BATCH`](shell_sprint_engine::BATCH) deals, one in each lane.
pub struct PlayedDeals {
    /// Who sat where in each deal.
    pub seatings: Plane<Seating>,
    /// The roles, for each leg and then for each seat.
    pub roles: Vec<[Plane<Colour>; TURTLES]>,
    /// The outcomes of each game, in the order of the games of a deal.
    pub outcomes: Vec<Outcomes>,
}

/// The standing in a series of the player with `own` points, among players with these `totals`.
#[inline(always)]
pub(crate) fn series_standing(totals: &[u32], own: u32) -> Standing {
    let ahead = totals.iter().filter(|&&other| other > own).count();
    let level = totals.iter().filter(|&&other| other == own).count() - 1;
    Standing::new(ahead, level)
}
