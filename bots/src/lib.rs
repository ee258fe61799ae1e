//! The players of Shell Sprint.
//!
//! A [`Registry`] of [`Kind`]s turns what a user typed into a checked [`Recipe`]. For one [`Setting`], a recipe becomes
//! a [`Contender`], which seats any number of [`Player`]s. A strategy itself is a [`Bot`].

mod bot;
pub mod exec;
mod greedy;
mod hiding;
pub mod interrupt;
mod kind;
mod learned;
mod mc;
mod options;
mod player;
mod random;
mod registry;
mod setting;
mod training;

pub use bot::{Beliefs, Bot};
pub use kind::Kind;
pub use options::{BotOption, Options};
pub use player::{Contender, Fault, Identity, Player};
pub use registry::{BadBot, Recipe, Registry};
pub use setting::Setting;
