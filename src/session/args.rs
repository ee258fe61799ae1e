//! The flags of every command that plays games.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use shell_sprint_engine::{Simd, suggestion};
use shell_sprint_sim::{OnFault, Shard};

use crate::args::{self, OutputFormat};

const MAX_THREADS: usize = 1024;

/// How a command that plays games is carried out, and where its results go.
#[derive(Args, Clone, Debug)]
pub struct SessionArgs {
    /// The seed of every deal. Without it, one is drawn and printed
    #[arg(long, value_name = "N", value_parser = args::seed, help_heading = "Games")]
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

    /// Play part I (from 0) of N, for `merge`. For run, balance and sweep, with --seed
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    pub shard: Option<Shard>,

    /// Check the command and its files, and play nothing
    #[arg(long, help_heading = "Long runs")]
    pub dry_run: bool,

    /// How long an exec: bot may take over a move
    #[arg(long, value_name = "TIME", value_parser = args::time, default_value = "5s", help_heading = "Outside bots")]
    pub move_time: Duration,

    /// What a bot's fault does: stop the run, or forfeit that game
    #[arg(long, value_name = "stop|forfeit", value_parser = on_fault, default_value = "stop", help_heading = "Outside bots")]
    pub on_fault: OnFault,

    /// The default is every CPU that the process may use, or that Slurm gave it
    #[arg(long, value_name = "N", value_parser = threads, help_heading = "Speed")]
    pub threads: Option<usize>,

    /// The vector instructions to use: auto, avx512, avx2, neon or off
    #[arg(long, value_name = "SET", default_value = "auto", help_heading = "Speed")]
    pub simd: Simd,
}

impl SessionArgs {
    pub(super) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| {
            let usable = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
            // A cluster need not confine a job to the CPUs that it was given.
            let given = |name: &str| std::env::var(name).ok()?.parse().ok().filter(|&cpus: &usize| cpus > 0);
            given("SLURM_CPUS_PER_TASK").or_else(|| given("SLURM_CPUS_ON_NODE")).map_or(usable, |cpus| cpus.min(usable))
        })
    }
}

/// What is written of each game.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub struct TranscriptArgs {
    /// Write every game, move by move, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,

    /// Write a CSV row for each seat of each game
    #[arg(long, value_name = "FILE")]
    pub records: Option<PathBuf>,
}

impl TranscriptArgs {
    pub(super) fn paths(&self) -> [Option<&Path>; 2] {
        [self.log.as_deref(), self.records.as_deref()]
    }
}

fn threads(text: &str) -> Result<usize, String> {
    args::within(text, 1, MAX_THREADS)
}

fn on_fault(text: &str) -> Result<OnFault, String> {
    match text {
        "stop" => Ok(OnFault::Stop),
        "forfeit" => Ok(OnFault::Forfeit),
        _ => Err(suggestion(text, ["stop", "forfeit"])),
    }
}
