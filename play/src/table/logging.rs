//! Adding each of a table's games to the log exactly once.

use std::io;

use serde_json::Value;
use shell_sprint_sim::Error;

use super::game::LogState;
use super::open::{LoggedDeal, OpenTable};
use crate::{GameLog, ServerOptions};

impl OpenTable {
    /// Adds the game that has just ended to the log, if there is such a game. Returns whether anything changed.
    pub fn log_finished_game(&mut self, options: &ServerOptions) -> bool {
        if self.current().log_state != LogState::Pending {
            return false;
        }
        let Some(log) = &options.log else {
            self.set_log_state(LogState::Unrecorded);
            return true;
        };
        match log.append(&options.rules, |number| self.log_line(log, number)) {
            Ok(number) => self.note_logged(log, number),
            // The next server adds it.
            Err(Error::Interrupted) => return false,
            Err(error) => {
                (options.notify)(&format!("warning: {error}"));
                self.set_log_state(LogState::Unrecorded);
            }
        }
        true
    }

    /// Keeps a game from being logged twice, where a server was killed after logging it and before saving that fact.
    pub fn note_if_logged(&mut self, options: &ServerOptions) {
        if let (LogState::Pending, Some(log)) = (self.current().log_state, &options.log)
            && let Some(number) = log.find_recent(|number| self.log_line(log, number))
        {
            self.note_logged(log, number);
        }
    }

    fn log_line(&self, log: &GameLog, number: u64) -> io::Result<Value> {
        self.current().log_line(number, self.deal_in(log).unwrap_or(number), self.seed)
    }

    fn deal_in(&self, log: &GameLog) -> Option<u64> {
        self.logged_deal.as_ref().filter(|deal| deal.log == log.full_path()).map(|deal| deal.number)
    }

    fn note_logged(&mut self, log: &GameLog, number: u64) {
        self.logged_deal = Some(LoggedDeal { log: log.full_path(), number: self.deal_in(log).unwrap_or(number) });
        self.set_log_state(LogState::Recorded);
    }

    fn set_log_state(&mut self, state: LogState) {
        let number = self.turn_id().game;
        self.games[number].log_state = state;
    }
}
