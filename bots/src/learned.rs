//! `learned`: moves to the position that self-play found to be worth the most.

use std::sync::Arc;

use shell_sprint_engine::{Dice, Move, Table, View};

use crate::player::{InLanes, Seating};
use crate::{Bot, Kind, Setting, hiding, training};

pub(crate) fn kind() -> Kind {
    let summary = "Plays by a value table, which it learns by self-play for the rules and table size.";
    Kind::prepared("learned", summary, |options, setting| {
        let table = match options.number(hiding::OPTION) {
            0.0 => setting.learned().table.clone(),
            level => Arc::new(hiding::table(setting, level as f32)),
        };
        let lanes = InLanes::By(table.clone());
        Seating::honest(move || ByTable(table.clone())).in_lanes(lanes)
    })
    .option(hiding::option())
    .with_cost("2")
}

/// What training gives.
pub(crate) struct Learned {
    /// By position: the points that a player can expect who has just moved there.
    pub values: Vec<f32>,
    pub table: Arc<Table>,
}

impl Learned {
    pub fn new(setting: &Setting) -> Self {
        let values = training::train(setting);
        Self { table: Arc::new(Table::from_values(setting.atlas(), &values)), values }
    }
}

struct ByTable(Arc<Table>);

impl Bot for ByTable {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        dice.pick(&self.0.best_moves(view.board(), view.role(), view.legal_moves()))
    }
}
