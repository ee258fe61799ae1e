//! The lines of a league's ledger, as they are stored. An entrant is named by its place among the `entrant` lines.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use shell_sprint_bots::exec::MoveTimes;
use shell_sprint_bots::{Answers, Identity};

use super::terms::Terms;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry {
    Entrant(Identity),
    /// How an entrant answers the made-up turns of a probe.
    Answers(usize, Answers),
    /// This entrant was ejected though it answers a probe without a fault, so doing that again shows nothing new.
    PassesProbe(usize),
    /// A call is about to play.
    Call(Terms),
    Sitting(SittingEntry),
    Times(Vec<(usize, MoveTimes)>),
    /// The latest call's. It is kept back until that call's games are over.
    Seed(u64),
    /// These entrants have had their share of a league with this many games for each.
    Settled {
        games: u64,
        entrants: Vec<usize>,
    },
    /// These entrants have not met the others, and are owed their share again.
    Unsettled(Vec<usize>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SittingEntry {
    /// The entrant in each chair. Chair `n` begins game `n`, or series `n`.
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
