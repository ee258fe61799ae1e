//! `cheat`: `mc` that is told the roles.

use shell_sprint_engine::{Colour, Dice, Move, View};

use crate::builtin::mc::{self, MonteCarlo};
use crate::player::{Cheat, Controller};
use crate::prepared::PlayerFactory;
use crate::{BotKind, Fault};

pub(crate) fn kind() -> BotKind {
    let summary = "mc that is told the roles: the ceiling for inference. Results mark it as a cheat.";
    let kind = BotKind::of_factory("cheat", summary, |options, context| {
        let make = mc::maker(options, context, true, 0.0);
        Ok(PlayerFactory::new(move || Controller::Cheat(Box::new(make()))))
    });
    mc::searching(kind.cheating())
}

impl Cheat for MonteCarlo {
    fn choose_knowing(&mut self, view: &View, dice: Dice, roles: &[Colour]) -> Result<Move, Fault> {
        Ok(self.search(view, dice, Some(roles)))
    }
}
