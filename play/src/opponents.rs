//! The bots that the page may choose among. It chooses by name from this list, and never writes a bot's text itself.

use std::sync::{Arc, OnceLock};

use shell_sprint_bots::{BadBot, BotContext, BotSpec, CancelToken, Identity, Monitor, Player, PreparedBot};
use shell_sprint_engine::{Game, Rules, TURTLES};
use shell_sprint_sim::Error;

use crate::ServerOptions;
use crate::refusal::Refusal;

const HINT_BOT: &str = "mc";
const DEFAULT_PLAYERS: usize = 4;
/// These easy opponents are offered beside each kind of bot.
const CARELESS: [&str; 2] = ["greedy:mistakes=0.3", "neural:mistakes=0.3"];
/// A newcomer can beat these. They fill the suggested table unless the command line names others.
const DEFAULT_OPPONENTS: [&str; 4] = [CARELESS[0], "child", "greedy", "random"];

/// A bot under one set of rules, which is prepared for each table size when that is first needed.
struct LazyBot {
    spec: BotSpec,
    /// There is a context for each table size from 2 up that the deck can seat.
    contexts: Arc<[BotContext]>,
    by_size: [OnceLock<PreparedBot>; TURTLES + 1],
}

impl LazyBot {
    fn new(spec: BotSpec, contexts: &Arc<[BotContext]>) -> Self {
        Self { spec, contexts: contexts.clone(), by_size: Default::default() }
    }

    /// This may train for a second. Two threads that race share the training through the context.
    fn prepared(&self, players: usize) -> Result<&PreparedBot, BadBot> {
        let slot = &self.by_size[players];
        match slot.get() {
            Some(prepared) => Ok(prepared),
            None => self.spec.prepare(&self.contexts[players - 2]).map(|built| slot.get_or_init(|| built)),
        }
    }
}

pub struct Opponents {
    pub table_sizes: Vec<usize>,
    /// The size of the table that the page starts out with.
    pub suggested_players: usize,
    /// The names of the bots at that table.
    pub suggested_bots: Vec<String>,
    offered: Vec<LazyBot>,
    /// The bot that gives hints under the server's rules, and under the log's.
    hint_bots: Vec<LazyBot>,
    /// The names of the kinds of bot that are told the roles.
    cheats: Vec<&'static str>,
}

impl Opponents {
    pub fn new(options: &ServerOptions, cancel: &CancelToken) -> Result<Self, Error> {
        let (registry, run) = (options.run.registry.snapshot(), options.run.hiding(&options.bots));
        let monitor = Monitor::new().with_cancel(cancel.clone());
        let contexts_of = |rules: &Rules| -> Arc<[BotContext]> {
            let sizes = (2..=TURTLES).filter(|&players| rules.seat(players).is_ok());
            sizes.map(|players| run.context(rules, players, monitor.clone())).collect()
        };
        let contexts = contexts_of(&options.rules);
        let log_contexts = options.log.as_ref().map(|log| contexts_of(&log.rules));
        let hint_bot = registry.spec(HINT_BOT)?;
        let hint_bots =
            [&contexts].into_iter().chain(&log_contexts).map(|it| LazyBot::new(hint_bot.clone(), it)).collect();

        let kinds = registry.kinds().iter().filter(|kind| !kind.needs_a_value());
        let built_in = kinds.map(|kind| kind.name()).chain(CARELESS).map(|bot| registry.spec(bot));
        let mut offered: Vec<LazyBot> = Vec::new();
        for spec in options.bots.iter().cloned().map(Ok).chain(built_in) {
            let spec = spec?;
            if offered.iter().all(|known| known.spec.name() != spec.name()) {
                offered.push(LazyBot::new(spec, &contexts));
            }
        }
        let wanted = if options.bots.is_empty() { DEFAULT_PLAYERS } else { options.bots.len() + 1 };
        let suggested_players = options.players.unwrap_or(wanted.min(contexts.len() + 1));
        // A program that cannot be started, or a file that will not do, is reported now, before anybody sits down with it.
        for bot in offered.iter().filter(|bot| bot.spec.identity().has_files()) {
            bot.prepared(suggested_players)?;
        }
        let is_offered = |name: &&str| offered.iter().any(|bot| bot.spec.name() == *name);
        let suggested_bots = match &options.bots[..] {
            [] => DEFAULT_OPPONENTS.into_iter().filter(is_offered).map(String::from).collect(),
            named => named.iter().map(|spec| spec.name().into()).collect(),
        };
        let table_sizes = contexts.iter().map(BotContext::players).collect();
        let cheats = registry.kinds().iter().filter(|kind| kind.is_cheat()).map(|kind| kind.name()).collect();
        Ok(Self { table_sizes, suggested_players, suggested_bots, offered, hint_bots, cheats })
    }

    pub fn identities(&self) -> impl Iterator<Item = Identity> {
        self.offered.iter().map(|bot| bot.spec.identity())
    }

    /// Whether a name in a log is that of a cheat.
    pub fn names_a_cheat(&self, name: &str) -> bool {
        name.split(':').next().is_some_and(|kind| self.cheats.contains(&kind))
    }

    /// `players` must be one of the table sizes.
    pub fn prepared(&self, name: &str, players: usize) -> Result<&PreparedBot, Refusal> {
        let bot = self.offered.iter().find(|bot| bot.spec.name() == name).ok_or_else(|| {
            Refusal::Invalid("That bot is not on offer. Name it on the command line of `shell-sprint play`.".into())
        })?;
        Ok(bot.prepared(players)?)
    }

    /// A new instance of the bot that gives hints, for a game of this server or of its log.
    pub fn hint_bot(&self, game: &Game) -> Result<Player, Refusal> {
        let bot = self.hint_bots.iter().find(|bot| bot.contexts.first().map(BotContext::rules) == Some(game.rules()));
        let mut player = bot.ok_or(Refusal::Missing)?.prepared(game.players())?.player();
        player.new_game();
        Ok(player)
    }
}

impl From<BadBot> for Refusal {
    fn from(error: BadBot) -> Self {
        Self::Failed(error.to_string())
    }
}
