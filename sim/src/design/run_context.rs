//! What a study needs of the run that it is part of.

use shell_sprint_bots::BotContext;
use shell_sprint_engine::Rules;

use crate::{OnFault, Runner};

/// Where a command's studies are played.
pub trait RunContext {
    /// The seed of every deal.
    fn seed(&self) -> u64;

    /// What bots are prepared with, for these rules and this table size.
    fn setting(&self, rules: &Rules, players: usize) -> BotContext;

    /// What a bot's fault does.
    fn on_fault(&self) -> OnFault;

    /// What plays each stage.
    fn runner(&mut self) -> &mut Runner;

    /// Whether only a part of each stage is played, so that no stage may be chosen by the results of another.
    fn is_shard(&self) -> bool;
}
