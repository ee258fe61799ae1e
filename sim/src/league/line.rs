//! The lines of a league's ledger, as they are stored. An entrant is named by its place among the `entrant` lines.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use shell_sprint_bots::exec::MoveTimes;
use shell_sprint_bots::{Answers, Identity};

use super::limits::BotLimits;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum LedgerLine {
    Entrant(Identity),
    /// How an entrant answers the made-up turns of a probe.
    Answers(usize, Answers),
    /// This entrant was ejected though it answers a probe without a fault, so doing that again shows nothing new.
    PassesProbe(usize),
    /// An update is about to play, under these limits.
    #[serde(rename = "call")]
    Update(BotLimits),
    Sitting(SittingLine),
    /// How long each entrant's moves have taken since the last such line.
    Times(Vec<(usize, MoveTimes)>),
    /// The seed of the latest update. It is kept back until that update's games are over.
    Seed(u64),
    /// These entrants have had their share of a league with this many games for each.
    Settled {
        games: u64,
        entrants: Vec<usize>,
    },
    /// These entrants have not met the others, and are owed their share again.
    Unsettled(Vec<usize>),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct SittingLine {
    /// The entrant in each chair. Chair `n` begins game `n`, or series `n`.
    pub table: Vec<usize>,
    /// For each game, the index of each chair's standing.
    pub standings: Vec<Vec<u8>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<StoredFault>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub losses: Vec<StoredLoss>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredFault {
    pub game: usize,
    pub chair: usize,
    pub cause: String,
    /// The evidence is kept only for the faults that a report may quote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
}

/// A game in which an entrant finished lower than in any before.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredLoss {
    pub game: usize,
    pub chair: usize,
    /// The game's line of the log.
    pub line: Box<RawValue>,
}
