//! A game as it was read from a log.

use shell_sprint_bots::GameFault;
use shell_sprint_engine::{Key, Outcome, Record};

/// A game that keeps the rules.
#[derive(Clone, Debug)]
pub struct LoggedGame {
    /// Its number as the log gives it, or else its place in the log.
    pub number: u64,
    /// The name of the bot in each seat. It is empty if the log does not say.
    pub bots: Vec<String>,
    /// Its deal and every turn.
    pub record: Record,
    /// Each seat's standing, forfeits included.
    pub outcome: Outcome,
    /// The key of the dice that its bots had, if the log says.
    pub luck: Option<Key>,
    /// Why seats forfeited, as far as the log says.
    pub faults: Vec<GameFault>,
    /// The version of each seat's bot. It is empty if the log does not say.
    pub versions: Vec<String>,
    /// The seats that people had.
    pub people: Vec<usize>,
    /// For each turn, the milliseconds that a person took over it. It is empty if the log does not say.
    pub move_ms: Vec<Option<u64>>,
    /// The turns in which a person had a hint, counted from 0.
    pub hinted: Vec<usize>,
}

impl LoggedGame {
    /// Whether the move of this turn, counted from 1, is known to have been made at random for a seat that had
    /// forfeited.
    pub fn is_stand_ins(&self, turn: usize) -> bool {
        self.fault_of(self.record.history()[turn - 1].seat.into()).is_some_and(|fault| fault.turn <= turn)
    }

    /// The fault by which this seat forfeited, if it did and the log says why.
    pub fn fault_of(&self, seat: usize) -> Option<&GameFault> {
        self.faults.iter().find(|fault| fault.seat == seat)
    }
}
