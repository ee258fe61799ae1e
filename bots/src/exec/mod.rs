//! Bots that are other programs: `exec:COMMAND` and `dir:FOLDER`. They read a JSON object a line, and answer in kind.
//!
//! A `Program` is the checked command. Each seat holds a [`Conversation`] with a `Process` of it, which is a `Family`
//! (the bot and all that it starts) and its `Pipes`.

mod activity;
mod clock;
mod conversation;
mod exchange;
mod family;
mod folder;
mod hashes;
mod launcher;
mod locating;
mod messages;
mod opinion;
mod pipes;
mod process;
mod program;
mod sandbox;
mod sources;
mod words;

pub use activity::{Activities, Activity, ErrorText, MoveTimes};
pub use conversation::Conversation;
pub use exchange::Exchange;
pub use family::{kill_all, kill_all_of};
pub use folder::is_clutter;
pub(crate) use hashes::FileHashes;
pub(crate) use launcher::Launcher;
pub use messages::write_view;
pub(crate) use program::Program;
pub use sandbox::Sandbox;

/// What stands before the colon in place of a kind's name.
pub(crate) const NAME: &str = "exec";
/// The same for a bot that is a folder.
pub(crate) const FOLDER_NAME: &str = "dir";
