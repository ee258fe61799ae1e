//! The flags of every command that plays games.

use std::path::PathBuf;

use clap::Args;
use shell_sprint_engine::{Simd, suggestion};

use shell_sprint_sim::{Error, OnFault, Shard};

use super::caller::Caller;
use super::command_line;
use super::outside_flags::OutsideArgs;
use super::showing::Showing;
use super::values::{self, OutputFormat};
use crate::jobs::{Job, RunOptions, limits};

/// How a command that plays games is carried out, and where its results go.
#[derive(Args, Clone, Debug)]
pub struct RunArgs {
    /// The seed of every deal. Without it, one is drawn and printed
    #[arg(long, value_name = "N", value_parser = values::seed, help_heading = "Games")]
    pub seed: Option<u64>,

    /// The form of standard output. CSV is the main table alone
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    pub format: OutputFormat,

    /// Write results.json, a CSV for each table and report.html to this folder, and save progress there
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub out: Option<PathBuf>,

    /// Replace outputs that exist already
    #[arg(long, help_heading = "Output")]
    pub force: bool,

    /// Go on with the run in --out, or start it. With a larger --games, extend it
    #[arg(long, requires = "out", help_heading = "Long runs")]
    pub resume: bool,

    /// Resume or merge though an outside bot's files differ, since it plays as it did
    #[arg(long, help_heading = "Long runs")]
    pub same_bots: bool,

    /// Play part I (from 0) of N, for `merge`. For run, balance, sweep and series, with --seed
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    pub shard: Option<Shard>,

    /// Check the command and its files, and play nothing
    #[arg(long, help_heading = "Long runs")]
    pub dry_run: bool,

    #[command(flatten)]
    pub outside: OutsideArgs,
    /// What a bot's fault does: stop the run, or forfeit that game
    #[arg(long, value_name = "stop|forfeit", value_parser = on_fault, default_value = "stop", help_heading = "Outside bots")]
    pub on_fault: OnFault,

    #[command(flatten)]
    pub speed: SpeedArgs,
}

/// What changes the speed, and nothing else.
#[derive(Args, Clone, Debug)]
pub struct SpeedArgs {
    /// The default is every CPU that the process may use, or that Slurm gave it
    #[arg(long, value_name = "N", value_parser = threads, help_heading = "Speed")]
    pub threads: Option<usize>,

    /// The vector instructions to use: auto, avx512, avx2, neon or off
    #[arg(long, value_name = "SET", default_value = "auto", help_heading = "Speed")]
    pub simd: Simd,
}

impl SpeedArgs {
    pub fn apply(&self, options: RunOptions) -> RunOptions {
        RunOptions { threads: self.threads, simd: self.simd, ..options }
    }
}

impl RunArgs {
    /// Carries out a job as these flags say, and prints its results. `inputs` are the files that it was read from.
    pub fn execute(
        &self,
        job: &impl Job,
        caller: &Caller,
        inputs: Vec<PathBuf>,
        transcripts: TranscriptArgs,
    ) -> Result<(), Error> {
        let options = RunOptions {
            registry: caller.registry.clone(),
            seed: self.seed,
            out: self.out.clone(),
            force: self.force,
            resume: self.resume,
            same_bots: self.same_bots,
            inputs,
            shard: self.shard,
            log: transcripts.log,
            records: transcripts.records,

            on_fault: self.on_fault,

            command_line: command_line::repeating(&caller.words),
            ..self.outside.options()
        };
        let way_on = Some("repeat the command with --resume");
        Showing { caller, format: self.format, dry_run: self.dry_run, way_on, tells_seed: self.seed.is_none() }
            .carry_out(job, &self.speed.apply(options))
    }
}

/// What is written of each game.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub struct TranscriptArgs {
    /// Write every game, move by move, as JSON Lines. With `-`, it has standard output to itself
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,

    /// Write a CSV row for each seat of each game. `-` is as for --log
    #[arg(long, value_name = "FILE")]
    pub records: Option<PathBuf>,
}

pub fn threads(text: &str) -> Result<usize, String> {
    limits::THREADS.admit(text.parse().ok())
}

fn on_fault(text: &str) -> Result<OnFault, String> {
    match text {
        "stop" => Ok(OnFault::Stop),
        "forfeit" => Ok(OnFault::Forfeit),
        _ => Err(suggestion(text, ["stop", "forfeit"])),
    }
}
