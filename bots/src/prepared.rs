//! A bot that is ready to take seats.

use std::sync::{Arc, Once};

use shell_sprint_engine::{MoveTable, Policies, Policy};

use crate::lane_bot::{CarelessLanes, TableLanes};
use crate::player::{Controller, Maker};
use crate::{BotContext, Identity, LaneBot, Player};

/// What makes a prepared bot for either engine.
#[derive(Clone)]
pub(crate) struct PlayerFactory {
    pub controller: Maker<Controller>,
    /// This is called only if the vector engine is to play.
    pub table: Option<Maker<Arc<MoveTable>>>,
    /// The share of its moves that the table is to make at random.
    pub mistakes: f64,
}

impl PlayerFactory {
    pub fn new(controller: impl Fn() -> Controller + Send + Sync + 'static) -> Self {
        Self { controller: Arc::new(controller), table: None, mistakes: 0.0 }
    }
}

/// A bot that is ready for one set of rules and one table size.
#[derive(Clone)]
pub struct PreparedBot {
    pub(crate) identity: Identity,
    pub(crate) factory: PlayerFactory,
    /// The most games that it [chooses for at once](crate::BotKind::batched), if it does so.
    pub batch_size: Option<usize>,
    /// Whether it [fits the lanes](crate::BotKind::fits_lanes).
    pub fits_lanes: bool,
    /// Whether it comes with shell-sprint, and so is known to remember nothing from one game to the next.
    pub is_built_in: bool,
    pub(crate) warned: Arc<Once>,
}

impl PreparedBot {
    /// What results record of it.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// A player for one seat.
    pub fn player(&self) -> Player {
        Player::new(self.factory.controller.clone(), self.batch_size)
    }

    /// Passes on the first warning about this bot as a notice, and drops the rest.
    pub fn warn_once(&self, context: &BotContext, warning: impl FnOnce() -> String) {
        self.warned.call_once(|| context.monitor().notify(&warning()));
    }

    /// Its form for the vector engine, if it has one.
    pub fn lanes(&self) -> Option<Box<dyn LaneBot>> {
        let PlayerFactory { controller, table, mistakes } = &self.factory;
        if let Some(table) = table {
            return Some(CarelessLanes::boxed(*mistakes, Box::new(TableLanes(table()))));
        }
        match self.fits_lanes.then(|| controller())? {
            Controller::Honest(bot) => bot.lanes(false),
            Controller::Cheat(bot) => bot.lanes(true),
            Controller::Outside(_) | Controller::Broken(_) => None,
        }
    }

    /// Whether it is a table of moves.
    pub fn is_table(&self) -> bool {
        self.factory.table.is_some()
    }

    /// Adds the bot's table to a set, if it [is one](Self::is_table).
    pub fn policy(&self, policies: &mut Policies) -> Option<Policy> {
        self.factory.table.as_ref().map(|table| policies.add_with_mistakes(&table(), self.factory.mistakes))
    }
}
