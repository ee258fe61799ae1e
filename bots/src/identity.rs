//! How results and saved work name a bot.

use serde::{Deserialize, Serialize};

use crate::exec;

/// The name and version under which results and saved work record a bot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The label, or else the text as given.
    pub name: String,
    /// The text without its label.
    pub bot: String,
    /// This changes whenever the bot's play may have changed.
    pub version: String,
    /// Whether it is told secrets.
    pub cheat: bool,
}

impl Identity {
    /// The name of its kind, such as `mc` for `blind=mc:infer=off`, `exec` or `dir`.
    pub fn kind(&self) -> &str {
        self.bot.split(':').next().unwrap_or_default()
    }

    /// Whether it is another program.
    pub fn is_outside(&self) -> bool {
        [exec::NAME, exec::FOLDER_NAME].contains(&self.kind())
    }

    /// Whether its version comes from the user's own files: a program, or a file that an option names.
    pub fn has_files(&self) -> bool {
        self.is_outside() || self.version.contains('+')
    }

    /// Its name for people: a cheat is marked as one, unless its name says so already.
    pub fn marked_name(&self) -> String {
        if self.cheat && !self.name.starts_with("cheat") { format!("{} (cheat)", self.name) } else { self.name.clone() }
    }
}
