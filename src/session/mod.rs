//! What every command that plays games has in common: the seed, the threads, progress, interrupts, checkpoints, shards
//! and outputs.

mod args;
mod checkpoint;
pub mod command_line;
mod conduct;
mod folder;
mod outputs;
mod plan;
mod progress;
mod resume;
mod saver;
mod shards;
mod signals;
mod transcripts;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use shell_sprint_bots::{Recipe, Registry, Setting};
use shell_sprint_engine::Rules;
use shell_sprint_reports::Report;
use shell_sprint_sim::{Cast, Error, OnFault, Runner, Shard};

pub use self::args::{SessionArgs, TranscriptArgs};
pub use self::conduct::{conduct, conduct_merge, draw_seed};
pub use self::folder::Folder;
pub use self::resume::saved_seed;
pub use self::shards::Shards;
pub use self::signals::{INTERRUPTED, watch as watch_signals};
use crate::console;

/// A command's work. With the seed, its fields decide every digit of the results, and it holds nothing else.
///
/// A field named `games` is the budget, which a resumed run may raise. So what a stage's deal means must not depend on it.
pub trait Job: Serialize + DeserializeOwned {
    /// The command's name.
    const COMMAND: &str;
    /// Whether `--shard` applies.
    const SHARDS: bool;

    /// The rules that it is about.
    fn rules(&self) -> &Rules;

    /// Finds any bad input, before a file is made or a game is played. Returns the bots that may play.
    fn check(&self, registry: &Registry) -> Result<Vec<Recipe>, Error>;

    /// Plays the job's stages on `context.runner`, and works out the results.
    fn perform(&self, context: &mut Context) -> Result<Product, Error>;
}

/// What a job works with.
pub struct Context<'a> {
    pub registry: &'a Registry,
    pub seed: u64,
    pub runner: Runner,
    args: &'a SessionArgs,
}

impl Context<'_> {
    /// What bots need to know, with the user's choices for this run.
    pub fn setting(&self, rules: &Rules, players: usize) -> Setting {
        Setting::new(rules, players)
            .with_simd(self.args.simd)
            .with_move_time(Some(self.args.move_time))
            .with_notices(console::say)
    }

    pub fn on_fault(&self) -> OnFault {
        self.args.on_fault
    }

    /// Whether this process plays only its part of each stage. A stage that is chosen by the results of earlier ones
    /// must then be left out: `merge` plays it.
    pub fn is_shard(&self) -> bool {
        self.runner.shard() != Shard::WHOLE
    }

    /// Builds bots for these rules and this table size.
    pub fn cast(&self, rules: &Rules, players: usize, recipes: &[Recipe]) -> Result<Cast, Error> {
        Cast::new(&self.setting(rules, players), recipes, self.on_fault())
    }
}

/// What a job gives.
pub struct Product {
    /// `results.json` without `run`.
    pub results: Value,
    pub report: Report,
    /// More files for `--out`: each one's name and text.
    pub files: Vec<(String, String)>,
}

impl Product {
    pub fn new(results: &impl Serialize, report: Report) -> Self {
        Self { results: json!(results), report, files: Vec::new() }
    }
}
