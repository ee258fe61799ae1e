//! The list of commands.

use clap::{Parser, Subcommand};
use shell_sprint_bots::Registry;
use shell_sprint_sim::Error;

use crate::commands;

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
    Run(commands::run::Args),
    Compare(commands::compare::Args),
    Tune(commands::tune::Args),
    Balance(commands::balance::Args),
    Sweep(commands::sweep::Args),
    Search(commands::search::Args),
    Play(commands::play::Args),
    Bots(commands::bots::Args),
    CheckBot(commands::check_bot::Args),
    Replay(commands::replay::Args),
    Verify(commands::verify::Args),
    Rules(commands::rules::Args),
    Merge(commands::merge::Args),
    Slurm(commands::slurm::Args),
    Completions(commands::completions::Args),
    Manual(commands::manual::Args),
}

impl Command {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        match self {
            Self::Run(args) => args.execute(registry),
            Self::Compare(args) => args.execute(registry),
            Self::Tune(args) => args.execute(registry),
            Self::Balance(args) => args.execute(registry),
            Self::Sweep(args) => args.execute(registry),
            Self::Search(args) => args.execute(registry),
            Self::Play(args) => args.execute(registry),
            Self::Bots(args) => args.execute(registry),
            Self::CheckBot(args) => args.execute(registry),
            Self::Replay(args) => args.execute(registry),
            Self::Verify(args) => args.execute(),
            Self::Rules(args) => args.execute(registry),
            Self::Merge(args) => args.execute(registry),
            Self::Slurm(args) => args.execute(registry),
            Self::Completions(args) => args.execute(registry),
            Self::Manual(args) => args.execute(registry),
        }
    }
}
