//! `shell-sprint export`

use std::path::PathBuf;

use shell_sprint_sim::Error;

use crate::cli::caller::Caller;
use crate::cli::judging_flags::JudgingArgs;
use crate::jobs::Export;
use crate::store::is_standard_output;

/// Write a log's decisions as training data: view, legal moves, the move made, the outcome and a judge's values
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// The file to write, as JSON Lines. With `-`, it has standard output to itself
    #[arg(long, value_name = "FILE")]
    decisions: PathBuf,
    /// Add this bot's value of each legal move: neural, mc, or an outside bot that answers with `values`
    #[arg(long, value_name = "BOT")]
    judge: Option<String>,
    #[command(flatten)]
    judging: JudgingArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint export games.jsonl --decisions decisions.jsonl --judge neural
  shell-sprint export games.jsonl --bot mc --decisions - | gzip > mc.jsonl.gz";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let options = self.judging.options(caller);
        let showing = self.judging.showing(caller);
        let JudgingArgs { log, bot, games, .. } = self.judging;
        let job = Export { log, decisions: self.decisions, bot, judge: self.judge, games };
        showing.carry_out_beside(&job, &options, is_standard_output(&job.decisions))
    }
}
