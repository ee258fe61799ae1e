//! `shell-sprint verify`

use std::path::PathBuf;

use crate::cli::console;
use crate::cli::values::OutputFormat;
use crate::jobs::{self, Verified};
use shell_sprint_reports::words::counted;
use shell_sprint_sim::Error;

/// Replay a game log, and check every move, draw, board and score against the rules
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A log from this program or any other. `-` is standard input
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,

    /// The form of standard output
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

const EXAMPLES: &str = "Examples:
  shell-sprint verify games.jsonl
  zcat games.jsonl.gz | shell-sprint verify -";

impl Args {
    pub fn execute(self) -> Result<(), Error> {
        let Verified { games, turns } = jobs::verify(&self.logs)?;
        console::print(&match self.format {
            OutputFormat::Table => {
                format!("Checked {} and {}: no fault.\n", counted(games, "game"), counted(turns, "turn"))
            }
            OutputFormat::Json => format!("{}\n", serde_json::json!({ "format": 1, "games": games, "turns": turns })),
            OutputFormat::Csv => format!("games,turns\n{games},{turns}\n"),
        })
    }
}
