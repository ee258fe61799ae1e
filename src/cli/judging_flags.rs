//! The flags that `review` and `export` share.

use std::path::PathBuf;

use super::caller::Caller;
use super::command_line;
use super::outside_flags::OutsideArgs;
use super::run_flags::SpeedArgs;
use super::showing::Showing;
use super::values::{self, OutputFormat};
use crate::jobs::RunOptions;

#[derive(clap::Args)]
pub struct JudgingArgs {
    /// A log from this program or any other. `-` is standard input
    #[arg(value_name = "LOG")]
    pub log: PathBuf,
    /// Only this bot's moves, by its name in the log. The default is every bot's
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// Stop after this many games. The default is the whole log
    #[arg(long, value_name = "N", value_parser = values::games)]
    pub games: Option<u64>,
    /// The form of standard output
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: OutputFormat,
    /// Replace outputs that exist already
    #[arg(long, help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    outside: OutsideArgs,
    #[command(flatten)]
    speed: SpeedArgs,
}

impl JudgingArgs {
    pub fn options(&self, caller: &Caller) -> RunOptions {
        let command_line = command_line::repeating(&caller.words);
        self.speed.apply(RunOptions {
            registry: caller.registry.clone(),
            force: self.force,
            command_line,
            ..self.outside.options()
        })
    }

    pub fn showing<'a>(&self, caller: &'a Caller) -> Showing<'a> {
        Showing { caller, format: self.format, dry_run: false, way_on: None, tells_seed: false }
    }
}
