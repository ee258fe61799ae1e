//! One unlike player among several of a kind: it plays each deal from every seat in turn.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Game, Key, Outcomes, Plane, Rules, Standing, TURTLES};

use super::gifts::openings;
use super::stage::StagePlay;
use super::study_bot::BOT;
use crate::{Arena, Error, Moments, Schedule, Tally, Transcript};

/// A bot's results, for each seat that it had.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Scores {
    pub points: Moments,
    pub wins: Moments,
}

impl Tally for Scores {
    fn merge(&mut self, other: &Self) {
        self.points.merge(&other.points);
        self.wins.merge(&other.wins);
    }
}

impl Scores {
    /// Counts one deal, from how each of the bot's seats finished.
    pub fn add(&mut self, rules: &Rules, standings: impl Iterator<Item = Standing>) {
        let (mut points, mut wins, mut seats) = (0, 0, 0);
        for standing in standings {
            points += i64::from(standing.sixtieths(rules));
            wins += i64::from(standing.share_of(0));
            seats += 1;
        }
        self.points.add(points, seats);
        self.wins.add(wins, seats);
    }
}

/// `guest` and `host` are places in the roster.
pub(super) fn play_as_guest(
    arena: &mut Arena,
    dealt: &[Game],
    luck: &Plane<Key>,
    (guest, host): (usize, usize),
) -> Result<Scores, Error> {
    let (rules, players) = (dealt[0].rules(), dealt[0].players());
    let mut outcomes = Outcomes::default();
    let mut standings = [[Standing::default(); BATCH]; TURTLES];
    for seat in 0..players {
        let mut bots = [host; TURTLES];
        bots[seat] = guest;
        arena.play_openings(dealt, &bots[..players], luck, &mut outcomes)?;
        standings[seat] = outcomes.standings[seat];
    }
    let mut scores = Scores::default();
    (0..dealt.len()).for_each(|lane| scores.add(rules, standings[..players].iter().map(|seat| seat[lane])));
    Ok(scores)
}

/// A guest among the study's bot.
pub(super) struct Visit {
    pub schedule: Schedule,
    pub rules: Rules,
    pub guest: usize,
}

impl StagePlay for Visit {
    type Tally = Scores;

    fn games_per_deal(&self) -> u64 {
        self.schedule.players() as u64
    }

    fn play(&self, arena: &mut Arena, deals: &[u64], tally: &mut Scores, _: &mut Transcript) -> Result<(), Error> {
        let (dealt, luck) = openings(&self.schedule, &self.rules, deals);
        tally.merge(&play_as_guest(arena, &dealt, &luck, (self.guest, BOT))?);
        Ok(())
    }
}
