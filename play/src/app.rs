//! The state of one server.

use std::sync::Arc;

use shell_sprint_bots::CancelToken;

use crate::opponents::Opponents;
use crate::refusal::Refusal;
use crate::tables::OpenTables;
use crate::{GameLog, ServerOptions};

/// Everything that requests share.
pub(crate) struct App {
    pub options: Arc<ServerOptions>,
    pub opponents: Arc<Opponents>,
    pub tables: OpenTables,
    pub cancel: CancelToken,
    /// This random number lets a browser tell that the tables it remembers were an earlier server's.
    pub instance: u32,
}

impl App {
    pub fn log(&self) -> Result<&GameLog, Refusal> {
        self.options.log.as_ref().ok_or(Refusal::Missing)
    }
}
