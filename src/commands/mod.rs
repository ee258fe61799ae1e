//! A file for each command.

pub mod balance;
pub mod bots;
pub mod check_bot;
pub mod compare;
pub mod completions;
pub mod manual;
pub mod merge;
pub mod play;
pub mod replay;
pub mod rules;
pub mod run;
pub mod search;
pub mod slurm;
pub mod sweep;
pub mod tune;
pub mod verify;
