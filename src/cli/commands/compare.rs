//! `shell-sprint compare`

use shell_sprint_sim::Error;

use crate::cli::caller::Caller;
use crate::cli::field_flags::FieldArgs;
use crate::cli::rules_flags::RulesArgs;
use crate::cli::run_flags::{RunArgs, TranscriptArgs};
use crate::cli::values::{self, TableSizes};
use crate::jobs::Compare;

/// Find out whether one bot is better than another, in as few games as it takes
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// The bot that the verdict is about: [LABEL=]NAME[:KEY=VALUE,...] or [LABEL=]exec:COMMAND
    #[arg(value_name = "A")]
    first: String,

    /// The bot that it is measured against, on the same deals and from the same seats
    #[arg(value_name = "B")]
    second: String,

    /// Seats at a table: 2 to 5, or `all` for each size in turn
    #[arg(long, value_name = "N|all", value_parser = values::table_sizes, default_value = "4", help_heading = "Games")]
    players: TableSizes,

    /// Give up after this many games, of both bots together, at each table size
    #[arg(long, value_name = "N", value_parser = values::games, default_value = "1M", help_heading = "Games")]
    games: u64,

    #[command(flatten)]
    against: FieldArgs,
    /// Take each --field in turn, in all the other seats, with a verdict for each
    #[arg(long, help_heading = "Games")]
    gauntlet: bool,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    transcripts: TranscriptArgs,

    #[command(flatten)]
    run: RunArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint compare learned greedy
  shell-sprint compare mc:rollouts=2048 mc --field learned --field greedy
  shell-sprint compare dir:new dir:old --gauntlet --field greedy --field neural
  shell-sprint compare 'new=exec:python3 new.py' 'old=exec:python3 old.py' \\
      --field 'old=exec:python3 old.py' --players all

The verdict is better, worse, equal (to within --margin) or undecided (--games
ran out). The exit status is 0 for all four.";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let job = Compare {
            bots: [self.first, self.second],
            against: self.against.into(),
            rules: self.rules.load(caller)?,
            players: self.players.0,
            games: self.games,
            gauntlet: self.gauntlet,
        };
        self.run.execute(&job, caller, self.rules.files([]), self.transcripts)
    }
}
