//! `shell-sprint run`

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{Recipe, Registry};
use shell_sprint_engine::{Rules, TURTLES};
use shell_sprint_sim::tournament::Tournament;
use shell_sprint_sim::{Error, Schedule};

use crate::args;
use crate::input::RulesArgs;
use crate::session::{self, Context, Job, Product, SessionArgs, TranscriptArgs};

/// Play a tournament, and rank the bots by win rate and points
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Each is [LABEL=]NAME[:KEY=VALUE,...]. Name one twice to give it two seats. `shell-sprint bots` lists them
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,

    /// Seats at a table, 2 to 5. The default is the number of bots
    #[arg(long, value_name = "N", value_parser = args::players, help_heading = "Games")]
    players: Option<usize>,

    /// Such as 250k, 1M or 1e6. Rounded up to whole deals
    #[arg(long, value_name = "N", value_parser = args::games, default_value = "30k", help_heading = "Games")]
    games: u64,

    /// Play series of K games. --games still counts games
    #[arg(long, value_name = "K", value_parser = args::series, help_heading = "Games")]
    series: Option<usize>,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    transcripts: TranscriptArgs,

    #[command(flatten)]
    session: SessionArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint run random greedy mc --series 5
  shell-sprint run learned greedy greedy greedy --games 10M --out results
  shell-sprint run mc blind=mc:infer=off --rules classic --set stones=10";

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        let players = self.players.unwrap_or(self.bots.len().clamp(2, TURTLES));
        let job =
            RunJob { bots: self.bots, rules: self.rules.load()?, players, series: self.series, games: self.games };
        session::conduct(&job, registry, &self.session, &self.transcripts)
    }
}

#[derive(Serialize, Deserialize)]
pub struct RunJob {
    bots: Vec<String>,
    rules: Rules,
    players: usize,
    series: Option<usize>,
    games: u64,
}

impl Job for RunJob {
    const COMMAND: &str = "run";
    const SHARDS: bool = true;

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn check(&self, registry: &Registry) -> Result<Vec<Recipe>, Error> {
        Schedule::check_bots(self.bots.len())?;
        self.rules.seat(self.players)?;
        Ok(registry.recipes(&self.bots)?.0)
    }

    fn perform(&self, context: &mut Context) -> Result<Product, Error> {
        let (recipes, entries) = context.registry.recipes(&self.bots)?;
        let cast = context.cast(&self.rules, self.players, &recipes)?;
        let tournament = Tournament::new(cast, &entries, context.seed, self.games, self.series);
        let results = tournament.results(&context.runner.run("run", &tournament)?);
        Ok(Product::new(&results, shell_sprint_reports::tournament::report(&results)))
    }
}
