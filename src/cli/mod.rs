//! The command line: flags to jobs, and results to the terminal. Nothing else knows clap, signals or exit codes.

mod command_line;
mod commands;
mod console;
mod field_flags;
mod judging_flags;
mod outside_flags;
mod progress;
mod rules_flags;
mod run_flags;
mod showing;
mod signals;
mod study_flags;
mod values;

use std::process::ExitCode;

use clap::Parser;
use shell_sprint_bots::Registry;
use shell_sprint_sim::Error;

/// Runs the command in this process's arguments, with these kinds of bot.
pub fn main(registry: Registry) -> ExitCode {
    console::tell_of_each_panic_once();
    let (status, message) = match commands::Cli::parse().command.execute(&registry) {
        Ok(()) | Err(Error::PipeClosed) => (0, None),
        Err(Error::Failed(message)) => (1, Some(message)),
        Err(Error::BadInput(message)) => (2, Some(message)),
        Err(Error::Interrupted) => (signals::INTERRUPTED, None),
    };
    if let Some(message) = message {
        console::say(&format!("error: {message}"));
    }
    signals::die_if_typed();
    ExitCode::from(status)
}
