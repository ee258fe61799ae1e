//! From a race's standings to what it found.

use serde::Serialize;
use serde_json::{Map, Value};
use shell_sprint_bots::Identity;

use super::heat::Score;
use super::{Gap, Race, Standings};
use crate::comparison::{Conditions, Standard};
use crate::{Estimate, Scale};

/// Student's t for a 95% interval from the blocks of a race.
const REACH_95: f64 = 2.0;

/// What `tune` found.
#[derive(Clone, Debug, Serialize)]
pub struct Tuning {
    #[serde(flatten)]
    pub conditions: Conditions,
    /// Measured again on fresh deals. An interrupted race has none.
    pub winner: Option<Confirmation>,
    /// The race's and the final's.
    pub games: u64,
    /// The most for one candidate, before rounding up to whole deals.
    pub games_asked: u64,
    /// That many, in whole deals, for every candidate.
    pub games_in_full: u64,
    pub games_saved: u64,
    pub rounds: usize,
    #[serde(flatten)]
    pub standard: Standard,
    /// The best first.
    pub candidates: Vec<Candidate>,
}

/// The best two, on deals that had no part in choosing them.
#[derive(Clone, Debug, Serialize)]
pub struct Confirmation {
    #[serde(flatten)]
    pub identity: Identity,
    pub set: Map<String, Value>,
    /// Of the winner alone. The runner-up played as many.
    pub games: u64,
    pub points: Estimate,
    pub win_rate: Estimate,
    pub runner_up: String,
    /// In points a game.
    pub lead_over_runner_up: Estimate,
}

/// A candidate in the race. Being picked for its luck flatters the best, so quote the [`Confirmation`].
#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    #[serde(flatten)]
    pub identity: Identity,
    pub set: Map<String, Value>,
    pub fate: Fate,
    /// The rounds that it played.
    pub rounds: usize,
    pub games: u64,
    pub points: Estimate,
    /// Its points a game less those of the leader of its last round, on the same deals.
    pub gap_to_leader: Option<Estimate>,
    /// In the race and the final.
    pub faults: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Winner,
    /// Still in the race when that ended.
    Open,
    Dropped,
}

impl Race {
    /// `fresh` holds the final's scores, of the first two in `ranking`.
    pub(super) fn results(&self, standings: &Standings, ranking: &[usize], fresh: Option<&[Score]>) -> Tuning {
        let trial = &self.trial;
        let candidate = |(place, &candidate): (usize, &usize)| {
            let entry = &standings.entries[candidate];
            let in_final = fresh.and_then(|scores| scores.get(place));
            Candidate {
                identity: trial.identity(candidate),
                set: self.settings[candidate].clone(),
                fate: match entry.dropped {
                    Some(_) => Fate::Dropped,
                    None if place == 0 && fresh.is_some() => Fate::Winner,
                    None => Fate::Open,
                },
                rounds: entry.dropped.unwrap_or(standings.rounds),
                games: entry.score.points.n as u64,
                points: entry.score.points.estimate(trial.points()),
                gap_to_leader: entry.gap.map(|Gap { mean, standard_error }| {
                    let (margin, most) = (REACH_95 * standard_error, trial.differences().most);
                    Estimate { mean, low: (mean - margin).max(-most), high: (mean + margin).min(most) }
                }),
                faults: entry.score.faults + in_final.map_or(0, |score| score.faults),
            }
        };
        let confirmation = |scores: &[Score]| {
            let lag = scores[1].lead.estimate(trial.differences());
            Confirmation {
                identity: trial.identity(ranking[0]),
                set: self.settings[ranking[0]].clone(),
                games: scores[0].points.n as u64,
                points: scores[0].points.estimate(trial.points()),
                win_rate: scores[0].wins.estimate(Scale::share(trial.players())),
                runner_up: trial.identity(ranking[1]).name,
                lead_over_runner_up: Estimate { mean: 0.0 - lag.mean, low: -lag.high, high: -lag.low },
            }
        };
        let games_in_full = self.most_deals() * trial.games_each() * ranking.len() as u64;
        Tuning {
            conditions: trial.conditions(&standings.field_faults),
            winner: fresh.map(confirmation),
            games: standings.games,
            games_asked: self.games_each,
            games_in_full,
            games_saved: if fresh.is_some() { games_in_full.saturating_sub(standings.games) } else { 0 },
            rounds: standings.rounds,
            standard: self.standard,
            candidates: ranking.iter().enumerate().map(candidate).collect(),
        }
    }
}
