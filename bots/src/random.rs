//! `random`: even among the distinct legal moves.

use shell_sprint_engine::{Dice, Move, View};

use crate::player::{InLanes, Seating};
use crate::{Bot, Kind};

pub(crate) fn kind() -> Kind {
    let seating = |_: &_, _: &_| Seating::honest(|| Random).in_lanes(InLanes::AtRandom);
    Kind::prepared("random", "Picks evenly among the distinct legal moves.", seating).with_cost("1")
}

struct Random;

impl Bot for Random {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        dice.pick(view.legal_moves())
    }
}
