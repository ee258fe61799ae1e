//! `shell-sprint check-bot`

mod corners;
mod examination;
mod findings;
mod sitting;

use serde_json::json;
use shell_sprint_bots::{Registry, Setting, interrupt};
use shell_sprint_engine::Key;
use shell_sprint_reports::{csv, terminal};
use shell_sprint_sim::Error;

use self::examination::Examination;
use crate::args::{self, OutputFormat};
use crate::console;
use crate::input::RulesArgs;

/// Every position is kept, to be asked again.
const MAX_GAMES: u64 = 10_000;

/// Try a bot on ordinary and corner positions: what it gets wrong, how long it thinks, and whether it repeats itself
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Such as 'exec:python3 bot.py', or any other bot
    #[arg(value_name = "BOT")]
    bot: String,

    /// Try this table size alone. The default is 4, and a few games at each other size
    #[arg(long, value_name = "N", value_parser = args::players)]
    players: Option<usize>,

    /// How many ordinary games
    #[arg(long, value_name = "N", value_parser = games, default_value = "12")]
    games: u64,

    /// The seed of every position. Without it, one is drawn and printed
    #[arg(long, value_name = "N", value_parser = args::seed)]
    seed: Option<u64>,

    /// How long an exec: bot may take over a move
    #[arg(long, value_name = "TIME", value_parser = args::time, default_value = "5s")]
    move_time: std::time::Duration,

    /// The form of standard output
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,

    #[command(flatten)]
    rules: RulesArgs,
}

const EXAMPLES: &str = "The exit status is 1 if the bot has a fault. A warning leaves it 0.

Examples:
  shell-sprint check-bot 'exec:python3 bot.py'
  shell-sprint check-bot exec:./bot --games 200 --move-time 100ms
  shell-sprint check-bot 'exec:node bot.js' --rules house.toml --players 3";

fn games(text: &str) -> Result<u64, String> {
    args::within(&args::games(text).unwrap_or_default().to_string(), 1, MAX_GAMES)
}

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        let start = std::time::Instant::now();
        let (recipe, rules, players) = (registry.recipe(&self.bot)?, self.rules.load()?, self.players.unwrap_or(4));
        rules.seat(players)?;
        let seed = self.seed.unwrap_or_else(|| rand::random_range(0..1 << 53));
        crate::session::watch_signals();

        let setting = Setting::new(&rules, players).with_move_time(Some(self.move_time));
        let examination = Examination::new(&recipe, setting, Key::from_seed(seed))?;
        let findings = examination.conduct(self.games, self.players.is_none());
        if interrupt::requested() {
            return Err(Error::Interrupted);
        }
        let report = findings.report(recipe.name(), &rules, players, seed);
        console::print(&match self.format {
            OutputFormat::Table => terminal::render(&report) + &findings.details(),
            OutputFormat::Csv => report.tables().map(csv::render).collect(),
            OutputFormat::Json => {
                let results = json!({
                    "format": 1, "seed": seed, "players": players, "rules": rules, "bot": recipe.name(),
                    "passed": findings.passed(), "repeats": findings.repeats, "checks": findings.checks,
                    "run": { "seconds": start.elapsed().as_secs_f64(), "thinking": findings.thinking() },
                });
                format!("{results:#}\n")
            }
        })?;
        if self.seed.is_none() && self.format == OutputFormat::Csv {
            console::say(&format!("Repeat this check with --seed {seed}."));
        }
        if findings.passed() { Ok(()) } else { Err(Error::Failed(format!("bot `{}` has faults.", recipe.name()))) }
    }
}
