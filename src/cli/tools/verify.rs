//! `shell-sprint verify`

use clap::{ArgAction, Command};
use shell_sprint_jobs::{Arguments, Verified, verify};
use shell_sprint_reports::words::counted;
use shell_sprint_sim::Error;

use crate::cli::flags::{command, format, log_to_read};
use crate::cli::{console, showing};

pub fn definition() -> Command {
    let examples = "Examples:
  shell-sprint verify games.jsonl
  zcat games.jsonl.gz | shell-sprint verify -";
    command("verify", "Replay a game log, and check every move, draw, board and score against the rules", examples)
        .args([log_to_read().action(ArgAction::Append), format("The form of standard output")])
}

pub fn execute(mut given: Arguments) -> Result<(), Error> {
    let format = showing::format(&mut given)?;
    let Verified { games, turns } = verify(given.paths(Arguments::UNNAMED))?;
    console::print(&match &*format {
        "json" => format!("{}\n", serde_json::json!({ "format": 1, "games": games, "turns": turns })),
        "csv" => format!("games,turns\n{games},{turns}\n"),
        _ => format!("Checked {} and {}: no fault.\n", counted(games, "game"), counted(turns, "turn")),
    })
}
