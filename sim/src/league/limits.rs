//! What outside bots are allowed in an update. A table rests only on games that the present limits allow.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotContext, Identity};

/// The limits of time, in milliseconds, and those of the sandbox.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct BotLimits {
    move_time: Option<u64>,
    start_time: Option<u64>,
    game_time: Option<u64>,
    /// The bytes that a bot may use. Only a sandbox has such a limit.
    memory: Option<u64>,
    /// The folders of `--sandbox-path`. A ledger of format 1 does not say.
    #[serde(default)]
    shared: Option<Vec<String>>,
}

impl BotLimits {
    pub fn of(context: &BotContext) -> Self {
        let times = [context.move_time, context.time_to_start(), context.game_time];
        let [move_time, start_time, game_time] = times.map(|time| time.map(|time| time.as_millis() as u64));
        let folders = context.sandbox.iter().flat_map(|sandbox| &sandbox.shared).flat_map(|it| it.canonicalize());
        let shared = Some(folders.map(|folder| folder.to_string_lossy().into_owned()).collect());
        let memory = context.sandbox.as_ref().map(|sandbox| sandbox.memory);
        Self { move_time, start_time, game_time, memory, shared }
    }

    pub fn has_sandbox(&self) -> bool {
        self.memory.is_some()
    }

    /// The part of them that applies to this bot.
    pub fn for_bot(&self, bot: &Identity) -> Self {
        match bot.kind() {
            "dir" => self.clone(),
            _ if bot.is_outside() => Self { memory: None, shared: None, ..self.clone() },
            _ => Self::default(),
        }
    }

    /// Whether a fault under these limits would be one under the present limits too.
    pub fn are_same_as(&self, present: &Self) -> bool {
        Self { shared: self.shared.clone().or(present.shared.clone()), ..self.clone() } == *present
    }

    /// Whether a game under these limits kept to the present ones, given the bot's longest move if that is known.
    ///
    /// The time to start is left out, since each update starts the bot anew. A bot is told its time for a game, and may
    /// play to suit it, so that must be the same.
    pub fn are_within(&self, present: &Self, longest_move: Option<u64>) -> bool {
        let fits = |used: Option<u64>, limit: Option<u64>| limit.is_none_or(|limit| used.is_some_and(|it| it <= limit));
        let is_still_shared = |folder: &String| present.shared.iter().flatten().any(|other| other == folder);
        (fits(self.move_time, present.move_time) || fits(longest_move, present.move_time))
            && self.game_time == present.game_time
            && fits(self.memory, present.memory)
            && (!present.has_sandbox() || self.shared.iter().flatten().all(is_still_shared))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_count_under_a_shorter_move_time_only_if_no_move_took_longer() {
        let [long, short] = [5000, 100].map(|time| BotLimits { move_time: Some(time), ..BotLimits::default() });
        assert!(short.are_within(&long, None) && long.are_within(&short, Some(100)));
        assert!(!long.are_within(&short, Some(101)) && !long.are_within(&short, None));
    }
}
