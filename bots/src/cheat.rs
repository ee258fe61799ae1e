//! `cheat`: `mc` that is told the roles.

use shell_sprint_engine::{Colour, Dice, Move, View};

use crate::altered::Cheat;
use crate::builtin::mc::{self, MonteCarlo};
use crate::{BotKind, Fault};

pub(crate) fn kind() -> BotKind {
    let summary = "mc that is told the roles: the ceiling for inference. Results mark it as a cheat.";
    mc::searching(BotKind::cheating("cheat", summary, |options, context| Ok(mc::maker(options, context, true, 0.0))))
}

impl Cheat for MonteCarlo {
    fn choose_knowing(&mut self, view: &View, dice: Dice, roles: &[Colour]) -> Result<Move, Fault> {
        Ok(self.search(view, dice, Some(roles)))
    }
}
