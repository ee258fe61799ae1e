//! What a server is started with.

use shell_sprint_bots::BotSpec;
use shell_sprint_engine::Rules;
use shell_sprint_jobs::RunOptions;

use crate::GameLog;

/// What the command line decides. The page can change none of it.
pub struct ServerOptions {
    /// The rules of every new game.
    pub rules: Rules,
    /// The seed of every deal.
    pub seed: u64,
    /// Offered beside every kind of the registry. One that is here twice gets two seats of the suggested table.
    pub bots: Vec<BotSpec>,
    /// The size of the suggested table.
    pub players: Option<usize>,
    /// The length of the suggested series.
    pub series: Option<usize>,
    /// The bots that can be named, and the limits on outside ones.
    pub run: RunOptions,
    /// Where games are recorded, and watched from.
    pub log: Option<GameLog>,
    /// `None` is the usual port, or any other if that is taken.
    pub port: Option<u16>,
    /// Where to tell whoever started the server of a fault.
    pub notify: fn(&str),
}
