//! The `shell-sprint` command line, as a library.
//!
//! To add a strategy, implement [`Bot`], describe it with a [`Kind`], and hand [`main`] a [`Registry`] that has it.

mod args;
mod cli;
mod commands;
mod console;
mod input;
mod session;
mod vary;

use std::process::ExitCode;

use clap::Parser;
pub use shell_sprint_bots::{Beliefs, Bot, BotOption, Kind, Options, Registry, Setting};
pub use shell_sprint_engine::{Board, Card, Cards, Colour, Dice, Move, Rules, Spot, Target, Turn, View};
use shell_sprint_sim::Error;

/// Runs the command in this process's arguments, with these kinds of bot.
pub fn main(registry: Registry) -> ExitCode {
    let (status, message) = match cli::Cli::parse().command.execute(&registry) {
        Ok(()) | Err(Error::PipeClosed) => (0, None),
        Err(Error::Failed(message)) => (1, Some(message)),
        Err(Error::BadInput(message)) => (2, Some(message)),
        Err(Error::Interrupted) => (session::INTERRUPTED, None),
    };
    if let Some(message) = message {
        console::say(&format!("error: {message}"));
    }
    ExitCode::from(status)
}
