//! The flags of every command that plays games.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use shell_sprint_bots::{Cache, Registry};
use shell_sprint_engine::{Simd, suggestion};
use shell_sprint_reports::words::counted;
use shell_sprint_sim::{Error, OnFault, Shard};

use super::values::{self, OutputFormat};
use super::{command_line, console, progress, signals};
use crate::jobs::{Job, JobError, Output, RunOptions, limits};
use crate::store::is_standard_output;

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

    /// Resume or merge though an exec: bot's files differ, since it plays as it did
    #[arg(long, help_heading = "Long runs")]
    pub same_bots: bool,

    /// Play part I (from 0) of N, for `merge`. For run, balance and sweep, with --seed
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    pub shard: Option<Shard>,

    /// Check the command and its files, and play nothing
    #[arg(long, help_heading = "Long runs")]
    pub dry_run: bool,

    /// How long an exec: bot may take over a move
    #[arg(long, value_name = "TIME", value_parser = values::time, default_value = "5s", help_heading = "Outside bots")]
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

impl RunArgs {
    /// Carries out a job as these flags say, and prints its results. `inputs` are the files that it was read from.
    pub fn execute(
        &self,
        job: &impl Job,
        registry: &Registry,
        inputs: Vec<PathBuf>,
        transcripts: TranscriptArgs,
    ) -> Result<(), Error> {
        let options = RunOptions {
            registry: registry.clone(),
            seed: self.seed,
            out: self.out.clone(),
            force: self.force,
            resume: self.resume,
            same_bots: self.same_bots,
            inputs,
            shard: self.shard,
            log: transcripts.log,
            records: transcripts.records,
            move_time: self.move_time,
            on_fault: self.on_fault,
            threads: self.threads,
            simd: self.simd,
            cache: Cache::of_the_user(),
            command_line: command_line::repeating(),
        };
        let monitor = console::notices().with_cancel(signals::watch()).with_progress(progress::bar());
        if self.dry_run {
            return job.dry_run(&options, monitor);
        }
        match job.run_with(&options, monitor) {
            Ok(output) => self.show(&output, &options),
            Err(JobError { error, output: Some(output) }) => {
                // The error is the one to tell, even if the results cannot be shown either.
                drop(self.show(&output, &options));
                if error == Error::Interrupted {
                    console::say(&self.interruption(output.games));
                }
                Err(error)
            }
            Err(failure) => Err(failure.error).inspect_err(console::tell_of_interrupt),
        }
    }

    fn show<R>(&self, output: &Output<R>, options: &RunOptions) -> Result<(), Error> {
        let is_merge = output.json["run"].get("shards").is_some();
        if self.seed.is_none() && !is_merge && self.format == OutputFormat::Csv {
            console::say(&format!("Repeat this run with --seed {}.", output.seed));
        }
        let text = self.format.render(output);
        if [&options.log, &options.records].into_iter().flatten().any(|path| is_standard_output(path)) {
            console::say(text.trim_end());
            return Ok(());
        }
        console::print(&text)
    }

    fn interruption(&self, games: u64) -> String {
        if games == 0 {
            return "Interrupted before any game was counted. To start again, repeat the command.".into();
        }
        let games = counted(games, "game");
        match &self.out {
            Some(folder) => format!(
                "Interrupted, with {games} saved in {}.\nTo go on, repeat the command with --resume.",
                folder.display()
            ),
            None => format!("Interrupted after {games}. With --out, a run can be resumed."),
        }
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
