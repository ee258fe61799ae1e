//! The state of one server.

use std::sync::{Arc, Mutex};

use shell_sprint_bots::CancelToken;
use shell_sprint_sim::locked;
use tokio::sync::Semaphore;

use crate::network::Listening;
use crate::opponents::Opponents;
use crate::refusal::Refusal;
use crate::tables::OpenTables;
use crate::{GameLog, ServerOptions};

/// Everything that requests share.
pub(crate) struct App {
    pub options: Arc<ServerOptions>,
    pub opponents: Arc<Opponents>,
    pub tables: OpenTables,
    pub listening: Option<Arc<Listening>>,
    /// The id of the table whose empty seats the join code leads to.
    pub invited: Mutex<Option<String>>,
    /// This limits the requests that are worked on at once.
    pub workers: Arc<Semaphore>,
    pub cancel: CancelToken,
    /// This random number lets a browser tell that the tables it remembers were an earlier server's.
    pub instance: u32,
}

impl App {
    pub fn invite_to(&self, table: &str) {
        *locked(&self.invited) = Some(table.into());
    }

    pub fn invited_table(&self) -> Option<String> {
        let invited = locked(&self.invited).clone();
        invited.filter(|id| self.tables.holds(id))
    }

    pub fn log(&self) -> Result<&GameLog, Refusal> {
        self.options.log.as_ref().ok_or(Refusal::Missing)
    }
}
