//! The game log: JSON Lines, with a header and then a game a line.

mod dice;
mod game;
mod game_line;
mod read;
mod word;
mod write;

pub use game::LoggedGame;
pub(crate) use game_line::parse_game;
pub use read::{MAX_LINE, Reader};
pub(crate) use write::{GameMoves, quoted, write_line};
pub use write::{header, write_game};

/// The version of the log's format.
const FORMAT: u32 = 1;
