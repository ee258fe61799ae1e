//! One stage of `tune`: a few candidates play a range of deals.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Key};

use crate::comparison::setup::{ComparisonSetup, DealScore, PlayedDeal};
use crate::{Arena, Error, Experiment, Moments, Outline, Schedule, Transcript, merge_fields};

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
pub(super) struct CandidateTally {
    pub points: Moments,
    pub wins: Moments,
    /// Its points less those of the group's first candidate.
    pub lead: Moments,
    /// The points in each block.
    pub blocks: Vec<u64>,
    pub faults: u64,
}

merge_fields!(CandidateTally { points, wins, lead, blocks, faults });

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct RoundTally {
    pub scores: Vec<CandidateTally>,
    #[serde(rename = "field_faults")]
    pub opponent_faults: Vec<u64>,
}

merge_fields!(RoundTally { scores, opponent_faults });

impl Experiment for TuningRound<'_> {
    type Tally = RoundTally;
    type Worker = Arena;

    fn outline(&self, is_logged: bool) -> Outline {
        self.setup.roster.outline(&self.schedule, self.deals.end - self.deals.start, is_logged)
    }

    fn empty_tally(&self) -> RoundTally {
        let score = CandidateTally { blocks: vec![0; BLOCKS as usize], ..CandidateTally::default() };
        RoundTally { scores: vec![score; self.schedule.sides()], opponent_faults: Vec::new() }
    }

    fn worker(&self) -> Arena {
        Arena::new(&self.setup.roster)
    }

    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        tally: &mut RoundTally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let schedule = &self.schedule;
        let points = self.setup.sixtieths();
        let games = self.setup.games_each() as i64;
        let deals: Vec<u64> = deals.iter().map(|deal| self.deals.start + deal).collect();
        arena.play_ahead(schedule, &deals, transcript, None)?;
        for deals in deals.chunks(BATCH) {
            let played = arena.play_deals(schedule, deals, transcript, None)?;
            for (lane, deal) in deals.iter().enumerate() {
                let played = PlayedDeal { schedule, played, lane };
                let mut first = None;
                for (side, score) in tally.scores.iter_mut().enumerate() {
                    let mut scored = DealScore::default();
                    for standing in played.seats().map(|own| played.standing(side, own)) {
                        scored.add(standing, points[standing.index()]);
                    }
                    score.points.add(scored.points, games);
                    score.wins.add(scored.wins, games);
                    score.lead.add(scored.points - *first.get_or_insert(scored.points), games);
                    score.blocks[block_of(*deal, schedule.line_ups.len())] += scored.points as u64;
                    score.faults += scored.forfeits;
                }
                self.setup.count_faults(played, &mut tally.opponent_faults);
            }
        }
        Ok(())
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
