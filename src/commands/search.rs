//! `shell-sprint search`

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{Recipe, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_reports::design;
use shell_sprint_sim::Error;
use shell_sprint_sim::design::{Axis, Goal, MAX_VARIANTS, Search};

use super::balance::Casting;
use crate::args;
use crate::input::{self, RulesArgs};
use crate::session::{self, Context, Job, Product, SessionArgs, TranscriptArgs};
use crate::vary;

const GAMES: u64 = 500_000;
const MAX_BEST: usize = 20;

/// Find the decks that best meet a goal, such as games of 30 turns with the smallest first-seat edge
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// A measure and its aim: a value, a range A..B with either end open, `min` or `max`. Repeat it for several
    #[arg(long, value_name = "MEASURE=AIM", required = true)]
    goal: Vec<Goal>,

    /// A card or another key of the rules that may change, and how far. Repeat it for each
    #[arg(long, value_name = "KEY=A..B|x,y,z", required = true)]
    vary: Vec<String>,

    /// The most decks to try
    #[arg(long, value_name = "N", value_parser = |text: &str| args::within(text, 1, MAX_VARIANTS), default_value = "64")]
    candidates: usize,

    /// How many decks to give
    #[arg(long, value_name = "N", value_parser = |text: &str| args::within(text, 1, MAX_BEST), default_value = "3")]
    best: usize,

    /// Seats at a table, 2 to 5
    #[arg(long, value_name = "N", value_parser = args::players, default_value = "4", help_heading = "Games")]
    players: usize,

    /// Ordinary games for each of the best decks; a first trial has a fifth. The default is 500k, or 4k for a slow bot
    #[arg(long, value_name = "N", value_parser = args::games, help_heading = "Games")]
    games: Option<u64>,

    #[command(flatten)]
    casting: Casting,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    session: SessionArgs,
}

const EXAMPLES: &str = "Measures:
  turns, reshuffles, lead-changes          so many in a game
  first-seat-edge, seat-edge, colour-edge  a win rate less the fair one, with %
  stalls, passes, half-time-leader, luck   shares, with %
  skill                                    points gained among random players

Examples:
  shell-sprint search --goal turns=30 --goal first-seat-edge=min \\
      --vary deck.colour+=3..7 --vary deck.colour++=0..3 \\
      --vary deck.colour-=0..3 --vary deck.rainbow-=0..4 --out found
  shell-sprint search --goal lead-changes=max --goal turns=..45 \\
      --vary deck.arrow+=0..8 --vary deck.arrow++=0..8 --bot greedy";

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        let job = SearchJob {
            rules: self.rules.load()?,
            players: self.players,
            goals: self.goal,
            vary: vary::axes(&self.vary)?,
            candidates: self.candidates,
            best: self.best,
            games: self.casting.games(registry, self.games, GAMES)?,
            casting: self.casting,
        };
        session::conduct(&job, registry, &self.session, &TranscriptArgs::default())
    }
}

#[derive(Serialize, Deserialize)]
struct SearchJob {
    rules: Rules,
    players: usize,
    goals: Vec<Goal>,
    vary: Vec<Axis>,
    candidates: usize,
    best: usize,
    #[serde(flatten)]
    casting: Casting,
    games: u64,
}

impl SearchJob {
    fn search(&self, registry: &Registry) -> Result<Search<'_>, Error> {
        Ok(Search {
            rules: self.rules,
            players: self.players,
            axes: &self.vary,
            goals: &self.goals,
            performer: self.casting.performer(registry, self.players)?,
            games: self.games,
            candidates: self.candidates,
            best: self.best,
            card_values: !self.casting.no_card_values,
            edge: self.casting.edge(),
        })
    }
}

impl Job for SearchJob {
    const COMMAND: &str = "search";
    const SHARDS: bool = false;

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn check(&self, registry: &Registry) -> Result<Vec<Recipe>, Error> {
        let search = self.search(registry)?;
        search.check()?;
        Ok(vec![search.performer.recipe().clone()])
    }

    fn perform(&self, context: &mut Context) -> Result<Product, Error> {
        let results = self.search(context.registry)?.perform(context)?;
        let files = results.decks.iter().flat_map(|deck| {
            let rules = &deck.variant.analysis.rules;
            [(deck.rules_file.clone(), input::rules_text(rules)), (deck.deck_file.clone(), input::deck_text(rules))]
        });
        Ok(Product { files: files.collect(), ..Product::new(&results, design::search(&results)) })
    }
}
