//! `shell-sprint league`

use std::path::PathBuf;

use shell_sprint_sim::Error;

use crate::cli::caller::Caller;
use crate::cli::outside_flags::OutsideArgs;
use crate::cli::rules_flags::RulesArgs;
use crate::cli::run_flags::{SpeedArgs, TranscriptArgs};
use crate::cli::showing::Showing;
use crate::cli::values::{self, OutputFormat};
use crate::jobs::{League, RunOptions, limits};

/// Rate a folder of bots into a table that lasts. Repeating the command plays only what is missing
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Each of its subfolders is a dir: bot, with a bot.py, a bot.js, an executable `bot`, or a command in bot.toml
    #[arg(value_name = "FOLDER")]
    folder: PathBuf,
    /// One more entrant, as a yardstick. Repeat it for several
    #[arg(long, value_name = "BOT", help_heading = "Games")]
    with: Vec<String>,
    /// Seats at a table, 2 to 5
    #[arg(long, value_name = "N", value_parser = values::players, default_value = "4", help_heading = "Games")]
    players: usize,
    /// How many games an entrant plays, on average. Raise it later to add more
    #[arg(long, value_name = "N", value_parser = values::games, default_value = "2k", help_heading = "Games")]
    games: u64,
    /// Play series of K games, and give each entrant's share of series won. --games still counts games
    #[arg(long, value_name = "K", value_parser = values::series, help_heading = "Games")]
    series: Option<usize>,
    /// Give this entrant the rating 0, so that the others' ratings do not move when entrants come and go
    #[arg(long, value_name = "NAME", help_heading = "Games")]
    anchor: Option<String>,
    /// For repeating a league. Leave it out in a contest: a bot that knows the seed can know the cards
    #[arg(long, value_name = "N", value_parser = values::seed, help_heading = "Games")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Keep the league in this folder, with report.html, entrants.csv and each bot's standard error
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// The form of standard output. CSV has a row for each entrant
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: OutputFormat,
    /// Throw away the league in --out, and begin again
    #[arg(long, help_heading = "Output")]
    force: bool,
    /// A league always resumes.
    #[arg(long, hide = true, requires = "out")]
    resume: bool,
    /// Check the command and the folders, and start no bot
    #[arg(long, help_heading = "Output")]
    dry_run: bool,
    #[command(flatten)]
    transcripts: TranscriptArgs,
    #[command(flatten)]
    outside: OutsideArgs,
    /// The most processes of bots that are alive at once. The default is 32, and two tables for each thread
    #[arg(long, value_name = "N", value_parser = |text: &str| limits::PROCESSES.admit(text.parse().ok()), help_heading = "Outside bots")]
    processes: Option<usize>,
    #[command(flatten)]
    speed: SpeedArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint league class --with greedy --with neural --out table
  shell-sprint league class --with greedy --anchor greedy --series 5 --out final

Entrants run in a sandbox, unless you pass --no-sandbox.
A fault forfeits the game, and faults in five games running eject an entrant.";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let Self {
            folder,
            with,
            players,
            games,
            series,
            anchor,
            processes,
            seed,
            out,
            force,
            resume,
            format,
            dry_run,
            ..
        } = self;
        let job = League { folder, with, rules: self.rules.load(caller)?, players, series, anchor, games, processes };
        let TranscriptArgs { log, records } = self.transcripts;
        let inputs = self.rules.files([]);
        let options = RunOptions {
            registry: caller.registry.clone(),
            seed,
            out,
            force,
            resume,
            inputs,
            log,
            records,
            ..self.outside.options()
        };
        Showing { caller, format, dry_run, way_on: Some("repeat the command"), tells_seed: false }
            .carry_out(&job, &self.speed.apply(options))
    }
}
