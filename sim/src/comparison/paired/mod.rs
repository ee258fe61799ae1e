//! `compare`: two candidates play until there is enough evidence.

mod forecast;
mod results;
mod verdict;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Key};

pub use self::forecast::MoreGames;
pub use self::results::{ComparedBot, Comparison, Pairing, WorstGame};
pub use self::verdict::{StoppingRule, Verdict};
use super::setup::{ComparisonSetup, DealScore, PlayedDeal};
use crate::stats::sequence::DealHistogram;
use crate::{Arena, Error, Estimate, Experiment, Look, Outline, Schedule, Tally, Transcript, merge_fields};

/// How many of the first bot's worst games are kept.
const WORST_GAMES: usize = 5;

/// Two bots that play the same deals from the same seats, until one is shown to be better or both to be equal.
pub struct PairedTest {
    setup: ComparisonSetup,
    /// The two bots, as places in the roster.
    candidates: [usize; 2],
    schedule: Schedule,
    rule: StoppingRule,
    most_games: u64,
}

/// All that a comparison counts, in sixtieths.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PairedTally {
    differences: DealHistogram,
    sides: [SideTally; 2],
    /// The games in which the first bot fell furthest behind, the worst first.
    #[serde(rename = "setbacks")]
    worst_games: Vec<GamePair>,
    #[serde(rename = "field_faults")]
    opponent_faults: Vec<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct SideTally {
    points: DealHistogram,
    wins: DealHistogram,
    /// The sum of the squares of each game's points, which shows what unpaired games would have cost.
    squares: u128,
    faults: u64,
}

merge_fields!(SideTally { points, wins, squares, faults });

/// A game of each bot from the same seat and cards, in which the first scored less than the second.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct GamePair {
    games: [u64; 2],
    seat: usize,
    sixtieths: [i64; 2],
}

impl GamePair {
    /// Of equal losses the earlier come first, since a shorter log holds them.
    fn order(&self) -> impl Ord + use<> {
        (Reverse(self.sixtieths[1] - self.sixtieths[0]), self.games[0])
    }
}

impl PairedTally {
    fn remember(&mut self, pair: GamePair) {
        if self.worst_games.get(WORST_GAMES - 1).is_none_or(|last| pair.order() < last.order()) {
            self.worst_games.push(pair);
            self.worst_games.sort_unstable_by_key(GamePair::order);
            self.worst_games.truncate(WORST_GAMES);
        }
    }
}

impl Tally for PairedTally {
    fn merge(&mut self, other: &Self) {
        self.differences.merge(&other.differences);
        self.sides.merge(&other.sides);
        other.worst_games.iter().for_each(|&pair| self.remember(pair));
        self.opponent_faults.merge(&other.opponent_faults);
    }
}

impl PairedTest {
    /// `candidates` are places in the roster, and may be the same. `most_games` counts the games of both.
    pub fn new(setup: ComparisonSetup, candidates: [usize; 2], rule: StoppingRule, most_games: u64) -> Self {
        let schedule = setup.schedule(Key::from_seed(setup.seed), &candidates);
        Self { setup, candidates, schedule, rule, most_games }
    }

    fn difference(&self, tally: &PairedTally) -> Estimate {
        tally.differences.estimate(self.setup.differences(), self.setup.games_each(), self.rule.alpha)
    }

    fn count(&self, played: PlayedDeal, deal: u64, points: &[i64], tally: &mut PairedTally) {
        let mut scores: [DealScore; 2] = Default::default();
        for own in played.seats() {
            let standings = [0, 1].map(|side| played.standing(side, own));
            let sixtieths = standings.map(|standing| points[standing.index()]);
            for (side, counts) in tally.sides.iter_mut().enumerate() {
                scores[side].add(standings[side], sixtieths[side]);
                counts.squares += sixtieths[side].pow(2) as u128;
            }
            if sixtieths[0] < sixtieths[1] {
                let games = [0, 1].map(|side| self.schedule.game_number(deal, side, own.rotation, own.leg));
                tally.remember(GamePair { games, seat: own.seat, sixtieths });
            }
        }
        tally.differences.add(scores[0].points - scores[1].points);
        for (counts, score) in tally.sides.iter_mut().zip(scores) {
            counts.points.add(score.points);
            counts.wins.add(score.wins);
            counts.faults += score.forfeits;
        }
        self.setup.count_faults(played, &mut tally.opponent_faults);
    }
}

impl Experiment for PairedTest {
    type Tally = PairedTally;
    type Worker = Arena;

    fn outline(&self, is_logged: bool) -> Outline {
        self.setup.roster.outline(&self.schedule, self.schedule.deals_for(self.most_games), is_logged)
    }

    fn worker(&self) -> Arena {
        Arena::new(&self.setup.roster)
    }

    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        tally: &mut PairedTally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let (schedule, points) = (&self.schedule, self.setup.sixtieths());
        self.play_ahead(arena, deals, transcript)?;
        for deals in deals.chunks(BATCH) {
            let played = arena.play_deals(schedule, deals, transcript, None)?;
            for (lane, &deal) in deals.iter().enumerate() {
                self.count(PlayedDeal { schedule, played, lane }, deal, &points, tally);
            }
        }
        Ok(())
    }

    fn next_look(&self, done: u64) -> Option<u64> {
        Some(verdict::next_look(done, self.schedule.line_ups.len() as u64))
    }

    fn play_ahead(&self, arena: &mut Arena, deals: &[u64], transcript: &Transcript) -> Result<(), Error> {
        arena.play_ahead(&self.schedule, deals, transcript, None)
    }

    fn look(&self, tally: &PairedTally) -> Look {
        let difference = self.difference(tally);
        let deals = tally.differences.deals();
        // A resumed run may be shown a tally from between two looks, where an unbroken run would not have stopped.
        let is_due = self.next_look(deals.saturating_sub(1)) == Some(deals);
        let more = self.rule.more_games(difference, deals * self.schedule.games_per_deal()).likely;
        Look {
            settled: is_due && self.rule.is_met(difference),
            note: format!("(lead {:+.3} to {:+.3}, about {more} more games)", difference.low, difference.high),
        }
    }
}
