//! Earlier names, which keep working.

use std::sync::Arc;

use shell_sprint_bots::{BotContext, PreparedBot};

#[doc(hidden)]
#[deprecated(note = "renamed to `CheckpointStore`")]
pub use crate::CheckpointStore as Keeper;
use crate::{CheckpointStore, Roster, Runner, SavedStage, Schedule};

#[doc(hidden)]
#[deprecated(note = "renamed to `Roster`")]
pub type Cast = Roster;

impl Roster {
    #[doc(hidden)]
    #[deprecated(note = "renamed to `context`")]
    pub fn setting(&self) -> &BotContext {
        self.context()
    }

    #[doc(hidden)]
    #[deprecated(note = "renamed to `bots`")]
    pub fn contenders(&self) -> &[PreparedBot] {
        self.bots()
    }
}

impl Runner {
    #[must_use]
    #[doc(hidden)]
    #[deprecated(note = "renamed to `with_store`")]
    pub fn with_keeper(self, store: Arc<dyn CheckpointStore>, saved: Vec<SavedStage>) -> Self {
        self.with_store(store, saved)
    }
}

impl Schedule {
    #[must_use]
    #[doc(hidden)]
    #[deprecated(note = "renamed to `with_bots_at`")]
    pub fn recast(self, places: &[usize]) -> Self {
        self.with_bots_at(places)
    }
}
