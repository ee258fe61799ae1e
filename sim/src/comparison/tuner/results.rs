//! What `tune` found.

use serde::Serialize;
use serde_json::{Map, Value};
use shell_sprint_bots::Identity;

use crate::Estimate;
use crate::comparison::{Conditions, Evidence};

/// What `tune` found.
#[derive(Clone, Debug, Serialize)]
pub struct Tuning {
    /// What was played.
    #[serde(flatten)]
    pub conditions: Conditions,
    /// Measured again on fresh deals. An interrupted race has none.
    pub winner: Option<FinalScore>,
    /// The race's and the final's.
    pub games: u64,
    /// The most for one candidate, before rounding up to whole deals.
    pub games_asked: u64,
    /// That many, in whole deals, for every candidate.
    pub games_in_full: u64,
    /// That less the games that were played.
    pub games_saved: u64,
    /// The rounds that were played to their end.
    pub rounds: usize,
    /// How much evidence is enough.
    #[serde(flatten)]
    pub standard: Evidence,
    /// The best first.
    pub candidates: Vec<Candidate>,
}

/// The best two, on deals that had no part in choosing them.
#[derive(Clone, Debug, Serialize)]
pub struct FinalScore {
    /// Which bot it is.
    #[serde(flatten)]
    pub identity: Identity,
    /// The value of each key that was varied.
    pub set: Map<String, Value>,
    /// Of the winner alone. The runner-up played as many.
    pub games: u64,
    /// Points a game.
    pub points: Estimate,
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Estimate,
    /// The name of the second best.
    pub runner_up: String,
    /// In points a game.
    pub lead_over_runner_up: Estimate,
}

/// A candidate in the race. Being picked for its luck flatters the best, so quote the [`FinalScore`].
#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    /// Which bot it is.
    #[serde(flatten)]
    pub identity: Identity,
    /// The value of each key that was varied.
    pub set: Map<String, Value>,
    /// How far it came.
    pub fate: Fate,
    /// The rounds that it played.
    pub rounds: usize,
    /// That it played in the rounds.
    pub games: u64,
    /// Points a game.
    pub points: Estimate,
    /// Its points a game less those of the leader of its last round, on the same deals.
    pub gap_to_leader: Option<Estimate>,
    /// In the race and the final.
    pub faults: u64,
}

/// How far a candidate came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// It was the best.
    Winner,
    /// Still in the race when that ended.
    Open,
    /// It could not catch the leader.
    Dropped,
}
