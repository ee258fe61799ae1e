//! What the log and the records both say of a game.

use shell_sprint_bots::GameFault;
use shell_sprint_engine::{Colour, Key, Outcome, Rules};

use crate::PlayedGame;

/// A [`PlayedGame`] without its names and its turns.
#[derive(Clone, Copy)]
pub(crate) struct Heading<'a> {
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

impl<'a> Heading<'a> {
    pub fn of(
        &PlayedGame { number, deal, series, entrants, record, outcome, luck, faults, versions, .. }: &PlayedGame<'a>,
    ) -> Self {
        let game = record.game();
        Self {
            rules: game.rules(),
            number,
            deal,
            series,
            entrants,
            roles: game.roles(),
            outcome,
            luck,
            faults,
            versions,
        }
    }
}
