//! `shell-sprint series`

use shell_sprint_sim::Error;

use crate::cli::caller::Caller;
use crate::cli::rules_flags::RulesArgs;
use crate::cli::run_flags::{RunArgs, TranscriptArgs};
use crate::cli::values;
use crate::jobs::{SeriesLength, limits};

/// How many games must a series have for the better player to win it?
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// A bot for each seat, in the order in which they sit. `shell-sprint bots` lists them
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// How often the better player is to win the series
    #[arg(long, value_name = "SHARE", value_parser = target, default_value = "80%")]
    target: f64,
    /// A points table, by place. Repeat it to compare several. The default is that of the rules
    #[arg(long, value_name = "A,B,C")]
    points: Vec<String>,
    /// The most games that a series may have
    #[arg(long, value_name = "K", value_parser = values::series, default_value = "100")]
    longest: usize,
    /// Seats at a table, 2 to 5. The last bot fills those that are left. The default is the number of bots
    #[arg(long, value_name = "N", value_parser = values::players, help_heading = "Games")]
    players: Option<usize>,
    /// For each points table. The default is 1M, or 20k with a slow bot
    #[arg(long, value_name = "N", value_parser = values::games, help_heading = "Games")]
    games: Option<u64>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    transcripts: TranscriptArgs,
    #[command(flatten)]
    run: RunArgs,
}

fn target(text: &str) -> Result<f64, String> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    limits::TARGET.admit(number.trim().parse().ok().map(|number: f64| number / whole))
}

const EXAMPLES: &str = "Examples:
  shell-sprint series neural greedy greedy greedy --points 3,2,1 --points 5,3,1
  shell-sprint series neural child --players 3 --target 95%";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let usual = SeriesLength::new(self.bots);
        let job = SeriesLength {
            rules: self.rules.load(caller)?,
            players: self.players.unwrap_or(usual.players),
            points: self.points,
            target: self.target,
            longest: self.longest,
            games: self.games,
            ..usual
        };
        self.run.execute(&job, caller, self.rules.files([]), self.transcripts)
    }
}
