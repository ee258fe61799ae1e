//! The state of one server.

use shell_sprint_bots::CancelToken;

use crate::ServerOptions;
use crate::opponents::Opponents;
use crate::tables::OpenTables;

/// Everything that requests share.
pub(crate) struct App {
    pub options: ServerOptions,
    pub opponents: Opponents,
    pub tables: OpenTables,
    pub cancel: CancelToken,
    /// Lets a browser tell that the table it remembers was an earlier server's.
    pub instance: u32,
}
