//! What a server is started with.

use std::net::Ipv4Addr;

use shell_sprint_bots::BotSpec;
use shell_sprint_engine::Rules;
use shell_sprint_jobs::RunOptions;
use shell_sprint_jobs::store::DataFolder;

use crate::GameLog;

/// What the command line decides. The page can change none of it.
pub struct ServerOptions {
    /// The rules of every new game.
    pub rules: Rules,
    /// The seed of every deal.
    pub seed: u64,
    /// The bots to offer beside every kind of the registry. One that is here twice gets two seats of the suggested table.
    pub bots: Vec<BotSpec>,
    /// The size of the suggested table.
    pub players: Option<usize>,
    /// The length of the suggested series.
    pub series: Option<usize>,
    /// The bots that can be named, and the limits on outside ones.
    pub run: RunOptions,
    /// Where games are recorded, and watched from.
    pub log: Option<GameLog>,
    /// Where tables are saved. Without it they end with the server.
    pub data: Option<DataFolder>,
    /// The address to listen on for phones. Without it, the server listens on 127.0.0.1 and asks for no secret.
    pub listen: Option<Ipv4Addr>,
    /// The port to listen on. `None` is the default port, or any other if that is taken.
    pub port: Option<u16>,
    /// The function that shows a warning to whoever started the server.
    pub notify: fn(&str),
}
