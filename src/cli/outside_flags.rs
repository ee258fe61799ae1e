//! The flags of every command that can run outside bots.

use std::path::PathBuf;
use std::time::Duration;

use shell_sprint_bots::exec::Sandbox;

use super::values;
use crate::jobs::{RunOptions, limits};

/// What outside bots are allowed.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Outside bots")]
pub struct OutsideArgs {
    /// How long an outside bot may take over a move
    #[arg(long, value_name = "TIME", value_parser = values::time, default_value = "5s")]
    move_time: Duration,
    /// How long it may take to start. The default is 30s, or 5s more than --move-time
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    start_time: Option<Duration>,
    /// How long it may think in a whole game. By default there is no limit
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    game_time: Option<Duration>,
    /// Confine each dir: bot to its own folder and the system's programs, with no network. Needs bubblewrap
    #[arg(long)]
    sandbox: bool,
    /// The memory of a bot in the sandbox. The default is 1GB
    #[arg(long, value_name = "SIZE", value_parser = memory, requires = "sandbox")]
    memory: Option<u64>,
    /// One more folder that bots in the sandbox may read, such as a Python environment. Its `bin` leads their PATH
    #[arg(long, value_name = "DIR", requires = "sandbox")]
    sandbox_path: Vec<PathBuf>,
}

impl OutsideArgs {
    /// The default options, with these flags.
    pub fn options(&self) -> RunOptions {
        let sandbox = self.sandbox.then(|| {
            let mut sandbox = Sandbox::default();
            sandbox.memory = self.memory.unwrap_or(sandbox.memory);
            sandbox.shared.clone_from(&self.sandbox_path);
            sandbox
        });
        let Self { move_time, start_time, game_time, .. } = *self;
        RunOptions { move_time, start_time, game_time, sandbox, ..RunOptions::default() }
    }
}

/// `512MB` or `2G`. A bare number is in megabytes.
fn memory(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B');
    let units = [("GI", (1 << 30).into()), ("MI", (1 << 20).into()), ("G", 1e9), ("M", 1e6), ("", 1e6)];
    let bytes =
        units.iter().find_map(|(unit, bytes)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * bytes));
    limits::MEMORY.admit(bytes.map(|bytes| bytes as u64))
}
