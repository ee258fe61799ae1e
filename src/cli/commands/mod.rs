//! The list of commands, each of which has a file.

mod balance;
mod bots;
mod check_bot;
mod compare;
mod completions;
mod export;
mod league;
mod manual;
mod merge;
#[cfg(feature = "play")]
mod play;
mod replay;
mod review;
mod rules;
mod run;
mod search;
mod series;
mod slurm;
mod sweep;
mod train;
mod tune;
mod verify;

use clap::parser::ValueSource;
use clap::{CommandFactory, Parser, Subcommand};
use shell_sprint_sim::Error;

use super::caller::Caller;
use super::console;

/// Tournaments and simulations of Shell Sprint, a turtle race with secret roles.
#[derive(Parser)]
#[command(name = "shell-sprint", version, max_term_width = 80, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

const EXAMPLES: &str = "Examples:
  shell-sprint run random greedy mc --series 5
  shell-sprint help run";

#[derive(Subcommand)]
pub enum Command {
    Run(run::Args),
    Compare(compare::Args),
    Tune(tune::Args),
    League(league::Args),
    Review(review::Args),
    Export(export::Args),
    Balance(balance::Args),
    Sweep(sweep::Args),
    Search(search::Args),
    Series(series::Args),
    Train(train::Args),
    #[cfg(feature = "play")]
    Play(play::Args),
    Bots(bots::Args),
    CheckBot(check_bot::Args),
    Replay(replay::Args),
    Verify(verify::Args),
    Rules(rules::Args),
    Merge(merge::Args),
    Slurm(slurm::Args),
    Completions(completions::Args),
    Manual(manual::Args),
}

impl Command {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        match self {
            Self::Run(args) => args.execute(caller),
            Self::Compare(args) => args.execute(caller),
            Self::Tune(args) => args.execute(caller),
            Self::League(args) => args.execute(caller),
            Self::Review(args) => args.execute(caller),
            Self::Export(args) => args.execute(caller),
            Self::Balance(args) => args.execute(caller),
            Self::Sweep(args) => args.execute(caller),
            Self::Search(args) => args.execute(caller),
            Self::Series(args) => args.execute(caller),
            Self::Train(args) => args.execute(caller),
            #[cfg(feature = "play")]
            Self::Play(args) => args.execute(caller),
            Self::Bots(args) => args.execute(caller.registry),
            Self::CheckBot(args) => args.execute(caller).inspect_err(console::tell_of_interrupt),
            Self::Replay(args) => args.execute(caller.registry),
            Self::Verify(args) => args.execute(),
            Self::Rules(args) => args.execute(caller),
            Self::Merge(args) => args.execute(caller),
            Self::Slurm(args) => args.execute(
                caller.program.as_deref(),
                |words| parse(words).map(|_| flags_for_merge(words)),
                |words| parse(words)?.command.execute(caller),
            ),
            Self::Completions(args) => args.execute(Cli::command()),
            Self::Manual(args) => args.execute(Cli::command()),
        }
    }
}

/// A command that `slurm` is to submit.
fn parse(words: &[String]) -> Result<Cli, Error> {
    Cli::try_parse_from(["shell-sprint"].into_iter().chain(words.iter().map(String::as_str))).map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        let message = error.to_string();
        let message = message.strip_prefix("error: ").unwrap_or(&message).trim_end();
        Error::BadInput(format!("{message}\nThe options of `slurm` itself go before `{}`.", words[0]))
    })
}

/// The flags that were typed in a valid command and that `merge` has too. They are read off the two definitions, so that
/// no flag can be forgotten.
fn flags_for_merge(words: &[String]) -> Vec<String> {
    let program = Cli::command();
    let matches =
        program.clone().get_matches_from(["shell-sprint"].into_iter().chain(words.iter().map(String::as_str)));
    let (_, typed) = matches.subcommand().expect("a valid command has a name");
    let mut flags = Vec::new();
    for argument in program.find_subcommand("merge").expect("there is such a command").get_arguments() {
        let id = argument.get_id().as_str();
        let is_typed = typed.try_contains_id(id).is_ok() && typed.value_source(id) == Some(ValueSource::CommandLine);
        let Some(name) = argument.get_long().filter(|_| is_typed) else { continue };
        flags.extend(typed.get_raw(id).into_iter().flatten().map(|value| match argument.get_action().takes_values() {
            true => format!("--{name}={}", value.to_string_lossy()),
            false => format!("--{name}"),
        }));
    }
    flags
}

/// A command whose results a program can be given.
pub fn parse_experiment(words: &[String]) -> Result<Command, Error> {
    use Command::{Balance, Compare, League, Merge, Review, Run, Search, Series, Sweep, Tune};
    let command = Cli::try_parse_from(["shell-sprint"].into_iter().chain(words.iter().map(String::as_str)))
        .map_err(|error| Error::BadInput(without_usage(&error.to_string()).into()))?
        .command;
    match command {
        Run(_) | Compare(_) | Tune(_) | League(_) | Review(_) | Balance(_) | Sweep(_) | Search(_) | Series(_)
        | Merge(_) => Ok(command),
        _ => Err(Error::BadInput(format!("`{}` is no experiment. Give it to the command line.", words[0]))),
    }
}

/// What is wrong, without the lines that tell a person at a terminal where to look.
fn without_usage(message: &str) -> &str {
    let message = message.strip_prefix("error: ").unwrap_or(message);
    ["\n\nUsage:", "\n\nFor more information"].iter().fold(message, |rest, end| rest.split(end).next().unwrap_or(rest))
}
