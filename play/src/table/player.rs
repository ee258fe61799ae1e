//! One of a table's players.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{Player, PreparedBot};

use crate::refusal::Refusal;

const MAX_NAME: usize = 24;

/// What everybody may know of a player.
#[derive(Clone, Serialize, Deserialize)]
pub struct Occupant {
    pub name: String,
    pub is_person: bool,
    pub is_cheat: bool,
}

/// A person or a bot.
pub struct TablePlayer {
    pub occupant: Occupant,
    pub(super) has_seen_role: bool,
    /// It is dropped when the series ends, which ends its process if it has one.
    pub(super) bot: Option<Player>,
}

impl TablePlayer {
    pub fn person(name: &str) -> Result<Self, Refusal> {
        let name = name.trim();
        if !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Refusal::Invalid(format!("A name is 1 to {MAX_NAME} letters on one line.")));
        }
        Ok(Self::new(name, false, None))
    }

    pub fn bot(prepared: &PreparedBot) -> Self {
        Self::new(&prepared.identity().name, prepared.identity().cheat, Some(prepared.player()))
    }

    fn new(name: &str, is_cheat: bool, bot: Option<Player>) -> Self {
        let occupant = Occupant { name: name.to_owned(), is_person: bot.is_none(), is_cheat };
        Self { occupant, has_seen_role: false, bot }
    }

    pub fn is_person(&self) -> bool {
        self.occupant.is_person
    }
}
