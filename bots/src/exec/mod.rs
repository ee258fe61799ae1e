//! Bots that are other programs: `exec:COMMAND` and `dir:FOLDER`. They read and write one JSON object a line.
//!
//! A `Program` is the checked command, and a `Launcher` starts it. Each seat holds a [`Conversation`] with one
//! `BotProcess`, which is a `ProcessTree` (the bot and all that it starts) and its `Pipes`.

mod activity;
mod annotations;
mod clock;
mod command_files;
mod conversation;
mod exchange;
mod folder;
mod hashes;
mod host;
mod launcher;
mod locating;
mod messages;
mod pipes;
mod process;
mod process_tree;
mod program;
mod sandbox;
mod serving;
mod view_text;
mod words;

pub use activity::{Activities, Activity, ErrorText, MoveTimes};
pub use conversation::Conversation;
pub use exchange::Exchange;
pub use folder::is_clutter;
pub(crate) use hashes::FileHashes;
pub use host::Host;
pub(crate) use launcher::Launcher;
pub use process_tree::{kill_all, kill_all_of};
pub(crate) use program::Program;
pub use sandbox::Sandbox;
pub use serving::BotServer;
pub use view_text::ViewWriter;

/// This stands before the colon of a command, in place of a kind's name.
pub(crate) const NAME: &str = "exec";
/// This stands before the colon of a folder.
pub(crate) const FOLDER_NAME: &str = "dir";
