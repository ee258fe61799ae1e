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
mod slurm;
mod sweep;
mod train;
mod tune;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};
use shell_sprint_bots::Registry;
use shell_sprint_sim::Error;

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
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        match self {
            Self::Run(args) => args.execute(registry),
            Self::Compare(args) => args.execute(registry),
            Self::Tune(args) => args.execute(registry),
            Self::League(args) => args.execute(registry),
            Self::Review(args) => args.execute(registry),
            Self::Export(args) => args.execute(registry),
            Self::Balance(args) => args.execute(registry),
            Self::Sweep(args) => args.execute(registry),
            Self::Search(args) => args.execute(registry),
            Self::Train(args) => args.execute(registry),
            #[cfg(feature = "play")]
            Self::Play(args) => args.execute(registry),
            Self::Bots(args) => args.execute(registry),
            Self::CheckBot(args) => args.execute(registry).inspect_err(console::tell_of_interrupt),
            Self::Replay(args) => args.execute(registry),
            Self::Verify(args) => args.execute(),
            Self::Rules(args) => args.execute(),
            Self::Merge(args) => args.execute(registry),
            Self::Slurm(args) => {
                args.execute(|words| parse(words).map(drop), |words| parse(words)?.command.execute(registry))
            }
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
