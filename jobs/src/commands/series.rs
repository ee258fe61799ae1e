//! How long a series must be.

use serde::{Deserialize, Serialize};
use serde_json::json;
use shell_sprint_bots::{BotKind, BotSpec, Monitor, Registry};
use shell_sprint_engine::{Rules, TURTLES};
use shell_sprint_reports::series_length::report;
use shell_sprint_sim::series_length::{SeriesLengths, SeriesResults};
use shell_sprint_sim::{Error, RunContext};

use crate::running::{Task, Work, staged};
use crate::{Arguments, Job, Output, RunOptions, defaults_with, limits};

const GAMES: u64 = 1_000_000;
const GAMES_OF_A_SLOW_BOT: u64 = 20_000;

/// Finds how many games a series needs for the better player to win it often enough, by each points table.
///
/// ```
/// use shell_sprint::jobs::{Job, RunOptions, SeriesLength};
///
/// let mut series = SeriesLength::new(["greedy", "random", "random"]);
/// series.points = vec!["3,2,1".into(), "1".into()];
/// series.games = Some(20_000);
/// let found = series.run(&RunOptions::seeded(1))?.results.points_tables.remove(0);
/// assert!(found.better == "greedy" && found.games_needed.is_some());
/// # Ok::<(), shell_sprint::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeriesLength {
    /// A bot for each seat, in the order in which they sit. The last fills any seats that are left.
    pub bots: Vec<String>,
    /// The rules to play by. The default is `sprint`.
    pub rules: Rules,
    /// The seats at a table. The default is the number of bots.
    pub players: usize,
    /// The points tables to try, each by place, such as `5,3,1`. The default is that of the rules.
    pub points: Vec<String>,
    /// The share of series that the better player is to win. The default is 0.8.
    pub target: f64,
    /// The most games that a series may have. The default is 100.
    pub longest: usize,
    /// The games to play for each points table. The default is 1 million, or 20,000 with a slow bot.
    pub games: Option<u64>,
}

impl SeriesLength {
    /// The question for a table of these bots, with every default.
    pub fn new(bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        defaults_with(bots.into_iter().map(Into::<String>::into), Self::from_arguments)
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let bots = given.values(Arguments::UNNAMED)?;
        Ok(Self {
            players: given.number(limits::PLAYERS)?.unwrap_or(bots.len().clamp(2, TURTLES)),
            points: given.values("points")?,
            target: given.number(limits::TARGET)?.unwrap_or(0.8),
            longest: given.number(limits::LONGEST)?.unwrap_or(100),
            games: given.number(limits::GAMES)?,
            rules: given.rules()?,
            bots,
        })
    }

    /// The rules with each points table.
    fn variants(&self) -> Result<Vec<Rules>, Error> {
        let mut variants = Vec::new();
        for points in &self.points {
            let bad = |problem: String| Error::BadInput(format!("--points {points}: {problem}"));
            let list = format!("[{}]", points.trim().trim_start_matches('[').trim_end_matches(']'));
            let rules = self.rules.with(&[("points", &list)]).map_err(|error| bad(error.to_string()))?;
            if variants.contains(&rules) {
                return Err(bad("that table is given twice. Keep one.".into()));
            }
            variants.push(rules);
        }
        Ok(if variants.is_empty() { vec![self.rules] } else { variants })
    }
}

impl Job for SeriesLength {
    type Results = SeriesResults;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        staged::prepare(options, monitor, |registry| {
            limits::PLAYERS.check([self.players])?;
            limits::LONGEST.check([self.longest])?;
            limits::TARGET.check([self.target])?;
            limits::GAMES.check(self.games)?;
            let (specs, _) = registry.specs(&self.bots)?;
            if specs.len() < 2 {
                return Err(Error::BadInput(
                    "a series among equals has no better player. Name two bots or more, as in `series neural greedy`."
                        .into(),
                ));
            }
            if self.bots.len() > self.players {
                refuse!(
                    "{} bots were named for {} seats. Name one for each seat, of 5 at most.",
                    self.bots.len(),
                    self.players
                );
            }
            if self.points.len() > 1 && options.has_transcripts() {
                refuse!("--log and --records hold the games of one points table. Give --points once.");
            }
            let mut bots = self.bots.clone();
            bots.resize(self.players, self.bots[self.bots.len() - 1].clone());
            let are_quick = specs.iter().all(|bot| bot.kind().is_some_and(BotKind::is_quick));
            let games = self.games.or(Some(if are_quick { GAMES } else { GAMES_OF_A_SLOW_BOT }));
            // A log's header holds the rules that its games were played by.
            let rules = if let [only] = self.variants()?[..] { only } else { self.rules };
            Ok(Self { bots, rules, games, ..self.clone() })
        })
    }
}

impl Task for SeriesLength {
    const COMMAND: &str = "series";
    const TABLES: &[&str] = &["series", "series_lengths"];

    fn game(&self) -> (&Rules, usize) {
        (&self.rules, self.players)
    }

    fn bots(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        for rules in self.variants()? {
            rules.seat(self.players)?;
            if rules.points_range(self.players).count() == 1 {
                refuse!(
                    "with the points {:?} all {} players score alike, so every series ties. Give the winner more.",
                    &rules.points()[..self.players],
                    self.players
                );
            }
        }
        Ok(registry.specs(&self.bots)?.0)
    }

    fn perform(&self, registry: &Registry, run: &mut RunContext) -> Result<Output<Self::Results>, Error> {
        let (specs, table) = registry.specs(&self.bots)?;
        let names = table.iter().map(|&place| specs[place].name().to_owned()).collect();
        let mut results = SeriesResults::new(run.seed, self.rules, names, self.target);
        results.points_tables = run.each(self.variants()?, |run, rules| {
            // No shuffle is played twice, so a bot that remembers gains nothing.
            let roster = run.roster(&rules, self.players, &specs, true)?;
            let series = SeriesLengths::new(roster, &table, run.seed, self.longest, self.games.unwrap_or(GAMES));
            let tally = run.runner.run(&format!("points {:?}", &rules.points()[..self.players]), &series)?;
            Ok(series.results(&tally, self.target))
        })?;
        Ok(Output::new(json!(results), report(&results), &self.rules, results))
    }
}
