//! `random`: picks uniformly among the distinct legal moves.

use std::sync::Arc;

use shell_sprint_engine::{Dice, Move, MoveTable, View};

use crate::{Bot, BotKind};

pub(crate) fn kind() -> BotKind {
    BotKind::new("random", "Picks evenly among the distinct legal moves.", |_, _| Random)
        .with_table(|_, context| Arc::new(MoveTable::indifferent(context.rules())))
        .holding_tables(0)
        .with_cost("1")
}

struct Random;

impl Bot for Random {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        dice.pick(view.legal_moves())
    }
}
