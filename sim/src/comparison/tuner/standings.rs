//! How far each candidate has come.

use super::round::CandidateTally;

/// How far one candidate got.
#[derive(Clone, Default)]
pub(super) struct CandidateProgress {
    pub score: CandidateTally,
    /// The round after which it was dropped.
    pub dropped: Option<usize>,
    /// Its gap to the leader after its last round. The leader has none.
    pub gap: Option<Gap>,
}

/// A candidate's points a game less the leader's, on the same deals.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub mean: f64,
    pub standard_error: f64,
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
