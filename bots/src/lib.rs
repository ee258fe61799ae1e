//! The players of Shell Sprint.
//!
//! A strategy is a [`Bot`], and a [`BotKind`] gives it a name and says what it can do. A [`Registry`] of kinds turns
//! what a user typed into a checked [`BotSpec`]. For one [`BotContext`] that becomes a [`PreparedBot`], which makes a
//! [`Player`] for each seat.

mod bad_bot;
mod beliefs;
mod bot;
mod builtin;
mod cache;
mod cancel;
mod cheat;
mod context;
pub mod encoding;
pub mod exec;
mod fault;
mod identity;
mod kind;
mod lane_bot;
mod mistakes;
mod monitor;
mod option_files;
mod options;
mod player;
mod prepared;
mod probe;
mod registry;
mod spec;
mod stepped;
mod sync;

pub use bad_bot::BadBot;
pub use beliefs::Beliefs;
pub use bot::{Bot, Decision};
pub use builtin::network::{Adaptation, Training, Weights};
pub use cache::Cache;
pub use cancel::CancelToken;
pub use context::{BotContext, DEFAULT_MOVE_TIME};
pub use fault::Fault;
pub use identity::Identity;
pub use kind::{BotKind, PrepareError};
pub use lane_bot::{LaneBot, play_in_lanes};
pub use monitor::{Monitor, Progress};
pub use options::{BotOption, OptionValues};
pub use player::{BatchKey, Choice, Player};
pub use prepared::PreparedBot;
pub use probe::{Answers, Probe};
pub use registry::Registry;
pub use spec::BotSpec;
pub use stepped::{GameFault, SeatFault, SteppedGame};
