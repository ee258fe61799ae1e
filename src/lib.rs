//! Tournaments and simulations of Shell Sprint, a turtle race with secret roles.
//!
//! Everything that the `shell-sprint` command does is a [job](jobs): plain data that returns its results.
//!
//! ```
//! use shell_sprint::jobs::{Compare, Job, RunOptions};
//!
//! let output = Compare::new("greedy", "random").run(&RunOptions::seeded(1))?;
//! assert!(output.results[0].difference.low > 0.0);
//! print!("{}", output.text());
//! # Ok::<(), shell_sprint::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Run a tournament, compare bots or study a deck | [`jobs`] |
//! | Save, resume or split a run | [`jobs::RunOptions`] |
//! | Show progress, or cancel a run | [`Monitor`] |
//! | Read a rules file or a deck | [`input`] |
//! | Write a bot | [`Bot`], [`BotKind`] and [`Registry`] |
//! | Search from inside a bot | [`Sampler`] and [`Game`] |
//! | Play one game turn by turn | [`SteppedGame`] |
//!
//! # Features
//!
//! Both are on by default. `cli` is the command line, as the functions `main` and `run_command`, and `play` adds
//! the browser game to it.

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

#[cfg(feature = "cli")]
mod cli;
pub mod input;
pub mod jobs;
mod released;
mod store;

#[cfg(feature = "cli")]
pub use cli::{main, main_of_script, run_command};
#[doc(hidden)]
pub use released::*;
pub use shell_sprint_bots::{
    self as bots, Beliefs, Bot, BotContext, BotKind, BotOption, CancelToken, Decision, Fault, Monitor, OptionValues,
    Progress, Registry,
};
pub use shell_sprint_engine::{
    self as engine, Board, Card, Cards, Colour, Dice, Game, Key, Move, MoveTable, Rules, Sampler, Series, Spot, Stream,
    Target, Turn, View,
};
pub use shell_sprint_reports as reports;
pub use shell_sprint_sim::{self as sim, Axis, Error, Estimate, OnFault, SteppedGame};
