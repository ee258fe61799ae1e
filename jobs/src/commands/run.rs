//! A tournament.

use serde::{Deserialize, Serialize};
use serde_json::json;
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::{Rules, TURTLES};
use shell_sprint_sim::tournament::{Tournament, TournamentResults};
use shell_sprint_sim::{Error, RunContext, Schedule};

use crate::running::{Task, Work, staged};
use crate::{Arguments, Job, Output, RunOptions, defaults_with, limits};

/// Plays a tournament, and ranks the bots by win rate and points.
///
/// ```
/// use shell_sprint::jobs::{Job, Run, RunOptions};
///
/// let mut run = Run::new(["greedy", "random", "random"]);
/// run.games = 3000;
/// let output = run.run(&RunOptions::seeded(1))?;
/// let greedy = &output.results.strategies[0].performance;
/// assert!(greedy.points.low > output.results.par.points);
/// print!("{}", output.text());
/// # Ok::<(), shell_sprint::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// The bots as the command line takes them, such as `blind=mc:infer=off`. One that is named twice gets two seats.
    pub bots: Vec<String>,
    /// The rules to play by. The default is `sprint`.
    pub rules: Rules,
    /// The seats at a table. The default is the number of bots, from 2 to 5.
    pub players: usize,
    /// The games in a series, if series are played.
    pub series: Option<usize>,
    /// The games to play, which are rounded up to whole deals. The default is 30,000.
    pub games: u64,
    /// Whether the bots are trusted to remember no game. One process or value may then play a deal's every rotation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub vouch: bool,
}

impl Run {
    /// A tournament among these bots, with every default.
    pub fn new(bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        defaults_with(bots.into_iter().map(Into::<String>::into), Self::from_arguments)
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let bots = given.values(Arguments::UNNAMED)?;
        Ok(Self {
            players: given.number(limits::PLAYERS)?.unwrap_or(bots.len().clamp(2, TURTLES)),
            series: given.number(limits::SERIES)?,
            games: given.number(limits::GAMES)?.unwrap_or(30_000),
            vouch: given.switch("vouch")?,
            rules: given.rules()?,
            bots,
        })
    }
}

impl Job for Run {
    type Results = TournamentResults;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        limits::PLAYERS.check([self.players])?;
        limits::SERIES.check(self.series)?;
        limits::GAMES.check([self.games])?;
        staged::prepare(options, monitor, |_| Ok(self.clone()))
    }
}

impl Task for Run {
    const COMMAND: &str = "run";
    const TABLES: &[&str] = &[
        "strategies",
        "places",
        "seats",
        "colours",
        "inference",
        "inference_by_opponent",
        "calibration",
        "lengths",
        "ratings",
        "head_to_head",
    ];

    fn game(&self) -> (&Rules, usize) {
        (&self.rules, self.players)
    }

    fn is_vouched_for(&self) -> bool {
        self.vouch
    }

    fn bots(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        Schedule::check_bots(self.bots.len())?;
        self.rules.seat(self.players)?;
        Ok(registry.specs(&self.bots)?.0)
    }

    fn perform(&self, registry: &Registry, run: &mut RunContext) -> Result<Output<Self::Results>, Error> {
        let (specs, entries) = registry.specs(&self.bots)?;
        let roster = run.roster(&self.rules, self.players, &specs, self.vouch)?;
        let tournament = Tournament::new(roster, &entries, run.seed, self.games, self.series);
        let results = tournament.results(&run.runner.run("run", &tournament)?);
        Ok(Output::new(json!(results), shell_sprint_reports::tournament::report(&results), &self.rules, results))
    }
}
