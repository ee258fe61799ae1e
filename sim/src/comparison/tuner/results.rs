//! What `tune` found.

use serde::Serialize;
use serde_json::{Map, Value};
use shell_sprint_bots::Identity;

use crate::Estimate;
use crate::comparison::{Conditions, StoppingRule};

/// What `tune` found.
#[derive(Clone, Debug, Serialize)]
pub struct Tuning {
    /// What was played.
    #[serde(flatten)]
    pub conditions: Conditions,
    /// The best candidate, measured again on fresh deals. An interrupted tuning has none.
    pub winner: Option<FinalScore>,
    /// The games of the rounds and of the final.
    pub games: u64,
    /// The most games for one candidate, before rounding up to whole deals.
    pub games_asked: u64,
    /// The games that it would take for every candidate to play that many.
    pub games_in_full: u64,
    /// Those games less the ones that were played.
    pub games_saved: u64,
    /// The rounds that were played to their end.
    pub rounds: usize,
    /// How much evidence is enough.
    #[serde(flatten)]
    pub stopping_rule: StoppingRule,
    /// Every candidate, the best first.
    pub candidates: Vec<CandidateResult>,
}

/// The best two, on deals that had no part in choosing them.
#[derive(Clone, Debug, Serialize)]
pub struct FinalScore {
    /// Which bot it is.
    #[serde(flatten)]
    pub identity: Identity,
    /// The value of each key that was varied.
    pub set: Map<String, Value>,
    /// The winner's games in the final. The runner-up played as many.
    pub games: u64,
    /// Points a game.
    pub points: Estimate,
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Estimate,
    /// The name of the second best.
    pub runner_up: String,
    /// Its lead in points a game.
    pub lead_over_runner_up: Estimate,
}

/// How a candidate did in the rounds. Being picked for its luck flatters the best, so quote the [`FinalScore`].
#[derive(Clone, Debug, Serialize)]
pub struct CandidateResult {
    /// Which bot it is.
    #[serde(flatten)]
    pub identity: Identity,
    /// The value of each key that was varied.
    pub set: Map<String, Value>,
    /// How far it came.
    pub fate: CandidateStatus,
    /// The rounds that it played.
    pub rounds: usize,
    /// The games that it played in the rounds.
    pub games: u64,
    /// Points a game.
    pub points: Estimate,
    /// Its points a game less those of the leader of its last round, on the same deals.
    pub gap_to_leader: Option<Estimate>,
    /// The games that it forfeited, in the rounds and in the final.
    pub faults: u64,
}

/// How far a candidate came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CandidateStatus {
    /// It was the best.
    Winner,
    /// It had not been dropped when the rounds ended.
    Open,
    /// It could not catch the leader.
    Dropped,
}
