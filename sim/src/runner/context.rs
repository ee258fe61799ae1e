//! What an experiment needs of the run that it is part of.

use shell_sprint_bots::{BotContext, BotSpec};
use shell_sprint_engine::Rules;

use crate::{Error, OnFault, Roster, Runner, Shard};

/// One run of a command, as its stages see it.
pub struct RunContext<'a> {
    /// The seed of every deal.
    pub seed: u64,
    /// What bots are prepared with. Each stage puts in its own rules and table size.
    pub bots: BotContext,
    /// What a bot's fault does.
    pub on_fault: OnFault,
    /// The runner that plays each stage.
    pub runner: &'a mut Runner,
}

impl RunContext<'_> {
    /// Prepares bots for these rules and this table size. `vouch` is the promise that none of them remembers a game.
    pub fn roster(&self, rules: &Rules, players: usize, specs: &[BotSpec], vouch: bool) -> Result<Roster, Error> {
        let roster = Roster::new(&self.bots.for_game(rules, players), specs, self.on_fault)?;
        Ok(if vouch { roster.vouched_for() } else { roster })
    }

    /// The results for each item in turn, as far as the run gets before it is cancelled.
    pub fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut play: impl FnMut(&mut Self, I) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut results = Vec::new();
        for item in items {
            results.push(play(self, item)?);
            if self.runner.is_partial() {
                break;
            }
        }
        Ok(results)
    }

    /// Whether a stage may be chosen by the results so far. Those of a shard or of an interrupted run are not whole.
    pub(crate) fn has_whole_results(&self) -> bool {
        self.runner.shard == Shard::WHOLE && !self.runner.is_partial()
    }
}
