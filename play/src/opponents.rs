//! The bots that the page may choose among. It chooses by name from this list, and never writes a bot's text itself.

use std::sync::OnceLock;

use shell_sprint_bots::{BadBot, Contender, Player, Recipe, Registry, Setting};
use shell_sprint_engine::{Game, Rules, TURTLES};
use shell_sprint_sim::Error;

use crate::Options;
use crate::refusal::Refusal;

/// The bot that gives hints, and that fills a suggested table unless the command line names others.
pub const ADVISER: &str = "mc";
const USUAL_PLAYERS: usize = 4;

/// One bot, built for each table size when that is first needed.
pub struct Opponent {
    pub recipe: Recipe,
    by_size: [OnceLock<Contender>; TURTLES + 1],
}

impl Opponent {
    fn new(recipe: Recipe) -> Self {
        Self { recipe, by_size: Default::default() }
    }

    /// May train for a second. Two threads that race share the training through the setting.
    fn contender(&self, setting: &Setting) -> Result<&Contender, BadBot> {
        let slot = &self.by_size[setting.players()];
        match slot.get() {
            Some(contender) => Ok(contender),
            None => self.recipe.build(setting).map(|built| slot.get_or_init(|| built)),
        }
    }
}

pub struct Opponents {
    pub offered: Vec<Opponent>,
    /// The size of the table that the page starts out with.
    pub suggested_players: usize,
    adviser: Opponent,
    /// One for each table size that the deck can seat.
    settings: Vec<Setting>,
    /// The same for the log's rules, where they differ.
    log_settings: Vec<Setting>,
    log_adviser: Opponent,
}

impl Opponents {
    pub fn new(options: &Options, registry: &Registry) -> Result<Self, Error> {
        let mut offered: Vec<Opponent> = Vec::new();
        let kinds = registry.kinds().iter().map(|kind| registry.recipe(kind.name())).collect::<Result<Vec<_>, _>>()?;
        for recipe in options.bots.iter().chain(&kinds) {
            if offered.iter().all(|known| known.recipe.name() != recipe.name()) {
                offered.push(Opponent::new(recipe.clone()));
            }
        }
        let settings_of = |rules: &Rules| -> Vec<Setting> {
            let sizes = (2..=TURTLES).filter(|&players| rules.seat(players).is_ok());
            sizes.map(|players| Setting::new(rules, players).with_move_time(Some(options.move_time))).collect()
        };
        let settings = settings_of(&options.rules);
        let wanted = if options.bots.is_empty() { USUAL_PLAYERS } else { options.bots.len() + 1 };
        let suggested_players = options.players.unwrap_or(wanted.min(settings.len() + 1));
        // A program that cannot be started is better heard of now than after the table is laid.
        for opponent in offered.iter().filter(|opponent| opponent.recipe.identity().bot.starts_with("exec:")) {
            opponent.contender(&settings[suggested_players - 2])?;
        }
        let adviser = || registry.recipe(ADVISER).map(Opponent::new);
        Ok(Self {
            offered,
            suggested_players,
            adviser: adviser()?,
            settings,
            log_settings: options.log.as_ref().map_or(Vec::new(), |log| settings_of(log.rules())),
            log_adviser: adviser()?,
        })
    }

    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.settings.iter().map(Setting::players)
    }

    pub fn contender(&self, name: &str, players: usize) -> Result<&Contender, Refusal> {
        let opponent = self.offered.iter().find(|opponent| opponent.recipe.name() == name).ok_or_else(|| {
            Refusal::Invalid("That bot is not on offer. Name it on the command line of `shell-sprint play`.".into())
        })?;
        build(opponent, &self.settings, players)
    }

    /// An adviser for a game of this server, or of its log.
    pub fn adviser(&self, game: &Game) -> Result<Player, Refusal> {
        let (adviser, settings) = if game.rules() == self.settings[0].rules() {
            (&self.adviser, &self.settings)
        } else {
            (&self.log_adviser, &self.log_settings)
        };
        build(adviser, settings, game.players()).map(Contender::player)
    }
}

fn build<'a>(opponent: &'a Opponent, settings: &[Setting], players: usize) -> Result<&'a Contender, Refusal> {
    let setting = settings.iter().find(|setting| setting.players() == players).ok_or(Refusal::Missing)?;
    opponent.contender(setting).map_err(|error| Refusal::Failed(error.to_string()))
}
