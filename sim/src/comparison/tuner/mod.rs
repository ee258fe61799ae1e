//! `tune`: many candidates play in rounds, and after each the hopeless are dropped.

mod results;
mod round;
mod standings;

use std::ops::Range;

use serde_json::{Map, Value};
use shell_sprint_engine::Key;

pub use self::results::{CandidateResult, CandidateStatus, FinalScore, Tuning};
use self::round::{BLOCKS, CandidateTally, TuningRound, block_of};
use self::standings::{CandidateProgress, TuningState};
use super::{ComparisonSetup, StoppingRule};
use crate::stats::student::STUDENT_975_OF_64;
use crate::{Error, Estimate, Runner, Scale, Tally};

/// The most candidates. With the most opponents, that many still fit a schedule's and the vector engine's one-byte
/// numbers.
pub const MAX_CANDIDATES: usize = 200;
/// The most candidates that play at once. Each outside bot among them is a process on each thread.
const MOST_AT_ONCE: usize = 8;
/// The winner's second measurement takes at most one part in this many of a candidate's budget.
const CONFIRMATION_SHARE: u64 = 4;
/// Within that share it takes as many deals as the rounds did, and at least this many.
const CONFIRMATION_DEALS: u64 = 1000;

/// Many candidates that play in rounds, after each of which the hopeless are dropped.
pub struct Tuner {
    /// The bots and the seed. The roster begins with the candidates.
    pub setup: ComparisonSetup,
    /// The values that make each candidate.
    pub settings: Vec<Map<String, Value>>,
    /// How much evidence is enough.
    pub stopping_rule: StoppingRule,
    /// The most that one candidate plays in the rounds.
    pub games_each: u64,
}

impl Tuner {
    /// Plays the rounds, and then the best two on fresh deals. After an interrupt, the last whole round stands.
    pub fn run(&self, runner: &mut Runner) -> Result<Tuning, Error> {
        let count = self.settings.len();
        let (candidates, running) = (vec![CandidateProgress::default(); count], (0..count).collect());
        let mut standings = TuningState { candidates, running, ..TuningState::default() };
        while standings.running.len() > 1 && standings.deals < self.most_deals() && !runner.is_partial() {
            self.play_round(&mut standings, runner)?;
        }
        let ranking = standings.ranking();
        let mut fresh = None;
        if !runner.is_partial() {
            let deals = standings.deals.max(CONFIRMATION_DEALS).min(self.most_deals().div_ceil(CONFIRMATION_SHARE));
            // No table size is 0, so no schedule of the rounds has this key.
            let key = Key::from_seed(self.setup.seed).child(0);
            let scores = self.play_group("final", key, &ranking[..2], 0..deals, &mut standings, runner)?;
            fresh = Some(scores).filter(|_| !runner.is_partial());
        }
        Ok(self.results(&standings, &ranking, fresh.as_deref()))
    }

    fn most_deals(&self) -> u64 {
        self.games_each.div_ceil(self.setup.games_each())
    }

    fn play_round(&self, standings: &mut TuningState, runner: &mut Runner) -> Result<(), Error> {
        let round = standings.rounds + 1;
        let start = standings.deals;
        let end = (start + start / 2 + 1).next_multiple_of(BLOCKS).min(self.most_deals());
        let mut running = standings.running.clone();
        let mut scores = Vec::new();
        running.sort_unstable();
        let (name, key) = (format!("round {round}"), Key::from_seed(self.setup.seed));
        for group in running.chunks(MOST_AT_ONCE) {
            scores.extend(self.play_group(&name, key, group, start..end, standings, runner)?);
            if runner.is_partial() {
                return Ok(());
            }
        }
        let candidates = &mut standings.candidates;
        running.iter().zip(&scores).for_each(|(&candidate, score)| candidates[candidate].score.merge(score));
        running.sort_by_key(|&candidate| -candidates[candidate].score.points.x);

        let leader = candidates[running[0]].score.clone();
        candidates[running[0]].gap = None;
        for &candidate in &running[1..] {
            let (gap, is_hopeless) = self.gap(&candidates[candidate].score, &leader);
            candidates[candidate].gap = Some(gap);
            candidates[candidate].dropped = is_hopeless.then_some(round);
        }
        running.retain(|&candidate| candidates[candidate].dropped.is_none());
        standings.running = running;
        standings.rounds = round;
        standings.deals = end;
        Ok(())
    }

    fn play_group(
        &self,
        round: &str,
        key: Key,
        candidates: &[usize],
        deals: Range<u64>,
        standings: &mut TuningState,
        runner: &mut Runner,
    ) -> Result<Vec<CandidateTally>, Error> {
        let group = TuningRound { setup: &self.setup, schedule: self.setup.schedule(key, candidates), deals };
        let tally = runner.run(&format!("{round} of {}", numbers(candidates)), &group)?;
        standings.games += tally.scores.iter().map(|score| score.points.n as u64).sum::<u64>();
        standings.opponent_faults.merge(&tally.opponent_faults);
        Ok(tally.scores)
    }

    /// A candidate's points a game less the leader's, and whether it is hopeless: even a generous bound leaves it no
    /// more than the margin above the leader.
    fn gap(&self, score: &CandidateTally, leader: &CandidateTally) -> (Estimate, bool) {
        let deals = score.points.deals;
        let scale = self.setup.differences();
        let unit = scale.unit * self.setup.games_each() as f64;
        let mean = (score.points.x - leader.points.x) as f64 / unit / deals as f64;
        let line_ups = self.setup.schedule(Key::default(), &[0]).line_ups.len();
        let mut sizes = [deals / BLOCKS; BLOCKS as usize];
        (deals - deals % BLOCKS..deals).for_each(|deal| sizes[block_of(deal, line_ups)] += 1);
        let residual = |(size, (&ours, &theirs)): (u64, (&u64, &u64))| {
            let residual = (i128::from(ours) - i128::from(theirs)) as f64 / unit - mean * size as f64;
            residual * residual
        };
        let squares: f64 = sizes.into_iter().zip(score.blocks.iter().zip(&leader.blocks)).map(residual).sum();
        let blocks = deals.clamp(2, BLOCKS) as f64;
        // The prior is one deal at the end of the scale, since two candidates that have not differed yet still may.
        let variance = squares * blocks / (blocks - 1.0) + scale.most * scale.most;
        let standard_error = variance.sqrt() / deals as f64;
        let Estimate { low, high, .. } = Estimate::around(mean, STUDENT_975_OF_64 * standard_error);
        // Any of the others may lead by luck, so the error rate is shared among them.
        let critical = (2.0 * libm::log(self.settings.len() as f64 / self.stopping_rule.alpha)).sqrt();
        let is_hopeless = mean + critical * standard_error <= self.stopping_rule.margin;
        (Estimate { mean, low: low.max(-scale.most), high: high.min(scale.most) }, is_hopeless)
    }

    /// `fresh` holds the scores on fresh deals of the first two in `ranking`.
    fn results(&self, standings: &TuningState, ranking: &[usize], fresh: Option<&[CandidateTally]>) -> Tuning {
        let setup = &self.setup;
        let candidate = |(place, &candidate): (usize, &usize)| {
            let progress = &standings.candidates[candidate];
            let in_final = fresh.and_then(|scores| scores.get(place));
            CandidateResult {
                identity: setup.identity(candidate),
                set: self.settings[candidate].clone(),
                fate: match progress.dropped {
                    Some(_) => CandidateStatus::Dropped,
                    None if place == 0 && fresh.is_some() => CandidateStatus::Winner,
                    None => CandidateStatus::Open,
                },
                rounds: progress.dropped.unwrap_or(standings.rounds),
                games: progress.score.points.n as u64,
                points: progress.score.points.estimate(setup.points()),
                gap_to_leader: progress.gap,
                faults: progress.score.faults + in_final.map_or(0, |score| score.faults),
            }
        };
        let confirmation = |scores: &[CandidateTally]| {
            let lag = scores[1].lead.estimate(setup.differences());
            FinalScore {
                identity: setup.identity(ranking[0]),
                set: self.settings[ranking[0]].clone(),
                games: scores[0].points.n as u64,
                points: scores[0].points.estimate(setup.points()),
                win_rate: scores[0].wins.estimate(Scale::share(setup.players())),
                runner_up: setup.identity(ranking[1]).name,
                lead_over_runner_up: -lag,
            }
        };
        let games_in_full = self.most_deals() * setup.games_each() * ranking.len() as u64;
        Tuning {
            conditions: setup.conditions(&standings.opponent_faults),
            winner: fresh.map(confirmation),
            games: standings.games,
            games_asked: self.games_each,
            games_in_full,
            games_saved: if fresh.is_some() { games_in_full.saturating_sub(standings.games) } else { 0 },
            rounds: standings.rounds,
            stopping_rule: self.stopping_rule,
            candidates: ranking.iter().enumerate().map(candidate).collect(),
        }
    }
}

/// Candidates by their numbers from 1, such as `1-4,7`.
fn numbers(candidates: &[usize]) -> String {
    let runs = candidates.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}
