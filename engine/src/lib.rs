//! The game of Shell Sprint. Nothing here reads a file, and nothing allocates during play.
//!
//! [`Game`] is the reference engine, and reads like the rules. [`Batch`] plays many games at once in vector
//! registers and is tested to equal it. A [`Record`] is a game with its history, and hands each seat a [`View`].

mod atlas;
mod board;
mod builder;
mod card;
mod cards;
mod chance;
mod colour;
mod drafts;
mod effect;
mod error;
mod expansion;
mod game;
mod keys;
mod lanes;
mod moves;
mod names;
mod outcome;
mod public;
mod record;
mod referee;
mod route;
mod rules;
mod sampler;
mod saved;
mod series;
mod settings;
mod spelling;
mod stored;
mod table;
mod tabulate;
mod turtles;
mod view;
mod words;

pub use atlas::{Atlas, Position, SLOTS};
pub use board::{Board, Spot};
pub use builder::RulesBuilder;
pub use card::{Card, MAX_DEFINITIONS, Move, Target};
pub use cards::{Cards, Hand};
pub use chance::{Dice, Key, Stream};
pub use colour::Colour;
pub use drafts::{check_name, split_colour};
pub use effect::{Effect, Land, Riders, Stone};
pub use error::RulesError;
pub use expansion::{CardDefinition, MAX_FIELDS};
pub use game::Game;
pub use keys::RuleKey;
pub use lanes::{
    AgentDeal, AgentEngine, AgentGames, BATCH, Batch, BatchSeats, Lockstep, MoveLogs, OddsByHypothesis, Outcomes,
    Plane, Simd, Supposed, each_lane,
};
pub use moves::{Movable, Moves};
pub use names::NamedMove;
pub use outcome::{Outcome, SHARE, Standing};
pub use public::{PublicGame, SeatKnowledge};
pub use record::Record;
pub use referee::Breach;
pub use route::Route;
pub use rules::Rules;
pub use sampler::{Odds, Sampler};
pub use saved::{SavedRecord, WrittenTurn};
pub use series::Series;
pub use spelling::{nearest, suggestion};
pub use table::{MoveTable, PAGE_SLOTS, Policies, Policy};
pub use view::{Turn, View};
pub use words::{means_total, target_named};

/// The number of turtles, which is also the largest number of players.
pub const TURTLES: usize = 5;
/// The largest hand that rules may ask for.
pub const MAX_HAND: usize = 8;

/// Whether the engine was built for debugging, which makes it many times slower.
#[doc(hidden)]
pub const IS_DEBUG_BUILD: bool = cfg!(debug_assertions);
