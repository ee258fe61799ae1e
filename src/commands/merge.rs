//! `shell-sprint merge`

use std::path::PathBuf;

use shell_sprint_bots::Registry;
use shell_sprint_sim::Error;

use super::balance::BalanceJob;
use super::run::RunJob;
use super::sweep::SweepJob;
use crate::session::{self, Job, SessionArgs, Shards, TranscriptArgs};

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
    session: SessionArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint run mc greedy --games 1M --seed 1 --shard 0/2 --out shard-0
  shell-sprint run mc greedy --games 1M --seed 1 --shard 1/2 --out shard-1
  shell-sprint merge shard-0 shard-1 --out whole";

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        if self.session.seed.is_some() || self.session.shard.is_some() {
            return Err(Error::BadInput("`merge` reads --seed and --shard from the shards. Leave them out.".into()));
        }
        let shards = Shards::read(&self.shards)?;
        let merge = match shards.command() {
            RunJob::COMMAND => session::conduct_merge::<RunJob>,
            BalanceJob::COMMAND => session::conduct_merge::<BalanceJob>,
            SweepJob::COMMAND => session::conduct_merge::<SweepJob>,
            other => {
                return Err(Error::BadInput(format!(
                    "`{other}` has no shards to merge. To see its results again, repeat it with --resume."
                )));
            }
        };
        merge(shards, registry, &self.session, &self.transcripts)
    }
}
