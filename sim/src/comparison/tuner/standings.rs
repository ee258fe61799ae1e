//! How far each candidate has come.

use super::round::CandidateTally;
use crate::Estimate;

/// How far one candidate got.
#[derive(Clone, Default)]
pub(super) struct CandidateProgress {
    pub score: CandidateTally,
    /// The round after which it was dropped.
    pub dropped: Option<usize>,
    /// Its points a game less the leader's after its last round, on the same deals. The leader has none.
    pub gap: Option<Estimate>,
}

/// The state of a tuning between two rounds.
#[derive(Default)]
pub(super) struct TuningState {
    pub candidates: Vec<CandidateProgress>,
    /// The candidates that have not been dropped, the best first.
    pub running: Vec<usize>,
    pub rounds: usize,
    pub deals: u64,
    pub games: u64,
    pub opponent_faults: Vec<u64>,
}

impl TuningState {
    /// Those that lasted longer come first, and among them those that scored more.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<usize> = (0..self.candidates.len()).collect();
        ranking.sort_by_key(|&candidate| {
            let CandidateProgress { score, dropped, .. } = &self.candidates[candidate];
            std::cmp::Reverse((dropped.unwrap_or(usize::MAX), score.points.x))
        });
        ranking
    }
}
