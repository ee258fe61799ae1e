//! Bots that are other programs: `exec:COMMAND`. They read a JSON object a line, and answer in kind.
//!
//! A `Program` is the checked command. Each seat holds a [`Conversation`] with a `Process` of it, which is a `Family`
//! (the bot and all that it starts) and its `Pipes`.

mod clock;
mod conversation;
mod exchange;
mod family;
mod hashes;
mod messages;
mod pipes;
mod process;
mod program;
mod sources;
mod words;

pub use conversation::Conversation;
pub(crate) use conversation::Launcher;
pub use exchange::Exchange;
pub use family::{kill_all, kill_all_of};
pub(crate) use hashes::FileHashes;
pub(crate) use program::Program;

/// What stands before the colon in place of a kind's name.
pub(crate) const NAME: &str = "exec";
