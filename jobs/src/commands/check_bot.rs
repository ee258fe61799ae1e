//! Whether a bot keeps the rules and the protocol.

use serde_json::json;
use shell_sprint_bots::Monitor;
use shell_sprint_engine::{Key, Rules};
use shell_sprint_reports::bot_check;
use shell_sprint_sim::Error;
use shell_sprint_sim::bot_check::{CheckResults, Checker};

use crate::running::Work;
use crate::{Arguments, Job, Output, RunOptions, defaults_with, draw_seed, limits};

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
pub struct CheckBot {
    /// The bot to check, such as `exec:python3 bot.py`.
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
        defaults_with([bot.into()], Self::from_arguments)
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let bot = given.required(Arguments::UNNAMED, "the bot to check")?.to_string_lossy().into();
        let (players, games) = (given.number(limits::PLAYERS)?, given.number(limits::CHECKED_GAMES)?.unwrap_or(12));
        Ok(Self { bot, rules: given.rules()?, players, games })
    }
}

impl Job for CheckBot {
    type Results = CheckResults;

    fn prepare<'a>(&'a self, options: &'a RunOptions, _: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        options.refuse_transcripts("check-bot")?;
        if options.out.is_some() || options.shard.is_some() {
            refuse!("`check-bot` takes no --out or --shard. Leave them out.");
        }
        limits::CHECKED_GAMES.check([self.games])?;
        let (spec, players) = (options.registry.spec(&self.bot)?, self.players.unwrap_or(limits::USUAL_PLAYERS));
        self.rules.seat(players)?;
        Ok(Box::new(move |run| {
            let seed = options.seed.unwrap_or_else(draw_seed);
            let context = options.context(&self.rules, players, run.monitor.clone());
            let results =
                Checker::new(&spec, context, Key::from_seed(seed))?.check_all(self.games, self.players.is_none());
            if run.monitor.is_cancelled() {
                return Err(Error::Interrupted.into());
            }
            let json = json!({
                "format": 1, "seed": seed, "players": players, "rules": self.rules, "bot": spec.name(),
                "passed": results.passed(), "repeats": results.repeats, "checks": results.checks,
                "run": { "thinking": results.times_in_seconds() },
            });
            let report = bot_check::report(&results, spec.name(), &self.rules, players, seed);
            let (games, details) = (results.games, bot_check::problems(&results));
            let output = Output { seed, games, details, ..Output::new(json, report, &self.rules, results) };
            run.finish(output, Ok(()), |_| Ok(()))
        }))
    }

    fn most_threads(&self) -> usize {
        1
    }
}
