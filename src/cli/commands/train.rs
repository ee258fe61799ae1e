//! `shell-sprint train`

use std::path::PathBuf;

use shell_sprint_engine::Simd;
use shell_sprint_sim::{Error, OnFault};

use crate::cli::caller::Caller;
use crate::cli::outside_flags::OutsideArgs;
use crate::cli::rules_flags::RulesArgs;
use crate::cli::run_flags::{self, RunArgs, SpeedArgs, TranscriptArgs};
use crate::cli::values::{self, OutputFormat};
use crate::jobs::{Start, Train};

/// Teach `neural` for longer, or to beat one bot, and write its weights to a file
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES, next_help_heading = "Games")]
pub struct Args {
    /// Seats at the table: 2 to 5
    #[arg(long, value_name = "N", value_parser = values::players, default_value = "4")]
    players: usize,

    /// The games to learn from. The default is 1M, or 50k against a slow bot
    #[arg(long, value_name = "N", value_parser = values::games)]
    games: Option<u64>,

    /// Learn to beat this bot, which has every other seat. Without it, the network plays itself
    #[arg(long, value_name = "BOT")]
    against: Option<String>,

    /// Begin with the weights that come with shell-sprint, with none, or with those in a file
    #[arg(long, value_name = "shipped|nothing|FILE", default_value = "shipped")]
    from: PathBuf,

    /// The seed of every game. Without it, one is drawn and printed
    #[arg(long, value_name = "N", value_parser = values::seed)]
    seed: Option<u64>,

    #[command(flatten)]
    outside: OutsideArgs,
    #[command(flatten)]
    rules: RulesArgs,

    /// The file for the weights. It is saved every ten seconds
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    out: PathBuf,

    /// The form of standard output. CSV is the learning curve alone
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: OutputFormat,

    /// Replace weights that exist already
    #[arg(long, help_heading = "Output")]
    force: bool,

    /// Go on with the training in --out, or start it. With a larger --games, extend it
    #[arg(long, help_heading = "Output")]
    resume: bool,

    /// Check the command and its files, and play nothing
    #[arg(long, help_heading = "Output")]
    dry_run: bool,

    /// The default is every CPU that the process may use. Learning uses four at most
    #[arg(long, value_name = "N", value_parser = run_flags::threads, help_heading = "Speed")]
    threads: Option<usize>,

    /// The vector instructions to use: auto, avx512, avx2, neon or off
    #[arg(long, value_name = "SET", default_value = "auto", help_heading = "Speed")]
    simd: Simd,
}

const EXAMPLES: &str = "Examples:
  shell-sprint train --players 4 --rules house.toml --out house.weights
  shell-sprint run neural:weights=house.weights neural --players 4 --rules house.toml
  shell-sprint train --against 'exec:python3 bot.py' --out foil.weights";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let Self {
            players,
            games,
            against,
            from,
            seed,
            outside,
            rules,
            out,
            format,
            force,
            resume,
            dry_run,
            threads,
            simd,
        } = self;
        let from = match from.to_str() {
            Some("shipped") => Start::Shipped,
            Some("nothing") => Start::Nothing,
            _ => Start::File(from),
        };
        let job = Train { rules: rules.load(caller)?, players, against, from, games };
        let run = RunArgs {
            seed,
            format,
            out: Some(out),
            force,
            resume,
            same_bots: false,
            shard: None,
            dry_run,
            outside,
            on_fault: OnFault::Stop,
            speed: SpeedArgs { threads, simd },
        };
        run.execute(&job, caller, rules.files([]), TranscriptArgs::default())
    }
}
