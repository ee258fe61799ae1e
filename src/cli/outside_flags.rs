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
    /// How long an outside bot may take over a move. The default is 5s
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    pub move_time: Option<Duration>,
    /// How long it may take to start. The default is 30s, or 5s more than --move-time
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    start_time: Option<Duration>,
    /// How long it may think in a whole game. By default there is no limit
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    game_time: Option<Duration>,
    /// Confine each dir: bot to its own folder and the system's programs, with no network. Needs bubblewrap. A league
    /// does so by default
    #[arg(long)]
    sandbox: bool,
    /// Let dir: bots do whatever you can, even in a league
    #[arg(long, conflicts_with_all = ["sandbox", "memory", "sandbox_path"])]
    no_sandbox: bool,
    /// The memory of a bot in the sandbox. The default is 1GB. It implies --sandbox
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory: Option<u64>,
    /// One more folder that bots in the sandbox may read, such as a Python environment. Its `bin` leads their PATH.
    /// It implies --sandbox
    #[arg(long, value_name = "DIR")]
    sandbox_path: Vec<PathBuf>,
}

impl OutsideArgs {
    /// The default options, with these flags.
    pub fn options(&self) -> RunOptions {
        let sandbox = (self.sandbox || self.memory.is_some() || !self.sandbox_path.is_empty()).then(|| {
            let mut sandbox = Sandbox::default();
            sandbox.memory = self.memory.unwrap_or(sandbox.memory);
            sandbox.shared.clone_from(&self.sandbox_path);
            sandbox
        });
        let (Self { start_time, game_time, no_sandbox, .. }, usual) = (self.clone(), RunOptions::default());
        let move_time = self.move_time.unwrap_or(usual.move_time);
        RunOptions { move_time, start_time, game_time, sandbox, no_sandbox, ..usual }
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
