//! `shell-sprint merge`

use shell_sprint_sim::Error;
use std::path::PathBuf;

use crate::cli::caller::Caller;
use crate::cli::run_flags::{RunArgs, TranscriptArgs};
use crate::jobs::Merge;

/// Join the shards of a run into the results of the whole
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("seed", |arg| arg.hide(true)),
    mut_arg("shard", |arg| arg.hide(true)),
    mut_arg("log", |arg| arg.help("Join the shards' logs into this file")),
    mut_arg("records", |arg| arg.help("Join the shards' records into this file")),
    mut_arg("resume", |arg| arg.help("Go on with the merge in --out, or bring it up to date with extended shards")),
)]
pub struct Args {
    /// The folders that the shards had as --out, in any order
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,

    #[command(flatten)]
    transcripts: TranscriptArgs,

    #[command(flatten)]
    run: RunArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint run mc greedy --games 1M --seed 1 --shard 0/2 --out shard-0
  shell-sprint run mc greedy --games 1M --seed 1 --shard 1/2 --out shard-1
  shell-sprint merge shard-0 shard-1 --out whole";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        self.run.execute(&Merge::new(self.shards), caller, Vec::new(), self.transcripts)
    }
}
