//! A tournament.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::{Rules, TURTLES};
use shell_sprint_sim::tournament::{Results, Tournament};
use shell_sprint_sim::{Error, Schedule};

use super::task::{ActiveRun, Product, Task};
use super::{RunOptions, limits};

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
#[non_exhaustive]
pub struct Run {
    /// Each as the command line takes it, such as `blind=mc:infer=off`. One that is named twice gets two seats.
    pub bots: Vec<String>,
    /// The rules to play by. The default is `sprint`.
    pub rules: Rules,
    /// The seats at a table. The default is the number of bots, from 2 to 5.
    pub players: usize,
    /// The games in a series, if series are played.
    pub series: Option<usize>,
    /// It is rounded up to whole deals. The default is 30,000.
    pub games: u64,
    /// Whether the bots are trusted to remember no game. One process or value may then play a deal's every rotation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub vouch: bool,
}

impl Run {
    /// A tournament among these bots, with every default.
    pub fn new(bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let bots: Vec<String> = bots.into_iter().map(Into::into).collect();
        Self {
            players: bots.len().clamp(2, TURTLES),
            bots,
            rules: Rules::sprint(),
            series: None,
            games: 30_000,
            vouch: false,
        }
    }
}

impl Task for Run {
    type Job = Self;
    type Results = Results;

    const COMMAND: &str = "run";
    const SHARDS: bool = true;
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

    fn of(job: &Self, _options: &RunOptions, _monitor: &Monitor) -> Result<Self, Error> {
        limits::PLAYERS.check("--players", [job.players])?;
        limits::SERIES.check("--series", job.series)?;
        limits::GAMES.check("--games", [job.games])?;
        Ok(job.clone())
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn check(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        Schedule::check_bots(self.bots.len())?;
        self.rules.seat(self.players)?;
        Ok(registry.specs(&self.bots)?.0)
    }

    fn perform(&self, run: &mut ActiveRun) -> Result<Product<Self::Results>, Error> {
        let (specs, entries) = run.registry.specs(&self.bots)?;
        let roster = run.roster(&self.rules, self.players, &specs, self.vouch)?;
        let tournament = Tournament::new(roster, &entries, run.seed, self.games, self.series);
        let results = tournament.results(&run.runner.run("run", &tournament)?);
        Ok(Product::new(shell_sprint_reports::tournament::report(&results), results))
    }
}
