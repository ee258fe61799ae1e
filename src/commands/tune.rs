//! `shell-sprint tune`

mod template;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use shell_sprint_bots::{Recipe, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_sim::Error;
use shell_sprint_sim::comparison::{MAX_CANDIDATES, Race};

use super::compare::TrialArgs;
use crate::args;
use crate::input::RulesArgs;
use crate::session::{self, Context, Job, Product, SessionArgs, TranscriptArgs};
use crate::vary::{self, Vary};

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
    vary: Vec<Vary>,

    /// Seats at a table, 2 to 5
    #[arg(long, value_name = "N", value_parser = args::players, default_value = "4", help_heading = "Games")]
    players: usize,

    /// The most games that one candidate plays in the race
    #[arg(long, value_name = "N", value_parser = args::games, default_value = "50k", help_heading = "Games")]
    games: u64,

    #[command(flatten)]
    trial: TrialArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    session: SessionArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint tune 'exec:python3 bot.py --weight {w}' --vary w=4..16
  shell-sprint tune learned --vary hide=0..4:0.5 --field mc
  shell-sprint tune mc --vary rounds=1..3 --vary infer=on,off --games 5k";

fn vary(text: &str) -> Result<Vary, String> {
    Vary::parse(text, MAX_CANDIDATES)
}

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        let Self { bot, vary, players, games, trial, rules, session } = self;
        let job = TuneJob { bot, vary, trial, rules: rules.load()?, players, games };
        session::conduct(&job, registry, &session, &TranscriptArgs::default())
    }
}

#[derive(Serialize, Deserialize)]
struct TuneJob {
    bot: String,
    vary: Vec<Vary>,
    #[serde(flatten)]
    trial: TrialArgs,
    rules: Rules,
    players: usize,
    games: u64,
}

impl TuneJob {
    fn grid(&self) -> Result<Vec<Vec<(&str, &str)>>, Error> {
        vary::grid(&self.vary, MAX_CANDIDATES).map_err(Error::BadInput)
    }

    /// Each candidate as a user would type it.
    fn candidates(&self) -> Result<Vec<String>, Error> {
        let grid = self.grid()?;
        if grid.len() < 2 {
            return Err(Error::BadInput("a race needs two candidates. Give --vary more values, as in w=4..16.".into()));
        }
        grid.iter().map(|values| template::fill(&self.bot, values).map_err(Error::BadInput)).collect()
    }
}

impl Job for TuneJob {
    const COMMAND: &str = "tune";
    const SHARDS: bool = false;

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn check(&self, registry: &Registry) -> Result<Vec<Recipe>, Error> {
        self.rules.seat(self.players)?;
        let candidates = self.candidates()?;
        let (recipes, places) = self.trial.recipes(registry, &candidates)?;
        match (0..candidates.len()).find(|&candidate| places[candidate] != candidate) {
            None => Ok(recipes),
            Some(repeat) => Err(Error::BadInput(format!(
                "two sets of values both make the bot `{}`. Keep its placeholders apart, or vary fewer values.",
                candidates[repeat]
            ))),
        }
    }

    fn perform(&self, context: &mut Context) -> Result<Product, Error> {
        let (trial, _) = self.trial.prepare(context, &self.rules, self.players, &self.candidates()?)?;
        let set =
            |values: &Vec<(&str, &str)>| values.iter().map(|&(key, value)| (key.to_owned(), json(value))).collect();
        let settings = self.grid()?.iter().map(set).collect();
        let race = Race { trial, settings, standard: self.trial.standard(), games_each: self.games };
        let tuning = race.run(&mut context.runner)?;
        let keys =
            self.vary.iter().map(|vary| (vary.key.clone(), vary.values.iter().map(|value| json(value)).collect()));
        Ok(Product::new(&tuning, shell_sprint_reports::comparison::tune(&tuning, &keys.collect::<Vec<_>>())))
    }
}

/// A number where that keeps the value as it was typed, and else text.
fn json(value: &str) -> Value {
    value.parse().ok().map(Value::Number).filter(|number| number.to_string().eq(value)).unwrap_or_else(|| value.into())
}
