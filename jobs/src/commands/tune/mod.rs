//! The best values for a bot's settings.

mod template;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_sim::comparison::{MAX_CANDIDATES, Tuner, Tuning};
use shell_sprint_sim::{Axis, Error, Grid, RunContext};

use super::FieldOptions;
use crate::input::vary;
use crate::running::{Task, Work, staged};
use crate::{Arguments, Job, Output, RunOptions, defaults_with, limits};

/// Finds the best values for a bot's settings. The candidates play in rounds, and the hopeless are dropped after each.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tune {
    /// The bot, with `{KEY}` where each value goes. A key that is one of its options needs no `{KEY}`.
    pub bot: String,
    /// The values to try. Each way to combine them is a candidate, up to 200.
    pub vary: Vec<Axis>,
    /// The opponents, and the evidence that is wanted.
    #[serde(flatten)]
    pub against: FieldOptions,
    /// The rules to play by. The default is `sprint`.
    pub rules: Rules,
    /// The seats at a table, 2 to 5. The default is 4.
    pub players: usize,
    /// The most games that one candidate plays in the rounds. The default is 50,000.
    pub games: u64,
}

impl Tune {
    /// A search among these values, with every default.
    pub fn new(bot: impl Into<String>, vary: Vec<Axis>) -> Self {
        Self { vary, ..defaults_with([bot.into()], Self::from_arguments) }
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        Ok(Self {
            bot: given.required(Arguments::UNNAMED, "the bot to tune")?.to_string_lossy().into(),
            vary: given.read_all("vary", |text| vary::parse_axis(text, MAX_CANDIDATES))?,
            against: FieldOptions::from_arguments(given)?,
            players: given.number(limits::PLAYERS)?.unwrap_or(limits::USUAL_PLAYERS),
            games: given.number(limits::GAMES)?.unwrap_or(50_000),
            rules: given.rules()?,
        })
    }

    /// Each candidate as a user would type it.
    fn candidates(&self) -> Result<Vec<String>, Error> {
        let grid = Grid::new(&self.vary);
        let problem = match (grid.repeated_key(), grid.size()) {
            (Some(key), _) => format!("--vary names `{key}` twice. Give all its values in one, as in {key}=1..4,8."),
            (_, ..2) => "a race needs two candidates. Give --vary more values, as in w=4..16.".into(),
            (_, 2..=MAX_CANDIDATES) => {
                return grid.points().map(|point| template::fill(&self.bot, &point).map_err(Error::BadInput)).collect();
            }
            _ => {
                format!("--vary makes a grid of {}, and {MAX_CANDIDATES} is the most. Try fewer values.", grid.shape())
            }
        };
        Err(Error::BadInput(problem))
    }
}

impl Job for Tune {
    type Results = Tuning;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        options.refuse_transcripts(Self::COMMAND)?;
        limits::PLAYERS.check([self.players])?;
        limits::GAMES.check([self.games])?;
        vary::refuse_empty(&self.vary)?;
        self.against.check()?;
        staged::prepare(options, monitor, |_| Ok(self.clone()))
    }
}

impl Task for Tune {
    const COMMAND: &str = "tune";
    const SHARDS: bool = false;
    const TABLES: &[&str] = &["candidates", "winner"];

    fn game(&self) -> (&Rules, usize) {
        (&self.rules, self.players)
    }

    fn is_vouched_for(&self) -> bool {
        self.against.vouch
    }

    fn bots(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        self.rules.seat(self.players)?;
        let candidates = self.candidates()?;
        let (specs, places) = self.against.specs(registry, &candidates)?;
        match (0..candidates.len()).find(|&candidate| places[candidate] != candidate) {
            None => Ok(specs),
            Some(repeat) => refuse!(
                "two sets of values both make the bot `{}`. Keep its placeholders apart, or vary fewer values.",
                candidates[repeat]
            ),
        }
    }

    fn perform(&self, registry: &Registry, run: &mut RunContext) -> Result<Output<Self::Results>, Error> {
        let (setup, _) = self.against.prepare(registry, run, &self.rules, self.players, &self.candidates()?)?;
        let set =
            |point: Vec<(&str, &str)>| point.into_iter().map(|(key, value)| (key.to_owned(), json(value))).collect();
        let settings = Grid::new(&self.vary).points().map(set).collect();
        let tuner = Tuner { setup, settings, stopping_rule: self.against.stopping_rule(), games_each: self.games };
        let tuning = tuner.run(run.runner)?;
        let keys =
            self.vary.iter().map(|axis| (axis.key.clone(), axis.values.iter().map(|value| json(value)).collect()));
        let report = shell_sprint_reports::comparison::tune(&tuning, &keys.collect::<Vec<_>>());
        Ok(Output::new(serde_json::json!(tuning), report, &self.rules, tuning))
    }
}

/// A number where that keeps the value as it was typed, and else text.
fn json(value: &str) -> Value {
    value.parse().ok().map(Value::Number).filter(|number| number.to_string().eq(value)).unwrap_or_else(|| value.into())
}
