//! `shell-sprint play`

use std::path::PathBuf;

use crate::cli::caller::Caller;
use crate::cli::outside_flags::OutsideArgs;
use crate::cli::rules_flags::RulesArgs;
use crate::cli::{console, signals, values};
use crate::jobs::options::draw_seed;
use crate::store::{Inputs, SharedLog};
use shell_sprint_play::{GameLog, MAX_SERIES, Server, ServerOptions};
use shell_sprint_sim::Error;

/// Play in a browser against bots and friends, or watch the games of a log
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Opponents to offer beside the built-in bots. Each is [LABEL=]NAME[:KEY=VALUE,...] or [LABEL=]exec:COMMAND
    #[arg(value_name = "BOT")]
    bots: Vec<String>,

    /// The seats that the page suggests, 2 to 5
    #[arg(long, value_name = "N", value_parser = values::players, help_heading = "Games")]
    players: Option<usize>,

    /// The length of series that the page suggests
    #[arg(long, value_name = "K", value_parser = series, help_heading = "Games")]
    series: Option<usize>,

    /// The seed of every deal. Without it, one is drawn and printed
    #[arg(long, value_name = "N", value_parser = values::seed, help_heading = "Games")]
    seed: Option<u64>,

    /// Add finished games to this log, and offer its games for watching
    #[arg(long, value_name = "FILE", help_heading = "Games")]
    log: Option<PathBuf>,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    outside: OutsideArgs,

    /// The port on 127.0.0.1; 0 is any that is free. The default is 8642, if that is free
    #[arg(long, value_name = "N", value_parser = port, help_heading = "Server")]
    port: Option<u16>,

    /// Print the address, but do not open a browser
    #[arg(long, help_heading = "Server")]
    no_open: bool,
}

const EXAMPLES: &str = "Examples:
  shell-sprint play
  shell-sprint play --rules house.toml --series 3 --log ours.jsonl
  shell-sprint play 'mine=exec:python3 bot.py' strong=mc:rollouts=8192
  shell-sprint play --log games.jsonl --port 0 --no-open";

fn series(text: &str) -> Result<usize, String> {
    values::within(text, 1, MAX_SERIES)
}

fn port(text: &str) -> Result<u16, String> {
    values::within(text, 0, u16::MAX)
}

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let rules = self.rules.load(caller)?;
        let outside = self.outside.options();
        outside.check()?;
        let (specs, places) = caller.registry.specs(&self.bots)?;
        let outside = outside.hiding(&specs);
        let seed = self.seed.unwrap_or_else(draw_seed);
        let inputs = Inputs::new(self.rules.files([]), &specs);
        let open = |path: PathBuf| GameLog::open(&path, &rules, seed, Box::new(SharedLog::claim(&path, &inputs)?));
        let log = self.log.map(open).transpose()?;
        let log_notice = log.as_ref().map(GameLog::notice);
        let options = ServerOptions {
            rules,
            seed,
            bots: places.into_iter().map(|place| specs[place].clone()).collect(),
            players: self.players,
            series: self.series,
            move_time: outside.move_time,
            log,
            port: self.port,
            notify: console::say,
        };
        let cancel = signals::watch();
        let server = Server::bind_with(options, caller.registry, cancel.clone(), |context| outside.limit(context));
        if cancel.is_cancelled() {
            return Err(Error::Interrupted);
        }
        let server = server?;
        let address = server.address();
        console::print(&format!("{address}\n"))?;
        log_notice.inspect(|notice| console::say(notice));
        console::say(&format!("The seed is {seed}. Press Ctrl-C to stop."));
        if !self.no_open && open::that_detached(&address).is_err() {
            console::say("warning: no browser could be started. Open the address yourself.");
        }
        server.serve()?;
        Err(Error::Interrupted)
    }
}
