//! `compare`: two candidates play until the evidence is enough.

mod forecast;
mod results;
mod verdict;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Key, Standing};

pub use self::forecast::MoreGames;
pub use self::results::{Comparison, Pairing, Setback, Side};
pub use self::verdict::{Evidence, Verdict};
use super::setup::{ComparisonSetup, seats};
use crate::stats::sequence::Totals;
use crate::{Arena, Error, Estimate, Experiment, Look, PlayedDeals, Schedule, Tally, Transcript};

/// How many of the first bot's worst games are kept.
const SETBACKS: usize = 5;

/// Two bots that play the same deals from the same seats, until one is shown to be better or both to be equal.
pub struct PairedTest {
    setup: ComparisonSetup,
    /// Places in the roster.
    candidates: [usize; 2],
    schedule: Schedule,
    evidence: Evidence,
    most_games: u64,
}

/// All that a comparison counts, in sixtieths.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PairedTally {
    differences: Totals,
    sides: [SideTally; 2],
    /// The worst first.
    setbacks: Vec<Loss>,
    field_faults: Vec<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct SideTally {
    points: Totals,
    wins: Totals,
    /// Of each game's points, for what unpaired games would have cost.
    squares: u128,
    faults: u64,
}

/// A game in which the first bot scored less than the second did in its place.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Loss {
    games: [u64; 2],
    seat: usize,
    sixtieths: [i64; 2],
}

impl Loss {
    /// Of equal losses the earlier come first, since a shorter log holds them.
    fn order(&self) -> impl Ord + use<> {
        (Reverse(self.sixtieths[1] - self.sixtieths[0]), self.games[0])
    }
}

impl PairedTally {
    fn remember(&mut self, loss: Loss) {
        if self.setbacks.get(SETBACKS - 1).is_none_or(|last| loss.order() < last.order()) {
            self.setbacks.push(loss);
            self.setbacks.sort_unstable_by_key(Loss::order);
            self.setbacks.truncate(SETBACKS);
        }
    }
}

impl Tally for PairedTally {
    fn merge(&mut self, other: &Self) {
        self.differences.merge(&other.differences);
        for (ours, theirs) in self.sides.iter_mut().zip(&other.sides) {
            ours.points.merge(&theirs.points);
            ours.wins.merge(&theirs.wins);
            ours.squares += theirs.squares;
            ours.faults += theirs.faults;
        }
        other.setbacks.iter().for_each(|&loss| self.remember(loss));
        self.field_faults.merge(&other.field_faults);
    }
}

impl PairedTest {
    /// `candidates` are places in the roster, and may be the same. `most_games` counts the games of both.
    pub fn new(setup: ComparisonSetup, candidates: [usize; 2], evidence: Evidence, most_games: u64) -> Self {
        let schedule = setup.schedule(Key::from_seed(setup.seed), &candidates);
        Self { setup, candidates, schedule, evidence, most_games }
    }

    fn difference(&self, tally: &PairedTally) -> Estimate {
        tally.differences.estimate(self.setup.differences(), self.setup.games_each(), self.evidence.alpha)
    }

    fn count(&self, played: &PlayedDeals, deals: &[u64], tally: &mut PairedTally) {
        let schedule = &self.schedule;
        let worth = self.setup.sixtieths();
        for (lane, &deal) in deals.iter().enumerate() {
            let mut points = [0; 2];
            let mut wins = [0; 2];
            for own in seats(schedule, played, lane) {
                let standings = [0, 1].map(|side| own.standing(schedule, played, lane, side));
                let sixtieths = standings.map(|standing| worth[standing.index()]);
                for (side, counts) in tally.sides.iter_mut().enumerate() {
                    points[side] += sixtieths[side];
                    wins[side] += i64::from(standings[side].share_of(0));
                    counts.squares += sixtieths[side].pow(2) as u128;
                    counts.faults += u64::from(standings[side] == Standing::FORFEIT);
                }
                if sixtieths[0] < sixtieths[1] {
                    let games = [0, 1].map(|side| schedule.game_number(deal, side, own.rotation, own.draw));
                    tally.remember(Loss { games, seat: own.seat, sixtieths });
                }
            }
            tally.differences.add(points[0] - points[1]);
            for (side, counts) in tally.sides.iter_mut().enumerate() {
                counts.points.add(points[side]);
                counts.wins.add(wins[side]);
            }
            self.setup.count_faults(schedule, played, lane, &mut tally.field_faults);
        }
    }
}

impl Experiment for PairedTest {
    type Tally = PairedTally;
    type Worker = Arena;

    fn deals(&self) -> u64 {
        self.schedule.deals_for(self.most_games)
    }

    fn games_per_deal(&self) -> u64 {
        self.schedule.games_per_deal()
    }

    fn empty_tally(&self) -> PairedTally {
        PairedTally::default()
    }

    fn worker(&self) -> Arena {
        Arena::new(&self.setup.cast)
    }

    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        tally: &mut PairedTally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        for deals in deals.chunks(BATCH) {
            self.count(arena.play_deals(&self.schedule, deals, transcript, None)?, deals, tally);
        }
        Ok(())
    }

    fn deals_together(&self) -> u64 {
        self.setup.cast.games_in_step() as u64
    }

    fn path(&self, transcript: &Transcript) -> String {
        self.setup.cast.path_of(&self.schedule, transcript)
    }

    fn next_look(&self, done: u64) -> Option<u64> {
        Some(verdict::next_look(done, self.schedule.line_ups().len() as u64))
    }

    fn look(&self, tally: &PairedTally) -> Look {
        let difference = self.difference(tally);
        let deals = tally.differences.deals();
        // A resumed run may be shown a tally from between two looks, where an unbroken run would not have stopped.
        let is_due = self.next_look(deals.saturating_sub(1)) == Some(deals);
        let more = self.evidence.more_games(difference, deals * self.games_per_deal()).likely;
        Look {
            settled: is_due && self.evidence.is_met(difference),
            note: format!("(lead {:+.3} to {:+.3}, about {more} more games)", difference.low, difference.high),
        }
    }
}
