//! The lines of a league's ledger, as they are stored. An entrant is named by its place among the `entrant` lines.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use shell_sprint_bots::exec::MoveTimes;
use shell_sprint_bots::{BotContext, Identity};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry {
    Entrant(Identity),
    /// A call is about to play.
    Call(Limits),
    Sitting(SittingEntry),
    Times(Vec<(usize, MoveTimes)>),
    /// The latest call's. It is kept back until that call's games are over.
    Seed(u64),
    /// These entrants have had their share of a league with this many games for each.
    Settled {
        games: u64,
        entrants: Vec<usize>,
    },
}

/// What outside bots were allowed, in milliseconds and bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Limits {
    move_time: Option<u64>,
    start_time: Option<u64>,
    game_time: Option<u64>,
    /// Only a sandbox has one.
    pub memory: Option<u64>,
}

impl Limits {
    pub fn of(context: &BotContext) -> Self {
        let times = [context.move_time(), context.start_time(), context.game_time()];
        let [move_time, start_time, game_time] = times.map(|time| time.map(|time| time.as_millis() as u64));
        Self { move_time, start_time, game_time, memory: context.sandbox().map(|sandbox| sandbox.memory) }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SittingEntry {
    /// By chair. Chair `n` moves first in game `n`.
    pub table: Vec<usize>,
    /// By game and then by chair: the index of its standing.
    pub standings: Vec<Vec<u8>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<FaultEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub losses: Vec<LossEntry>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct FaultEntry {
    pub game: usize,
    pub chair: usize,
    pub cause: String,
    /// Kept only for the faults that a report may quote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
}

/// A game in which an entrant finished lower than in any before.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct LossEntry {
    pub game: usize,
    pub chair: usize,
    /// As a log has it.
    pub line: Box<RawValue>,
}
