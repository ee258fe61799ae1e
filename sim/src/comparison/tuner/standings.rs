//! How far each candidate has come.

use super::round::Score;

/// How far one candidate got.
#[derive(Clone, Default)]
pub(super) struct Entry {
    pub score: Score,
    /// The round after which it was dropped.
    pub dropped: Option<usize>,
    /// After its last round. The leader has none.
    pub gap: Option<Gap>,
}

/// A candidate's points a game less the leader's, on the same deals.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub mean: f64,
    pub standard_error: f64,
}

/// A race so far.
pub(super) struct Standings {
    pub entries: Vec<Entry>,
    /// Those not dropped, the best first.
    pub running: Vec<usize>,
    pub rounds: usize,
    pub deals: u64,
    pub games: u64,
    pub field_faults: Vec<u64>,
}

impl Standings {
    /// Those that lasted longer come first, and among them those that scored more.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<usize> = (0..self.entries.len()).collect();
        ranking.sort_by_key(|&candidate| {
            let Entry { score, dropped, .. } = &self.entries[candidate];
            std::cmp::Reverse((dropped.unwrap_or(usize::MAX), score.points.x))
        });
        ranking
    }
}
