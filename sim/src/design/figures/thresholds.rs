//! What it takes to be a finding.

use serde::Serialize;

use crate::design::Analysis;
use crate::design::figures::verdict::ERROR_RATE;

/// How far from chance a rate of the ending must be.
const ENDING: f64 = 0.05;

/// What it takes to be a finding. Rates are fractions.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Thresholds {
    /// The chance that a report holds any false finding.
    pub error_rate: f64,
    /// The number of figures that share the error rate.
    pub tests: usize,
    /// The least distance of a seat's or colour's win rate from par, and the least change in one.
    pub edge: f64,
    /// The least value of a card, either way, in points.
    pub card_value: f64,
    /// The limit that the share of stalled games must be shown to exceed.
    pub stall_rate: f64,
    /// The limit for the share of turns that are passes.
    pub pass_rate: f64,
    /// The limit for how often a card in hand has no legal move, of one kind or of any.
    pub unplayable: f64,
    /// The limit for how often the leader at half time wins.
    pub half_time_leader_wins: f64,
    /// The limit for the share of the result that the deal decides.
    pub deal_decides: f64,
    /// The limit for the share of games that drag, and for that of those that are over too soon.
    pub extreme_games: f64,
    /// The least distance from chance of the rates in `ended_by_loser` and `first_arrival_wins`.
    pub ending: f64,
    /// The limit for the share of games that a loser ends.
    pub ended_by_loser: f64,
    /// The limit that the win rate of the first turtle onto the cabbage must be shown to fall below.
    pub first_arrival_wins: f64,
    /// The limit for the share of games in which a loser chooses the winner.
    pub kingmaker: f64,
    /// The least change in turns between two sets of rules.
    pub turns_change: f64,
    /// The least change in any other count.
    pub count_change: f64,
    /// The least change in a rate that has no threshold of its own.
    pub rate_change: f64,
    /// The least change in points.
    pub points_change: f64,
}

impl Thresholds {
    pub(crate) fn new(analysis: &Analysis, edge: f64) -> Self {
        Self {
            error_rate: ERROR_RATE,
            tests: 1,
            edge,
            card_value: analysis.stakes() / 20.0,
            stall_rate: 0.01,
            pass_rate: 0.05,
            unplayable: 0.4,
            half_time_leader_wins: (1.0 + analysis.par.win_rate) / 2.0,
            deal_decides: 0.25,
            extreme_games: 0.1,
            ending: ENDING,
            ended_by_loser: 1.0 - analysis.par.win_rate + ENDING,
            first_arrival_wins: analysis.par.win_rate - ENDING,
            kingmaker: 0.1,
            turns_change: 1.0,
            count_change: 0.25,
            rate_change: 0.02,
            points_change: analysis.stakes() / 100.0,
        }
    }

    /// Each test's share of the error rate, by Bonferroni's correction.
    pub(crate) fn error_rate_of_a_test(&self) -> f64 {
        self.error_rate / self.tests as f64
    }
}
