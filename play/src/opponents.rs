//! The bots that the page may choose among. It chooses by name from this list, and never writes a bot's text itself.

use std::sync::OnceLock;

use shell_sprint_bots::{BadBot, BotContext, BotSpec, CancelToken, Monitor, Player, PreparedBot};
use shell_sprint_engine::{Game, Rules, TURTLES};
use shell_sprint_sim::Error;

use crate::ServerOptions;
use crate::refusal::Refusal;

/// The bot that gives hints.
const ADVISER: &str = "mc";
const USUAL_PLAYERS: usize = 4;
/// Easy opponents, which are offered beside each kind of bot.
const CARELESS: [&str; 2] = ["greedy:mistakes=0.3", "neural:mistakes=0.3"];
/// A newcomer can beat these. They fill the suggested table unless the command line names others.
const FIRST_OPPONENTS: [&str; 4] = [CARELESS[0], "child", "greedy", "random"];

/// One bot, built for each table size when that is first needed.
pub struct Opponent {
    pub spec: BotSpec,
    by_size: [OnceLock<PreparedBot>; TURTLES + 1],
}

impl Opponent {
    fn new(spec: BotSpec) -> Self {
        Self { spec, by_size: Default::default() }
    }

    /// May train for a second. Two threads that race share the training through the context.
    fn prepared(&self, context: &BotContext) -> Result<&PreparedBot, BadBot> {
        let slot = &self.by_size[context.players()];
        match slot.get() {
            Some(prepared) => Ok(prepared),
            None => self.spec.prepare(context).map(|built| slot.get_or_init(|| built)),
        }
    }
}

pub struct Opponents {
    pub offered: Vec<Opponent>,
    /// The size of the table that the page starts out with.
    pub suggested_players: usize,
    /// The names of the bots at that table.
    pub suggested_bots: Vec<String>,
    adviser: Opponent,
    /// One for each table size that the deck can seat.
    contexts: Vec<BotContext>,
    /// The same for the log's rules, where they differ.
    log_contexts: Vec<BotContext>,
    log_adviser: Opponent,
    /// The names of the kinds that are told the roles.
    cheats: Vec<&'static str>,
}

impl Opponents {
    pub fn new(options: &ServerOptions, cancel: &CancelToken) -> Result<Self, Error> {
        let (registry, run) = (options.run.registry.snapshot(), options.run.hiding(&options.bots));
        let mut offered: Vec<Opponent> = Vec::new();
        let kinds = registry.kinds().iter().map(|kind| registry.spec(kind.name())).collect::<Result<Vec<_>, _>>()?;
        let careless = CARELESS.iter().map(|bot| registry.spec(bot)).collect::<Result<Vec<_>, _>>()?;
        for spec in options.bots.iter().chain(&kinds).chain(&careless) {
            if offered.iter().all(|known| known.spec.name() != spec.name()) {
                offered.push(Opponent::new(spec.clone()));
            }
        }
        let monitor = Monitor::new().with_cancel(cancel.clone());
        let contexts_of = |rules: &Rules| -> Vec<BotContext> {
            let sizes = (2..=TURTLES).filter(|&players| rules.seat(players).is_ok());
            sizes.map(|players| run.context(rules, players, monitor.clone())).collect()
        };
        let contexts = contexts_of(&options.rules);
        let wanted = if options.bots.is_empty() { USUAL_PLAYERS } else { options.bots.len() + 1 };
        let suggested_players = options.players.unwrap_or(wanted.min(contexts.len() + 1));
        // A program that cannot be started is better heard of now than after the table is laid.
        for opponent in offered.iter().filter(|opponent| opponent.spec.identity().is_outside()) {
            opponent.prepared(&contexts[suggested_players - 2])?;
        }
        let is_offered = |name: &&str| offered.iter().any(|opponent| opponent.spec.name() == *name);
        let suggested_bots = match &options.bots[..] {
            [] => FIRST_OPPONENTS.into_iter().filter(is_offered).map(String::from).collect(),
            named => named.iter().map(|spec| spec.name().into()).collect(),
        };
        let adviser = || registry.spec(ADVISER).map(Opponent::new);
        Ok(Self {
            offered,
            suggested_players,
            suggested_bots,
            adviser: adviser()?,
            contexts,
            log_contexts: options.log.as_ref().map_or(Vec::new(), |log| contexts_of(log.rules())),
            log_adviser: adviser()?,
            cheats: registry.kinds().iter().filter(|kind| kind.is_cheat()).map(|kind| kind.name()).collect(),
        })
    }

    /// Whether a name in a log is that of a cheat.
    pub fn names_a_cheat(&self, name: &str) -> bool {
        name.split(':').next().is_some_and(|kind| self.cheats.contains(&kind))
    }

    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.contexts.iter().map(BotContext::players)
    }

    pub fn prepared(&self, name: &str, players: usize) -> Result<&PreparedBot, Refusal> {
        let opponent = self.offered.iter().find(|opponent| opponent.spec.name() == name).ok_or_else(|| {
            Refusal::Invalid("That bot is not on offer. Name it on the command line of `shell-sprint play`.".into())
        })?;
        prepare(opponent, &self.contexts, players)
    }

    /// An adviser who is new to a game of this server, or of its log.
    pub fn adviser(&self, game: &Game) -> Result<Player, Refusal> {
        let (adviser, contexts) = if game.rules() == self.contexts[0].rules() {
            (&self.adviser, &self.contexts)
        } else {
            (&self.log_adviser, &self.log_contexts)
        };
        let mut adviser = prepare(adviser, contexts, game.players())?.player();
        adviser.new_game();
        Ok(adviser)
    }
}

fn prepare<'a>(opponent: &'a Opponent, contexts: &[BotContext], players: usize) -> Result<&'a PreparedBot, Refusal> {
    let context = contexts.iter().find(|context| context.players() == players).ok_or(Refusal::Missing)?;
    opponent.prepared(context).map_err(|error| Refusal::Failed(error.to_string()))
}
