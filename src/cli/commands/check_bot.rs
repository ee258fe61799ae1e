//! `shell-sprint check-bot`

use shell_sprint_bots::Monitor;
use shell_sprint_sim::Error;

use crate::cli::caller::Caller;
use crate::cli::outside_flags::OutsideArgs;
use crate::cli::rules_flags::RulesArgs;
use crate::cli::values::{self, OutputFormat};
use crate::cli::{console, progress, signals};
use crate::jobs::{CheckBot, Job, RunOptions, limits};

/// Try a bot on ordinary and corner positions: what it gets wrong, how long it thinks, and whether it repeats itself
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Such as 'exec:python3 bot.py', or any other bot
    #[arg(value_name = "BOT")]
    bot: String,

    /// Try this table size alone. The default is 4, and a few games at each other size
    #[arg(long, value_name = "N", value_parser = values::players)]
    players: Option<usize>,

    /// How many ordinary games
    #[arg(long, value_name = "N", value_parser = games, default_value = "12")]
    games: u64,

    /// The seed of every position. Without it, one is drawn and printed
    #[arg(long, value_name = "N", value_parser = values::seed)]
    seed: Option<u64>,

    /// The form of standard output
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,

    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    outside: OutsideArgs,
}

const EXAMPLES: &str = "The exit status is 1 if the bot has a fault. A warning leaves it 0.

Examples:
  shell-sprint check-bot 'exec:python3 bot.py'
  shell-sprint check-bot exec:./bot --games 200 --move-time 100ms
  shell-sprint check-bot 'exec:node bot.js' --rules house.toml --players 3";

fn games(text: &str) -> Result<u64, String> {
    limits::CHECKED_GAMES.admit(values::games(text).ok())
}

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let job = CheckBot { bot: self.bot, rules: self.rules.load(caller)?, players: self.players, games: self.games };
        let options = RunOptions { registry: caller.registry.clone(), seed: self.seed, ..self.outside.options() };
        let monitor = Monitor::new().with_cancel(signals::watch()).with_progress(progress::spinner("Checking"));
        let output = job.run_with(&options, monitor)?;
        console::print(&self.format.render(&output))?;
        if self.seed.is_none() && self.format == OutputFormat::Csv {
            console::say(&format!("Repeat this check with --seed {}.", output.seed));
        }
        if output.results.passed() {
            return Ok(());
        }
        Err(Error::Failed(format!("bot `{}` has faults.", output.json["bot"].as_str().unwrap_or_default())))
    }
}
