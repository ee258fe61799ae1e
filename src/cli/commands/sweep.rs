//! `shell-sprint sweep`

use shell_sprint_sim::Error;
use std::path::PathBuf;

use crate::cli::caller::Caller;
use crate::cli::rules_flags::RulesArgs;
use crate::cli::run_flags::{RunArgs, TranscriptArgs};
use crate::cli::study_flags::StudyArgs;
use crate::cli::values;
use crate::input;
use crate::jobs::Sweep;

/// What happens if I change this? The measures of `balance`, in a row for each variant
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Presets, rules files and deck CSVs, each a variant. --set and --vary apply to each
    #[arg(value_name = "FILE|PRESET", required_unless_present = "vary")]
    files: Vec<PathBuf>,

    /// A key of the rules and its values; a range includes both ends. Repeat it for a grid, of at most 1000 variants
    #[arg(long, value_name = "KEY=A..B|x,y,z")]
    vary: Vec<String>,

    /// Ordinary games for each variant. The default is 36k, or 500k for a table such as greedy, and 4k for a slow bot
    #[arg(long, value_name = "N", value_parser = values::games, help_heading = "Games")]
    games: Option<u64>,

    #[command(flatten)]
    study: StudyArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    run: RunArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint sweep --vary deck.rainbow-=0..6
  shell-sprint sweep --vary stones=6,8,10 --vary hand=3..6 --bot greedy --out grid
  shell-sprint sweep --vary 'points=[3,2,1],[5,3,1]'
  shell-sprint sweep sprint classic house.toml old-deck.csv";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let base = |file: &PathBuf| {
            Ok((file.to_string_lossy().into_owned(), self.rules.source().with_file(file).load(&caller.notices())?))
        };
        let (players, study) = self.study.options()?;
        let job = Sweep {
            rules: self.rules.load(caller)?,
            vary: input::rule_axes(&self.vary)?,
            bases: self.files.iter().map(base).collect::<Result<_, Error>>()?,
            players,
            study,
            games: self.games,
        };
        self.run.execute(&job, caller, self.rules.files(&self.files), TranscriptArgs::default())
    }
}
