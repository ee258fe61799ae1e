//! The command line. Nothing else knows clap, signals or exit codes.
//!
//! Clap turns the words into [`Arguments`](shell_sprint_jobs::Arguments). Those of an [experiment](experiments) go to its job, and [`showing`] prints
//! the results. Each of the other commands, the [`tools`], reads its own.

mod console;
mod experiments;
mod flags;
mod progress;
mod showing;
mod signals;
mod tools;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Command;
use shell_sprint_bots::exec::Host;
use shell_sprint_bots::{Monitor, Registry};
use shell_sprint_jobs::{JobError, Output, Request};
use shell_sprint_sim::{Error, printable};

/// Runs the command in this process's arguments, with these kinds of bot.
pub fn main(registry: Registry) -> ExitCode {
    std::env::current_exe().into_iter().for_each(|program| Host::of_program(program).install());
    in_a_terminal(None, &std::env::args_os().skip(1).collect::<Vec<_>>(), &registry).into()
}

/// [`main`] for a process that a script has started, such as a Python one. `program` is that script, and `words` follow
/// its name. Returns the exit status.
#[doc(hidden)]
pub fn main_of_script(program: PathBuf, words: &[OsString], registry: &Registry) -> u8 {
    in_a_terminal(Some(program), words, registry)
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
    let (command, mut given) =
        flags::parse(program(), ["shell-sprint".into()].iter().chain(words)).map_err(|error| {
            // The rest tells a person at a terminal where to look.
            let message = error.to_string();
            let ends = ["\n\nUsage:", "\n\nFor more information"].map(|end| message.find(end).unwrap_or(message.len()));
            Error::BadInput(message[..ends[0].min(ends[1])].trim_start_matches("error: ").into())
        })?;
    given.monitor = monitor.clone();
    showing::format(&mut given)?;
    let is_dry_run = given.switch("dry-run")?;
    let request = Request::new(&command, given, registry)?;
    if is_dry_run { Ok(request.dry_run(monitor).map(|()| None)?) } else { request.run(monitor).map(Some) }
}

/// Every command, with its flags and help.
fn program() -> Command {
    Command::new("shell-sprint")
        .about("Tournaments and simulations of Shell Sprint, a turtle race with secret roles")
        .after_help("Examples:\n  shell-sprint run random greedy mc --series 5\n  shell-sprint help run")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(80)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(experiments::definitions())
        .subcommands(tools::definitions())
}

fn in_a_terminal(script: Option<PathBuf>, words: &[OsString], registry: &Registry) -> u8 {
    console::tell_of_each_panic_once();
    let name = script.clone().map(OsString::from).or_else(|| std::env::args_os().next()).unwrap_or_default();
    let is_unprintable = |word: &OsString| printable(&word.to_string_lossy()) != word.to_string_lossy();
    let (command, given) = match flags::parse(program(), [name].iter().chain(words)) {
        Ok(parsed) => parsed,
        // Clap would quote the word as it is.
        Err(error) if error.use_stderr() && words.iter().any(is_unprintable) => {
            console::say(error.to_string().trim_end());
            return 2;
        }
        Err(error) => error.exit(),
    };
    let ended = match &*command {
        #[cfg(feature = "play")]
        "play" => tools::play::execute(given, registry),
        "bots" => tools::bots::execute(given, registry),
        "replay" => tools::replay::execute(given, registry),
        "serve" => tools::serve::execute(given, registry),
        "verify" => tools::verify::execute(given),
        "rules" => tools::rules::execute(given),
        "slurm" => tools::slurm::execute(given, registry, &program(), script),
        "completions" => tools::completions::execute(given, program()),
        "manual" => tools::manual::execute(program()),
        experiment => showing::carry_out(experiment, given, registry),
    };
    let (status, message) = match ended {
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
