//! Listing a log's games, or one bot's, in either direction and a bounded piece at a time.

use std::collections::VecDeque;
use std::io;

use shell_sprint_sim::log::LoggedGame;

use super::index::{LogIndex, Summary};

pub const GAMES_PER_PAGE: usize = 20;
/// One request searches no more games than this, so that a rare bot keeps neither the page nor a new game waiting.
const GAMES_PER_SEARCH: usize = 5000;

/// Where a listing begins, as a place in the log.
#[derive(Clone, Copy)]
pub enum Start {
    /// It goes forward, and includes this place.
    From(u64),
    /// It goes backward, and leaves this place out.
    Before(u64),
}

pub struct Listing {
    /// At most a page of games, in the order of the log. One that breaks the rules has only its summary.
    pub games: Vec<(Summary, Option<LoggedGame>)>,
    /// Where to go on in the same direction, unless the log ends there.
    pub next: Option<u64>,
    /// How many games the whole log has.
    pub total: u64,
}

impl Listing {
    pub fn new(index: &mut LogIndex, start: Start, bot: Option<&str>) -> io::Result<Self> {
        let total = index.games;
        let span = if bot.is_some() { GAMES_PER_SEARCH } else { GAMES_PER_PAGE } as u64;
        let (places, is_forward) = match start {
            Start::From(place) => (place..place.saturating_add(span).min(total), true),
            Start::Before(place) => (place.min(total).saturating_sub(span)..place.min(total), false),
        };
        let mut found = VecDeque::new();
        index.scan(places.start, |place, line| {
            if place >= places.end || is_forward && found.len() == GAMES_PER_PAGE {
                return false;
            }
            let summary = Summary::of(line, place);
            if bot.is_none_or(|bot| summary.bots.iter().any(|name| name == bot)) {
                found.push_back((summary, line.to_vec()));
            }
            if found.len() > GAMES_PER_PAGE {
                found.pop_front();
            }
            true
        })?;
        let searched = match found.len() {
            GAMES_PER_PAGE => found[0].0.place..found[GAMES_PER_PAGE - 1].0.place + 1,
            _ => places,
        };
        let next = match is_forward {
            true => Some(searched.end).filter(|&end| end < total),
            false => Some(searched.start).filter(|&start| start > 0),
        };
        let games = found.into_iter().map(|(summary, line)| (summary, index.replay(&line))).collect();
        Ok(Self { games, next, total })
    }
}
