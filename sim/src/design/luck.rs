//! Luck and skill: the same opening played out twice, and with one better player in each seat in turn.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Game, Outcomes, Rules, Standing, TURTLES};

use super::gifts::openings;
use super::guests::play_as_guest;
use super::stage::{StagePlay, entry};
use super::study_bot::BOT;
use crate::{Arena, Error, Moments, Schedule, Tally, Transcript};

pub(super) struct Luck {
    pub schedule: Schedule,
    /// Of the later draws and the dice when an opening is played again.
    pub replays: Schedule,
    pub rules: Rules,
    pub mismatches: &'static [(usize, usize)],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct LuckTally {
    /// The covariance of a seat's points in the two games, over their variance.
    pub decided: Moments,
    /// By mismatch: the better player's.
    pub points: Vec<Moments>,
    pub wins: Vec<Moments>,
}

impl Tally for LuckTally {
    fn merge(&mut self, other: &Self) {
        self.decided.merge(&other.decided);
        self.points.merge(&other.points);
        self.wins.merge(&other.wins);
    }
}

impl StagePlay for Luck {
    type Tally = LuckTally;

    fn games_per_deal(&self) -> u64 {
        2 + (self.mismatches.len() * self.schedule.players()) as u64
    }

    fn play(&self, arena: &mut Arena, deals: &[u64], tally: &mut LuckTally, _: &mut Transcript) -> Result<(), Error> {
        let players = self.schedule.players();
        let points = Standing::all().map(|standing| i64::from(standing.sixtieths(&self.rules)));
        let (dealt, luck) = openings(&self.schedule, &self.rules, deals);
        let mut first = Outcomes::default();
        let mut second = Outcomes::default();
        let mut other_luck = luck;
        other_luck.iter_mut().zip(deals).for_each(|(key, &deal)| *key = self.replays.luck(deal, 0, 0));
        let again: Vec<Game> =
            dealt.iter().zip(deals).map(|(game, &deal)| game.reshuffled(self.replays.shuffle(deal, 0))).collect();
        arena.play_openings(&dealt, &[BOT; TURTLES][..players], &luck, &mut first)?;
        arena.play_openings(&again, &[BOT; TURTLES][..players], &other_luck, &mut second)?;
        let pot: i64 = (0..players).map(|place| points[Standing::new(place, 0).index()]).sum();
        for lane in 0..deals.len() {
            let mut products = 0;
            let mut squares = 0;
            for seat in 0..players {
                // The distance from par, times the number of players so that it is whole.
                let [a, b] =
                    [&first, &second].map(|game| players as i64 * points[game.standings[seat][lane].index()] - pot);
                products += 2 * a * b;
                squares += a * a + b * b;
            }
            tally.decided.add(products, squares);
        }

        for (mismatch, &pair) in self.mismatches.iter().enumerate() {
            let scores = play_as_guest(arena, &dealt, &luck, pair)?;
            entry(&mut tally.points, mismatch).merge(&scores.points);
            entry(&mut tally.wins, mismatch).merge(&scores.wins);
        }
        Ok(())
    }
}
