//! `shell-sprint search`

use shell_sprint_sim::Error;
use shell_sprint_sim::design::{DeckSize, Goal};

use crate::cli::caller::Caller;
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

    /// How many cards a deck must have: a number, or a range
    #[arg(long, value_name = "N|A..B")]
    cards: Option<DeckSize>,
    /// The most decks to try
    #[arg(long, value_name = "N", value_parser = |text: &str| limits::CANDIDATES.admit(text.parse().ok()), default_value = "64")]
    candidates: usize,

    /// How many decks to give
    #[arg(long, value_name = "N", value_parser = |text: &str| limits::BEST.admit(text.parse().ok()), default_value = "3")]
    best: usize,

    /// Ordinary games for each of the best decks; a first trial has a fifth. The default is 48k, or 24k at each of all sizes, 500k for a table such as greedy, and 4k for a slow bot
    #[arg(long, value_name = "N", value_parser = values::games, help_heading = "Games")]
    games: Option<u64>,

    #[command(flatten)]
    study: StudyArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    run: RunArgs,
}

/// The measures that can have goals, by the kind of their values.
fn measures() -> String {
    let of_the_game = Goal::measures().map(|(name, hint)| (name.to_owned(), hint));
    let mut kinds: Vec<(&str, Vec<String>)> = Vec::new();
    for (name, hint) in of_the_game.chain(Goal::measures_with_subjects()) {
        match kinds.iter_mut().find(|(known, _)| *known == hint) {
            Some((_, names)) => names.push(name),
            None => kinds.push((hint, vec![name])),
        }
    }
    let lines =
        |names: &[String]| names.chunks(4).map(|names| format!("    {}\n", names.join(" "))).collect::<String>();
    format!(
        "Measures:\n{}\n",
        kinds.iter().map(|(hint, names)| format!("  {hint}:\n{}", lines(names))).collect::<String>()
    )
}

const EXAMPLES: &str = "Examples:
  shell-sprint search --goal turns=30 --goal first-seat-edge=min \\
      --vary deck.colour+=3..7 --vary deck.colour++=0..3 \\
      --vary deck.colour-=0..3 --vary deck.rainbow-=0..4 --out found
  shell-sprint search --goal lead-changes=max --goal turns=..45 \\
      --vary deck.arrow+=0..8 --vary deck.arrow++=0..8 --bot greedy
  shell-sprint search --cards 55 --players all --goal minutes=..15 \\
      --goal child-wins=max --vary deck.colour+=3..8 --vary deck.rainbow+=0..9";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let (players, study) = self.study.options()?;
        let job = Search {
            rules: self.rules.load(caller)?,
            players,
            cards: self.cards,
            goals: self.goal,
            vary: input::rule_axes(&self.vary)?,
            candidates: self.candidates,
            best: self.best,
            study,
            games: self.games,
        };
        self.run.execute(&job, caller, self.rules.files([]), TranscriptArgs::default())
    }
}
