//! Whether a bot keeps the rules and the protocol.

mod checker;
mod corners;
mod findings;
mod tested;

use std::time::Instant;

use serde_json::json;
use shell_sprint_bots::{BotSpec, Monitor};
use shell_sprint_engine::{Key, Rules};
use shell_sprint_sim::Error;

use self::checker::Checker;
pub use self::findings::{Check, CheckResults, Grade, Problem};
use super::job::Sealed;
use super::options::draw_seed;
use super::{Job, JobResult, Output, RunOptions, limits};

const USUAL_PLAYERS: usize = 4;

/// Tries a bot on ordinary and corner positions: what it gets wrong, how long it thinks, and whether it repeats itself.
///
/// A bot's faults are results, not an error: see [`CheckResults::passed`].
///
/// ```
/// use shell_sprint::jobs::{CheckBot, Job, RunOptions};
///
/// let checked = CheckBot::new("greedy").run(&RunOptions::seeded(1))?;
/// assert!(checked.results.passed() && checked.results.repeats == Some(true));
/// # Ok::<(), shell_sprint::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckBot {
    /// Such as `exec:python3 bot.py`, or any other bot.
    pub bot: String,
    /// The rules to play by. The default is `sprint`.
    pub rules: Rules,
    /// The one table size to try. The default is 4, and a few games at each other size.
    pub players: Option<usize>,
    /// How many ordinary games. The default is 12.
    pub games: u64,
}

impl CheckBot {
    /// A check of this bot, with every default.
    pub fn new(bot: impl Into<String>) -> Self {
        Self { bot: bot.into(), rules: Rules::sprint(), players: None, games: 12 }
    }

    fn check(&self, options: &RunOptions) -> Result<BotSpec, Error> {
        options.check()?;
        options.refuse_transcripts("check-bot")?;
        if options.out.is_some() || options.shard.is_some() {
            return Err(Error::BadInput("`check-bot` takes no --out or --shard. Leave them out.".into()));
        }
        limits::CHECKED_GAMES.check("--games", [self.games])?;
        let spec = options.registry.spec(&self.bot)?;
        self.rules.seat(self.players.unwrap_or(USUAL_PLAYERS))?;
        Ok(spec)
    }
}

impl Sealed for CheckBot {}

impl Job for CheckBot {
    type Results = CheckResults;

    fn run_with(&self, options: &RunOptions, monitor: Monitor) -> JobResult<CheckResults> {
        let start = Instant::now();
        let spec = self.check(options)?;
        let players = self.players.unwrap_or(USUAL_PLAYERS);
        let seed = options.seed.unwrap_or_else(draw_seed);
        let context = options.context(&self.rules, players, monitor.clone());
        let results = Checker::new(&spec, context, Key::from_seed(seed))?.check_all(self.games, self.players.is_none());
        if monitor.is_cancelled() {
            return Err(Error::Interrupted.into());
        }
        let json = json!({
            "format": 1, "seed": seed, "players": players, "rules": self.rules, "bot": spec.name(),
            "passed": results.passed(), "repeats": results.repeats, "checks": results.checks,
            "run": { "seconds": start.elapsed().as_secs_f64(), "thinking": results.thinking() },
        });
        Ok(Output {
            json,
            report: results.report(spec.name(), &self.rules, players, seed),
            seed,
            games: results.games,
            rules: self.rules,
            command_line: Vec::new(),
            details: results.details(),
            appendix: Default::default(),
            results,
        })
    }

    fn dry_run(&self, options: &RunOptions, _monitor: Monitor) -> Result<(), Error> {
        self.check(options).map(drop)
    }
}
