//! What a tournament counts, and where each figure stands in its tally.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::TURTLES;

use super::head_to_head::Meetings;
use super::inference::Readings;
use super::inference_by_opponent::OpponentReadings;
use super::scores::ScoreSums;
use crate::{Moments, Schedule, merge_fields};

/// With up to this many line-ups, a strategy's scores are kept apart for each.
pub(super) const MAX_STRATA: usize = 256;

/// Where things stand in a list of scores: seats first, then colours, then strategies.
pub(super) const COLOURS: usize = TURTLES;
pub(super) const STRATEGIES: usize = 2 * TURTLES;

/// Where the scores of `entrant`'s bot in a line-up stand. `entrant` must be the first with that bot.
#[inline]
pub(super) fn strategy_place(schedule: &Schedule, line_up: usize, entrant: usize) -> usize {
    let line_ups = &schedule.line_ups;
    STRATEGIES
        + if line_ups.len() <= MAX_STRATA { line_up * TURTLES + entrant } else { line_ups[line_up][entrant].into() }
}

/// All the places where a bot's scores stand.
pub(super) fn strategy_places(schedule: &Schedule, bot: usize) -> Vec<usize> {
    if schedule.line_ups.len() > MAX_STRATA {
        return vec![STRATEGIES + bot];
    }
    let entrant =
        |line_up: &[u8; TURTLES]| line_up[..schedule.players()].iter().position(|&other| usize::from(other) == bot);
    let line_ups = schedule.line_ups.iter().enumerate();
    line_ups.filter_map(|(place, line_up)| Some(strategy_place(schedule, place, entrant(line_up)?))).collect()
}

/// All that a tournament counts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TournamentTally {
    pub(super) games: Vec<ScoreSums<u128>>,
    pub(super) series: Vec<ScoreSums<u128>>,
    pub(super) turns: Moments,
    pub(super) stalled: u64,
    /// The number of games of each length.
    pub(super) lengths: Vec<u64>,
    /// How good each bot's beliefs were.
    pub(super) readings: Vec<Readings>,
    #[serde(default)]
    pub(super) opponent_readings: Vec<OpponentReadings>,
    /// The meetings of each pair of bots. The list is empty unless there are ratings.
    pub(super) meetings: Vec<Meetings>,
}

merge_fields!(TournamentTally { games, series, turns, stalled, lengths, readings, opponent_readings, meetings });
