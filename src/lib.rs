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

/// What a user can ask for, and the types of the results.
pub mod jobs {
    pub use shell_sprint_bots::Cache;
    pub use shell_sprint_bots::exec::Sandbox;
    pub use shell_sprint_engine::Simd;
    pub use shell_sprint_jobs::{
        Balance, CheckBot, Compare, Export, Exported, FieldOptions, Job, JobError, JobResult, League, Merge, Merged,
        Output, Playtest, Review, Run, RunOptions, Search, SeriesLength, Start, StudyOptions, Sweep, Train, Tune,
        Verified, verify,
    };
    pub use shell_sprint_sim::Shard;
    pub use shell_sprint_sim::bot_check::{Check, CheckResults, Grade, Problem};
    pub use shell_sprint_sim::comparison::Verdict;
    pub use shell_sprint_sim::design::{DeckSize, Goal};
    pub use shell_sprint_sim::league::Status;
}

/// Rules from the files and flags that users write.
pub mod input {
    pub use shell_sprint_jobs::input::{RulesSource, rule_axes};
}

#[cfg(feature = "cli")]
pub use cli::{main, main_of_script, run_command};
pub use shell_sprint_bots::{
    Beliefs, Bot, BotContext, BotKind, BotOption, CancelToken, Decision, Fault, Monitor, OptionValues, PrepareError,
    Progress, Registry, SteppedGame,
};
pub use shell_sprint_engine::{
    Atlas, Board, Card, Cards, Colour, Dice, Effect, Game, Key, Land, Move, MoveTable, NamedMove, Position, Riders,
    Rules, Sampler, Series, Spot, Standing, Stone, Stream, Target, Turn, View,
};
pub use shell_sprint_sim::{Axis, Error, Estimate, OnFault};
