//! The game of Shell Sprint. Nothing here reads a file, and nothing allocates during play.
//!
//! [`Game`] is the reference engine, and reads like the rules. [`Batch`] plays many games at once in vector
//! registers and is tested to equal it. A [`Record`] is a game with its history, and hands each seat a [`View`].

mod atlas;
mod board;
mod card;
mod cards;
mod chance;
mod colour;
mod game;
mod lanes;
mod outcome;
mod record;
mod referee;
mod rules;
mod sampler;
mod settings;
mod spelling;
mod table;
mod view;

pub use atlas::{Atlas, Position, SLOTS};
pub use board::{Board, Moves, Spot};
pub use card::{Card, Move, Target};
pub use cards::{Cards, Hand};
pub use chance::{Dice, Key, Stream};
pub use colour::Colour;
pub use game::Game;
pub use lanes::{BATCH, Batch, Outcomes, Plane, Simd, Sitting};
pub use outcome::{Outcome, SHARE, Standing};
pub use record::{Record, Turn};
pub use referee::Breach;
pub use rules::{Arrow, Order, Rules};
pub use sampler::{Odds, Sampler};
pub use settings::{RulesError, Settings};
pub use spelling::suggestion;
pub use table::{Policies, Policy, Table};
pub use view::View;

/// The number of turtles, which is also the largest number of players.
pub const TURTLES: usize = 5;
/// The largest hand that rules may ask for.
pub const MAX_HAND: usize = 8;
