//! `cheat`: `mc` that is told the roles.

use shell_sprint_engine::{Colour, Dice, Move, View};

use crate::BotKind;
use crate::builtin::mc::{self, MonteCarlo};
use crate::player::Cheat;

pub(crate) fn kind() -> BotKind {
    let summary = "mc that is told the roles: the ceiling for inference. Results mark it as a cheat.";
    mc::searching(BotKind::cheating("cheat", summary, |options, context| Ok(mc::maker(options, context, true, 0.0))))
}

impl Cheat for MonteCarlo {
    fn choose_knowing(&mut self, view: &View, dice: Dice, roles: &[Colour]) -> Move {
        self.search(view, dice, Some(roles))
    }
}
