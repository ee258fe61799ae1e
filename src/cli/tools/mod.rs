//! The commands that are no jobs. Each has a `definition` for clap, and an `execute`.

pub mod bots;
pub mod completions;
pub mod manual;
#[cfg(feature = "play")]
pub mod play;
pub mod replay;
pub mod rules;
pub mod serve;
pub mod slurm;
pub mod verify;

use clap::Command;

/// In the order in which the help lists them.
pub fn definitions() -> Vec<Command> {
    vec![
        #[cfg(feature = "play")]
        play::definition(),
        bots::definition(),
        replay::definition(),
        serve::definition(),
        verify::definition(),
        rules::definition(),
        slurm::definition(),
        completions::definition(),
        manual::definition(),
    ]
}
