//! Shell Sprint in a browser.
//!
//! A [`Server`] holds every game and its secrets, and the page only draws what it is told: it knows no rule of
//! movement or legality. Replies are built in one module, `replies`, so that what can reach the page is read in one place.

mod app;
mod assets;
mod card_sheet;
mod game_log;
mod hint;
mod motion;
mod network;
mod opponents;
mod options;
mod refusal;
mod replies;
mod rotation;
mod routes;
mod secret;
mod server;
mod table;
mod tables;

pub use card_sheet::card_sheet;
pub use game_log::GameLog;
pub use options::ServerOptions;
pub use server::Server;

/// The longest series that a table can play.
pub const MAX_SERIES: usize = 20;
