//! `mc`: samples games that fit its view and its belief, and plays each move out in them.

mod belief;
mod counting;
mod reading;
mod search;
mod styles;
mod worlds;

use std::sync::Arc;

use shell_sprint_engine::{Colour, Dice, Move, View};

use self::belief::Belief;
use self::search::Search;
use self::styles::Styles;
use self::worlds::{OddsCache, Worlds};
use super::hiding;
use crate::{Beliefs, Bot, BotContext, BotKind, BotOption, OptionValues};

const MAX_ROLLOUTS: i32 = 1_000_000;

pub(crate) fn kind() -> BotKind {
    let summary = "Monte Carlo search. Infers each opponent's role, style and hand from their moves.";
    let kind = BotKind::prepared("mc", summary, |options, context| {
        Ok(maker(options, context, options.is_on("infer"), options.number(hiding::OPTION) as f32))
    });
    searching(kind)
        .option(BotOption::switch("infer", true, "Learn from the opponents' moves. Off, every role stays as likely."))
        .option(hiding::option())
}

/// Adds what every kind that searches declares.
pub(crate) fn searching(kind: BotKind) -> BotKind {
    kind.learning()
        .option(BotOption::whole(
            "rollouts",
            256,
            1..=MAX_ROLLOUTS,
            "Rollouts for each move that it makes, shared among the candidates.",
        ))
        .option(BotOption::whole("rounds", 2, 1..=1000, "Rounds that a rollout plays before it reads the value table."))
        .with_cost("20000")
}

pub(crate) fn maker(
    options: &OptionValues,
    context: &BotContext,
    infers: bool,
    hide: f32,
) -> impl Fn() -> MonteCarlo + use<> {
    let styles = Arc::new(Styles::new(context));
    let context = context.clone();
    let rollouts = options.number("rollouts") as usize;
    let rounds = options.number("rounds") as usize;

    move || MonteCarlo {
        infers,
        odds: Box::new([[None; _]; _]),
        belief: Belief::new(&context, styles.clone()),
        search: Search::new(&context, &styles, rollouts, rounds, hide),
    }
}

pub(crate) struct MonteCarlo {
    infers: bool,
    belief: Belief,
    search: Search,
    odds: Box<OddsCache>,
}

impl MonteCarlo {
    /// `roles` are by seat. Only a cheat is given them.
    pub fn search(&mut self, view: &View, dice: Dice, roles: Option<&[Colour]>) -> Move {
        if let [only] = view.legal_moves() {
            return *only;
        }
        self.catch_up(view);
        self.search.best_move(view, &mut Worlds::new(view, &self.belief, &mut self.odds, roles, dice))
    }

    fn catch_up(&mut self, view: &View) {
        if self.infers {
            self.belief.catch_up(view);
        }
    }
}

impl Bot for MonteCarlo {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        self.search(view, dice, None)
    }

    fn new_game(&mut self) {
        self.belief.reset();
    }

    fn beliefs(&mut self, view: &View) -> Option<Beliefs> {
        self.catch_up(view);
        self.infers.then(|| self.belief.by_seat(view))
    }

    fn rate_moves(&mut self, view: &View, dice: Dice) -> Option<Vec<(Move, f32)>> {
        self.catch_up(view);
        Some(self.search.rate_all(view, &mut Worlds::new(view, &self.belief, &mut self.odds, None, dice)))
    }
}
