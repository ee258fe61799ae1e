//! `shell-sprint balance`

use shell_sprint_sim::Error;
use std::path::PathBuf;

use crate::cli::caller::Caller;
use crate::cli::rules_flags::RulesArgs;
use crate::cli::run_flags::{RunArgs, TranscriptArgs};
use crate::cli::study_flags::StudyArgs;
use crate::cli::values;
use crate::input::{self, RulesSource};
use crate::jobs::Balance;

/// Is this deck fair? Seats, colours, pace, the ending, luck and skill, and what each card is worth
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Ordinary games; cards, luck and skill take about twice as many again. The default is 360k, or 2M for a
    /// table such as greedy, and 4k for a slow bot
    #[arg(long, value_name = "N", value_parser = values::games, help_heading = "Games")]
    games: Option<u64>,

    #[command(flatten)]
    study: StudyArgs,

    /// Check the top findings with another bot, such as `mc`
    #[arg(long, value_name = "BOT", help_heading = "Games")]
    confirm: Option<String>,

    /// About how many games each kind of check takes
    #[arg(long, value_name = "N", value_parser = values::games, default_value = "10k", requires = "confirm", help_heading = "Games")]
    confirm_games: u64,

    #[command(flatten)]
    rules: RulesArgs,

    /// Say what changed from a preset, a rules file or a deck CSV. --deck and --set do not apply to it
    #[arg(long, value_name = "FILE|PRESET", help_heading = "Rules")]
    against: Option<PathBuf>,

    #[command(flatten)]
    transcripts: TranscriptArgs,

    #[command(flatten)]
    run: RunArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint balance --players all --out report
  shell-sprint balance --deck house.csv --against sprint
  shell-sprint balance --set deck.red-=5 --confirm mc
  shell-sprint balance --table child --table neural --table neural";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let against = |path: &PathBuf| {
            let base =
                RulesSource { rules: self.rules.rules.clone(), ..RulesSource::default() }.load(&caller.notices())?;
            Ok::<_, Error>((path.to_string_lossy().into_owned(), input::read_rules(path, &base, &caller.notices())?))
        };
        let (players, study) = self.study.options()?;
        let job = Balance {
            rules: self.rules.load(caller)?,
            against: self.against.as_ref().map(against).transpose()?,
            players,
            study,
            confirm: self.confirm,
            confirm_games: self.confirm_games,
            games: self.games,
        };
        self.run.execute(&job, caller, self.rules.files(&self.against), self.transcripts)
    }
}
