//! `shell-sprint search`

use shell_sprint_bots::Registry;
use shell_sprint_sim::Error;
use shell_sprint_sim::design::Goal;

use crate::cli::rules_flags::RulesArgs;
use crate::cli::run_flags::{RunArgs, TranscriptArgs};
use crate::cli::study_flags::StudyArgs;
use crate::cli::values;
use crate::input;
use crate::jobs::{Search, limits};

/// Find the decks that best meet a goal, such as games of 30 turns with the smallest first-seat edge
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = measures() + EXAMPLES)]
pub struct Args {
    /// A measure and its aim: a value, a range A..B with either end open, `min` or `max`. Repeat it for several
    #[arg(long, value_name = "MEASURE=AIM", required = true)]
    goal: Vec<Goal>,

    /// A card or another key of the rules that may change, and how far. Repeat it for each
    #[arg(long, value_name = "KEY=A..B|x,y,z", required = true)]
    vary: Vec<String>,

    /// The most decks to try
    #[arg(long, value_name = "N", value_parser = |text: &str| limits::CANDIDATES.admit(text.parse().ok()), default_value = "64")]
    candidates: usize,

    /// How many decks to give
    #[arg(long, value_name = "N", value_parser = |text: &str| limits::BEST.admit(text.parse().ok()), default_value = "3")]
    best: usize,

    /// Seats at a table, 2 to 5
    #[arg(long, value_name = "N", value_parser = values::players, default_value = "4", help_heading = "Games")]
    players: usize,

    /// Ordinary games for each of the best decks; a first trial has a fifth. The default is 48k, or 500k for a table such as greedy, and 4k for a slow bot
    #[arg(long, value_name = "N", value_parser = values::games, help_heading = "Games")]
    games: Option<u64>,

    #[command(flatten)]
    study: StudyArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    run: RunArgs,
}

/// The measures that can have goals, with a line for each kind of value.
fn measures() -> String {
    let mut lines: Vec<(String, &str)> = Vec::new();
    for (name, hint) in Goal::measures() {
        match lines.iter_mut().find(|(_, known)| *known == hint) {
            Some((names, _)) => *names += &format!(", {name}"),
            None => lines.push((name.to_owned(), hint)),
        }
    }
    let width = lines.iter().map(|(names, _)| names.len()).max().unwrap_or(0);
    let lines: String = lines.iter().map(|(names, hint)| format!("  {names:width$}  {hint}\n")).collect();
    format!("Measures:\n{lines}\n")
}

const EXAMPLES: &str = "Examples:
  shell-sprint search --goal turns=30 --goal first-seat-edge=min \\
      --vary deck.colour+=3..7 --vary deck.colour++=0..3 \\
      --vary deck.colour-=0..3 --vary deck.rainbow-=0..4 --out found
  shell-sprint search --goal lead-changes=max --goal turns=..45 \\
      --vary deck.arrow+=0..8 --vary deck.arrow++=0..8 --bot greedy";

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        let job = Search {
            rules: self.rules.load()?,
            players: self.players,
            goals: self.goal,
            vary: input::rule_axes(&self.vary)?,
            candidates: self.candidates,
            best: self.best,
            study: self.study.into(),
            games: self.games,
        };
        self.run.execute(&job, registry, self.rules.files([]), TranscriptArgs::default())
    }
}
