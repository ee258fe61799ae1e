//! The command line: flags to jobs, and results to the terminal. Nothing else knows clap, signals or exit codes.

mod caller;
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

use std::cell::Cell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use shell_sprint_bots::{Monitor, Registry};
use shell_sprint_sim::{Error, printable};

use self::caller::{Caller, Host};
use crate::jobs::{JobError, Output};

/// Runs the command in this process's arguments, with these kinds of bot.
pub fn main(registry: Registry) -> ExitCode {
    in_a_terminal(None, &std::env::args_os().skip(1).collect::<Vec<_>>(), &registry).into()
}

/// [`main`] for a process that a script has started, such as a Python one. `program` is that script, and `arguments`
/// follow its name. Returns the exit status.
pub fn main_of_script(program: PathBuf, arguments: &[OsString], registry: &Registry) -> u8 {
    in_a_terminal(Some(program), arguments, registry)
}

/// Carries out the command of an experiment, and returns its results in place of printing them. `--dry-run` has none.
///
/// ```
/// use shell_sprint::{Monitor, Registry};
///
/// let words = ["run", "greedy", "random", "--games=1k", "--seed=1"].map(String::from);
/// let output = shell_sprint::run_command(&words, &Registry::builtin(), Monitor::new())?;
/// assert_eq!(output.unwrap().json["games"], 1000);
/// # Ok::<(), shell_sprint::Error>(())
/// ```
pub fn run_command(
    words: &[String],
    registry: &Registry,
    monitor: Monitor,
) -> Result<Option<Output<()>>, JobError<()>> {
    let command = commands::parse_experiment(words)?;
    let host = Some(Host { monitor, output: Cell::new(None) });
    let caller = Caller { registry, words: words.to_vec(), program: None, host };
    let ended = command.execute(&caller);
    let output = caller.host.and_then(|host| host.output.take());
    match ended {
        Ok(()) => Ok(output),
        Err(error) => Err(JobError { error, output: output.map(Box::new) }),
    }
}

fn in_a_terminal(program: Option<PathBuf>, arguments: &[OsString], registry: &Registry) -> u8 {
    console::tell_of_each_panic_once();
    let name = program.clone().map(OsString::from).or_else(|| std::env::args_os().next()).unwrap_or_default();
    let words: Vec<String> = arguments.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let command = match commands::Cli::try_parse_from([name].iter().chain(arguments)) {
        Ok(parsed) => parsed.command,
        // Clap would quote the word as it is.
        Err(error) if error.use_stderr() && words.iter().any(|word| printable(word) != *word) => {
            console::say(error.to_string().trim_end());
            return 2;
        }
        Err(error) => error.exit(),
    };
    let (status, message) = match command.execute(&Caller { registry, words, program, host: None }) {
        Ok(()) | Err(Error::PipeClosed) => (0, None),
        Err(Error::Failed(message)) => (1, Some(message)),
        Err(Error::BadInput(message)) => (2, Some(message)),
        Err(Error::Interrupted) => (signals::INTERRUPTED, None),
    };
    if let Some(message) = message {
        console::say(&format!("error: {message}"));
    }
    signals::die_if_typed();
    status
}
