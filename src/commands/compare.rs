//! `shell-sprint compare`

use serde::{Deserialize, Serialize};
use serde_json::json;
use shell_sprint_bots::{Recipe, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_sim::Error;
use shell_sprint_sim::comparison::{Duel, MAX_FIELD, Standard, Trial};

use crate::args::{self, TableSizes};
use crate::input::RulesArgs;
use crate::session::{self, Context, Job, Product, SessionArgs, TranscriptArgs};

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
    #[arg(long, value_name = "N|all", value_parser = args::table_sizes, default_value = "4", help_heading = "Games")]
    players: TableSizes,

    /// Give up after this many games, of both bots together, at each table size
    #[arg(long, value_name = "N", value_parser = args::games, default_value = "1M", help_heading = "Games")]
    games: u64,

    #[command(flatten)]
    trial: TrialArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    transcripts: TranscriptArgs,

    #[command(flatten)]
    session: SessionArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint compare learned greedy
  shell-sprint compare mc:rollouts=2048 mc --field learned --field greedy
  shell-sprint compare 'new=exec:python3 new.py' 'old=exec:python3 old.py' \\
      --field 'old=exec:python3 old.py' --players all

The verdict is better, worse, equal (to within --margin) or undecided (--games
ran out). The exit status is 0 for all four.";

/// The flags that `compare` and `tune` share.
#[derive(clap::Args, Serialize, Deserialize)]
pub(super) struct TrialArgs {
    /// Who fills the other seats. Repeat it for a mixed field
    #[arg(long, value_name = "BOT", default_value = "greedy", help_heading = "Games")]
    pub field: Vec<String>,

    /// Play series of K games. --games still counts games
    #[arg(long, value_name = "K", value_parser = args::series, help_heading = "Games")]
    pub series: Option<usize>,

    /// The error rate: how often a conclusion may be wrong
    #[arg(long, value_name = "RATE", value_parser = alpha, default_value = "0.05", help_heading = "Evidence")]
    alpha: f64,

    /// The difference in points a game that is too small to matter
    #[arg(long, value_name = "POINTS", value_parser = margin, default_value = "0.02", help_heading = "Evidence")]
    margin: f64,
}

fn alpha(text: &str) -> Result<f64, String> {
    let alpha = text.parse().ok().filter(|alpha| (1e-9..=0.5).contains(alpha));
    alpha.ok_or_else(|| "give a fraction from 1e-9 to 0.5, such as 0.05 for one wrong conclusion in 20".to_owned())
}

fn margin(text: &str) -> Result<f64, String> {
    let margin = text.parse().ok().filter(|margin| (0.0..=100.0).contains(margin));
    margin.map(f64::abs).ok_or_else(|| "give a number of points from 0 to 100, such as 0.02".to_owned())
}

impl TrialArgs {
    pub fn standard(&self) -> Standard {
        Standard { alpha: self.alpha, margin: self.margin }
    }

    /// Checks `candidates` and the field together. Returns the distinct bots, and the place among them of each
    /// candidate and then of each bot of the field.
    pub fn recipes(&self, registry: &Registry, candidates: &[String]) -> Result<(Vec<Recipe>, Vec<usize>), Error> {
        if self.field.len() > MAX_FIELD {
            return Err(Error::BadInput(format!(
                "--field is given {} times, and a field takes {MAX_FIELD} bots at most. For a league of more, use `run`.",
                self.field.len()
            )));
        }
        Ok(registry.recipes(&[candidates, &self.field].concat())?)
    }

    /// Builds the bots. Returns the trial, and the candidates' places in its cast.
    pub fn prepare(
        &self,
        context: &Context,
        rules: &Rules,
        players: usize,
        candidates: &[String],
    ) -> Result<(Trial, Vec<usize>), Error> {
        let (recipes, mut places) = self.recipes(context.registry, candidates)?;
        let (cast, field) = (context.cast(rules, players, &recipes)?, places.split_off(candidates.len()));
        Ok((Trial { cast, field, seed: context.seed, series: self.series }, places))
    }
}

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        let TranscriptArgs { log, records } = &self.transcripts;
        if self.players.0.len() > 1 && (log.is_some() || records.is_some()) {
            return Err(Error::BadInput(
                "--log and --records take one table size, since each size numbers its games from 0. Give --players \
                 a number: with the same --seed it plays the same games as under `all`."
                    .into(),
            ));
        }
        let job = CompareJob {
            bots: [self.first, self.second],
            trial: self.trial,
            rules: self.rules.load()?,
            players: self.players,
            games: self.games,
            log: log.as_ref().map(|path| path.display().to_string()),
        };
        session::conduct(&job, registry, &self.session, &self.transcripts)
    }
}

#[derive(Serialize, Deserialize)]
struct CompareJob {
    bots: [String; 2],
    #[serde(flatten)]
    trial: TrialArgs,
    rules: Rules,
    players: TableSizes,
    games: u64,
    /// Only for the report's advice on `replay`.
    #[serde(skip)]
    log: Option<String>,
}

impl Job for CompareJob {
    const COMMAND: &str = "compare";
    const SHARDS: bool = false;

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn check(&self, registry: &Registry) -> Result<Vec<Recipe>, Error> {
        self.players.0.iter().try_for_each(|&players| self.rules.seat(players))?;
        Ok(self.trial.recipes(registry, &self.bots)?.0)
    }

    fn perform(&self, context: &mut Context) -> Result<Product, Error> {
        let mut tables = Vec::new();
        for &players in &self.players.0 {
            let (trial, places) = self.trial.prepare(context, &self.rules, players, &self.bots)?;
            let duel = Duel::new(trial, [places[0], places[1]], self.trial.standard(), self.games);
            tables.push(duel.results(&context.runner.run(&format!("{players} players"), &duel)?));
            if context.runner.is_partial() {
                break;
            }
        }
        let report = shell_sprint_reports::comparison::compare(&tables, self.log.as_deref());
        Ok(match self.players.0[..] {
            [_] => Product::new(&tables[0], report),
            _ => Product::new(&json!({ "format": 1, "seed": context.seed, "tables": tables }), report),
        })
    }
}
