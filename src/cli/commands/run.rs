//! `shell-sprint run`

use shell_sprint_sim::Error;

use crate::cli::caller::Caller;
use crate::cli::rules_flags::RulesArgs;
use crate::cli::run_flags::{RunArgs, TranscriptArgs};
use crate::cli::values;
use crate::jobs::Run;

/// Play a tournament, and rank the bots by win rate and points
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Each is [LABEL=]NAME[:KEY=VALUE,...]. Name one twice to give it two seats. `shell-sprint bots` lists them
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,

    /// Seats at a table, 2 to 5. The default is the number of bots
    #[arg(long, value_name = "N", value_parser = values::players, help_heading = "Games")]
    players: Option<usize>,

    /// Such as 250k, 1M or 1e6. Rounded up to whole deals
    #[arg(long, value_name = "N", value_parser = values::games, default_value = "30k", help_heading = "Games")]
    games: u64,

    /// Play series of K games. --games still counts games
    #[arg(long, value_name = "K", value_parser = values::series, help_heading = "Games")]
    series: Option<usize>,

    /// Trust the bots to remember no game, so that one process may play a deal's every rotation. The results say so
    #[arg(long, help_heading = "Outside bots")]
    vouch: bool,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    transcripts: TranscriptArgs,

    #[command(flatten)]
    run: RunArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint run random greedy mc --series 5
  shell-sprint run neural greedy greedy greedy --games 1M --out results
  shell-sprint run mc blind=mc:infer=off --rules classic --set stones=10";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let usual = Run::new(self.bots);
        let players = self.players.unwrap_or(usual.players);
        let job = Run {
            rules: self.rules.load(caller)?,
            players,
            series: self.series,
            games: self.games,
            vouch: self.vouch,
            ..usual
        };
        self.run.execute(&job, caller, self.rules.files([]), self.transcripts)
    }
}
