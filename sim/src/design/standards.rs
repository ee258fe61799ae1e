//! What it takes to be a finding.

use serde::Serialize;

use super::{Analysis, Measured};

/// The chance that a report holds any finding of something that is not there.
const ERROR_RATE: f64 = 0.05;

/// What it takes to be a finding. Rates are fractions.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Standards {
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

impl Standards {
    pub(super) fn new(analysis: &Analysis, edge: f64) -> Self {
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
            ended_by_loser: 1.0 / 3.0,
            first_arrival_wins: 0.5,
            kingmaker: 0.1,
            turns_change: 1.0,
            count_change: 0.25,
            rate_change: 0.02,
            points_change: analysis.stakes() / 100.0,
        }
    }
}

/// What a figure must clear.
#[derive(Clone, Copy, Debug)]
pub(super) enum Bar {
    /// It is surely not `from`, and its estimate is at least `by` away.
    Away { from: f64, by: f64 },
    /// As `Away`, but only downwards.
    Under { from: f64, by: f64 },
    /// It is surely above this.
    Above(f64),
}

impl Bar {
    /// What sizes are counted from, and the size that matters.
    pub fn origin_and_threshold(self) -> (f64, f64) {
        match self {
            Self::Away { from, by } | Self::Under { from, by } => (from, by),
            Self::Above(limit) => (0.0, limit),
        }
    }

    pub fn is_cleared(self, figure: &Measured, chance: f64) -> bool {
        match self {
            Self::Away { from, by } => (figure.mean() - from).abs() >= by && figure.differs_from(from, chance),
            Self::Under { from, by } => figure.mean() <= from - by && figure.differs_from(from, chance),
            Self::Above(limit) => figure.mean() > limit && figure.differs_from(limit, chance),
        }
    }
}
