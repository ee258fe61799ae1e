//! `shell-sprint review`

use std::path::PathBuf;

use shell_sprint_sim::Error;

use crate::cli::caller::Caller;
use crate::cli::judging_flags::JudgingArgs;
use crate::jobs::{Review, RunOptions};

/// Have a strong bot judge the moves in a log: the points lost, where they go, and the worst decisions
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Who judges: neural, mc (some hundred times slower), or an outside bot that answers with `values`
    #[arg(long, value_name = "BOT", default_value = "neural")]
    judge: String,
    /// Write results.json, a CSV for each table and report.html to this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    judging: JudgingArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint run dir:mine greedy greedy greedy --games 1000 --log games.jsonl
  shell-sprint review games.jsonl --bot mine
  shell-sprint review games.jsonl --bot mine --judge mc --games 200 --out review";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let options = RunOptions { out: self.out, ..self.judging.options(caller) };
        let showing = self.judging.showing(caller);
        let JudgingArgs { log, bot, games, .. } = self.judging;
        showing.carry_out(&Review { log, bot, judge: self.judge, games }, &options)
    }
}
