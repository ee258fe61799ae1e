//! A bot that is ready to take seats.

use std::sync::{Arc, Once};

use shell_sprint_engine::{MoveTable, Policies, Policy};

use crate::{BotContext, Identity, Player};

type Make<T> = Arc<dyn Fn() -> T + Send + Sync>;

/// What preparing a bot gives.
#[derive(Clone)]
pub(crate) struct PlayerFactory {
    pub player: Make<Player>,
    /// It is called only if the vector engine is to play.
    pub table: Option<Make<Arc<MoveTable>>>,
    /// The share of its moves that the table is to make at random.
    pub mistakes: f64,
}

impl PlayerFactory {
    pub fn new(player: impl Fn() -> Player + Send + Sync + 'static) -> Self {
        Self { player: Arc::new(player), table: None, mistakes: 0.0 }
    }

    pub fn with_mistakes(self, mistakes: f64) -> Self {
        if mistakes == 0.0 {
            return self;
        }
        let player = self.player;
        Self { player: Arc::new(move || player().with_mistakes(mistakes)), mistakes, ..self }
    }
}

/// A bot that is ready for one set of rules and one table size.
#[derive(Clone)]
pub struct PreparedBot {
    identity: Identity,
    factory: PlayerFactory,
    is_batched: bool,
    is_built_in: bool,
    warned: Arc<Once>,
}

impl PreparedBot {
    pub(crate) fn new(identity: Identity, factory: PlayerFactory, [is_batched, is_built_in]: [bool; 2]) -> Self {
        Self { identity, factory, is_batched, is_built_in, warned: Arc::new(Once::new()) }
    }

    /// What results record of it.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// A player for one seat.
    pub fn player(&self) -> Player {
        Player::made_by(self.factory.player.clone())
    }

    /// Passes on the first warning about this bot as a notice, and drops the rest.
    pub fn warn_once(&self, context: &BotContext, warning: impl FnOnce() -> String) {
        self.warned.call_once(|| context.monitor().notify(&warning()));
    }

    /// Whether the vector engine can play this bot.
    pub fn is_table(&self) -> bool {
        self.factory.table.is_some()
    }

    /// Whether it [chooses for many games at once](crate::BotKind::batched).
    pub fn is_batched(&self) -> bool {
        self.is_batched
    }

    /// Whether it comes with shell-sprint, and so is known to remember nothing from one game to the next.
    pub fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// Adds the bot's table to a set, if it [is one](Self::is_table).
    pub fn policy(&self, policies: &mut Policies) -> Option<Policy> {
        self.factory.table.as_ref().map(|table| policies.add_with_mistakes(&table(), self.factory.mistakes))
    }
}
