//! `cheat`: `mc` that is told the roles.

use shell_sprint_engine::{Dice, Move, View};

use crate::builtin::mc::{self, MonteCarlo};
use crate::{Bot, BotKind};

pub(crate) fn kind() -> BotKind {
    let summary = "mc that is told the roles: the ceiling for inference. Results mark it as a cheat.";
    let kind = BotKind::prepared("cheat", summary, |options, context| {
        let make = mc::maker(options, context, true, 0.0);
        Ok(move || Cheat(make()))
    });
    mc::searching(kind.told_the_roles())
}

struct Cheat(MonteCarlo);

impl Bot for Cheat {
    /// The roles decide only which worlds are sampled. The search's beliefs still come from an honest view.
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        let honest = view.told(view.roles().filter(|_| view.rules().roles_are_open()));
        self.0.search(&honest, dice, view.roles())
    }

    fn new_game(&mut self) {
        self.0.new_game();
    }
}
