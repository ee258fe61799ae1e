//! The game log: JSON Lines, with a header and then a game a line.

mod dice;
mod read;
mod write;

pub use read::{LoggedGame, MAX_LINE, Reader};
pub(crate) use write::{Course, quoted, write_line};
pub use write::{header, write_game};

/// The version of the log's format.
const FORMAT: u32 = 1;
