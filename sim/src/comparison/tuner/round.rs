//! One stage of a race: a few candidates play a stretch of deals.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Key, Standing};

use crate::comparison::setup::{ComparisonSetup, seats};
use crate::{Arena, Error, Experiment, Moments, Schedule, Tally, Transcript};

/// Deals are dealt out to this many blocks. Their sums pair any two candidates, even from different groups.
pub(super) const BLOCKS: u64 = 64;

/// Each run of [`BLOCKS`] deals gives one to each block. With an even number of line-ups a fixed order would keep a
/// block to some of them for ever, and their difference would pass for noise, so each run starts at a block of its own.
pub(super) fn block_of(deal: u64, line_ups: usize) -> usize {
    let start = if line_ups.is_multiple_of(2) { Key::default().child(deal / BLOCKS).bits() % BLOCKS } else { 0 };
    ((deal + start) % BLOCKS) as usize
}

pub(super) struct TuningRound<'a> {
    pub setup: &'a ComparisonSetup,
    pub schedule: Schedule,
    pub deals: Range<u64>,
}

/// What one candidate scored, in sixtieths.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Score {
    pub points: Moments,
    pub wins: Moments,
    /// Less the points of the group's first candidate.
    pub lead: Moments,
    /// The points in each block.
    pub blocks: Vec<u64>,
    pub faults: u64,
}

impl Tally for Score {
    fn merge(&mut self, other: &Self) {
        self.points.merge(&other.points);
        self.wins.merge(&other.wins);
        self.lead.merge(&other.lead);
        self.blocks.merge(&other.blocks);
        self.faults += other.faults;
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RoundTally {
    pub scores: Vec<Score>,
    pub field_faults: Vec<u64>,
}

impl Tally for RoundTally {
    fn merge(&mut self, other: &Self) {
        self.scores.merge(&other.scores);
        self.field_faults.merge(&other.field_faults);
    }
}

impl Experiment for TuningRound<'_> {
    type Tally = RoundTally;
    type Worker = Arena;

    fn deals(&self) -> u64 {
        self.deals.end - self.deals.start
    }

    fn games_per_deal(&self) -> u64 {
        self.schedule.games_per_deal()
    }

    fn empty_tally(&self) -> RoundTally {
        let score = Score { blocks: vec![0; BLOCKS as usize], ..Score::default() };
        RoundTally { scores: vec![score; self.schedule.sides()], field_faults: Vec::new() }
    }

    fn worker(&self) -> Arena {
        Arena::new(&self.setup.cast)
    }

    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        tally: &mut RoundTally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let schedule = &self.schedule;
        let worth = self.setup.sixtieths();
        let games = self.setup.games_each() as i64;
        let deals: Vec<u64> = deals.iter().map(|deal| self.deals.start + deal).collect();
        for deals in deals.chunks(BATCH) {
            let played = arena.play_deals(schedule, deals, transcript, None)?;
            for (lane, deal) in deals.iter().enumerate() {
                let mut first = None;
                for (side, score) in tally.scores.iter_mut().enumerate() {
                    let mut points = 0;
                    let mut wins = 0;
                    for standing in seats(schedule, played, lane).map(|own| own.standing(schedule, played, lane, side))
                    {
                        points += worth[standing.index()];
                        wins += i64::from(standing.share_of(0));
                        score.faults += u64::from(standing == Standing::FORFEIT);
                    }
                    score.points.add(points, games);
                    score.wins.add(wins, games);
                    score.lead.add(points - *first.get_or_insert(points), games);
                    score.blocks[block_of(*deal, schedule.line_ups().len())] += points as u64;
                }
                self.setup.count_faults(schedule, played, lane, &mut tally.field_faults);
            }
        }
        Ok(())
    }

    fn deals_together(&self) -> u64 {
        self.setup.cast.games_in_step() as u64
    }

    fn path(&self, transcript: &Transcript) -> String {
        self.setup.cast.path(transcript)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise the blocks differ by their line-ups, and the standard error stops shrinking.
    #[test]
    fn every_block_gets_its_share_of_each_line_up() {
        for line_ups in 1..=10 {
            let mut counts = [[0_u32; 10]; BLOCKS as usize];
            for deal in 0..BLOCKS * 400 * line_ups {
                counts[block_of(deal, line_ups as usize)][(deal % line_ups) as usize] += 1;
            }
            let mut counts = counts.iter().flat_map(|block| &block[..line_ups as usize]);
            assert!(counts.all(|count| count.abs_diff(400) < 90), "{line_ups}");
        }
    }
}
