//! `shell-sprint tune`

use shell_sprint_sim::Axis;
use shell_sprint_sim::Error;
use shell_sprint_sim::comparison::MAX_CANDIDATES;

use crate::cli::caller::Caller;
use crate::cli::field_flags::FieldArgs;
use crate::cli::rules_flags::RulesArgs;
use crate::cli::run_flags::{RunArgs, TranscriptArgs};
use crate::cli::values;
use crate::input::vary::parse_axis;
use crate::jobs::Tune;

/// Find the best values for a bot's settings, by racing the candidates
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// The bot, with {KEY} where each value goes. A key that is one of its options needs no {KEY}
    #[arg(value_name = "BOT")]
    bot: String,

    /// The values to try: a range with both ends, such as 4..16 or 0..1:0.25, or a list. Repeat it for a grid of up
    /// to 200 candidates
    #[arg(long, required = true, value_name = "KEY=A..B[:STEP]|X,Y,Z", value_parser = vary)]
    vary: Vec<Axis>,

    /// Seats at a table, 2 to 5
    #[arg(long, value_name = "N", value_parser = values::players, default_value = "4", help_heading = "Games")]
    players: usize,

    /// The most games that one candidate plays in the race
    #[arg(long, value_name = "N", value_parser = values::games, default_value = "50k", help_heading = "Games")]
    games: u64,

    #[command(flatten)]
    against: FieldArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    run: RunArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint tune 'exec:python3 bot.py --weight {w}' --vary w=4..16
  shell-sprint tune learned --vary hide=0..4:0.5 --field mc
  shell-sprint tune mc --vary rounds=1..3 --vary infer=on,off --games 5k";

fn vary(text: &str) -> Result<Axis, String> {
    parse_axis(text, MAX_CANDIDATES)
}

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let job = Tune {
            bot: self.bot,
            vary: self.vary,
            against: self.against.into(),
            rules: self.rules.load(caller)?,
            players: self.players,
            games: self.games,
        };
        self.run.execute(&job, caller, self.rules.files([]), TranscriptArgs::default())
    }
}
