//! What a job that plays numbered deals has to provide. It then gets its seed, checkpoints, shards and outputs.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use shell_sprint_bots::{BotSpec, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_sim::{Error, RunContext};

use super::memory;
use crate::{Job, Output};

/// A job with every default filled in, as checkpoints store it. It holds nothing that does not decide a digit.
///
/// A field named `games` is the budget, which a resumed run may raise. So what a stage's deal means must not depend on
/// it.
pub trait Task: Job + Serialize + DeserializeOwned + Sync {
    /// The command's name.
    const COMMAND: &str;
    /// Whether `--shard` applies.
    const SHARDS: bool = true;
    /// The stems of the CSV files that it writes.
    const TABLES: &[&str];
    /// Whether it is `balance`, `sweep` or `search`.
    const IS_STUDY: bool = false;

    /// The rules that it is about, and its first table size.
    fn game(&self) -> (&Rules, usize);

    /// Checks its bots, before a file is made or a game is played. Returns those that may play.
    fn bots(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error>;

    /// The most memory that its bots' tables take at once, in bytes.
    fn table_memory(&self, bots: &[BotSpec]) -> u64 {
        memory::of_a_roster(self.game().0, bots)
    }

    /// Whether the user has promised that the bots remember no game, which the results must say.
    fn is_vouched_for(&self) -> bool {
        false
    }

    /// Plays its stages, and works out the results.
    fn perform(&self, registry: &Registry, run: &mut RunContext) -> Result<Output<Self::Results>, Error>;
}

/// The JSON of a result for each table size. That of a job which was asked for just one is not put in a list.
pub fn json_by_size(tables: &[impl Serialize], is_one: bool, seed: u64) -> Value {
    if is_one { json!(tables[0]) } else { json!({ "format": 1, "seed": seed, "tables": tables }) }
}
