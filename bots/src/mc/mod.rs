//! `mc`: samples games that fit its view and its belief, and plays each move out in them. `cheat` is told the roles.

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
use crate::player::Seating;
use crate::{Beliefs, Bot, BotOption, Kind, Options, Setting, hiding};

pub(crate) const CHEAT: &str = "cheat";
const MAX_ROLLOUTS: i32 = 1_000_000;

pub(crate) fn kind() -> Kind {
    let summary = "Monte Carlo search. Infers each opponent's role, style and hand from their moves.";
    with_search_options(Kind::prepared("mc", summary, |options, setting| Seating::honest(maker(options, setting))))
        .option(BotOption::switch("infer", true, "Learn from the opponents' moves. Off, every role stays as likely."))
        .option(hiding::option())
}

pub(crate) fn cheat_kind() -> Kind {
    let summary = "mc that is told the roles: the ceiling for inference. Results mark it as a cheat.";
    with_search_options(Kind::prepared(CHEAT, summary, |options, setting| Seating::cheating(maker(options, setting))))
}

fn with_search_options(kind: Kind) -> Kind {
    kind.option(BotOption::whole(
        "rollouts",
        256,
        1..=MAX_ROLLOUTS,
        "Rollouts for each move that it makes, shared among the candidates.",
    ))
    .option(BotOption::whole("rounds", 2, 1..=1000, "Rounds that a rollout plays before it reads the value table."))
    .with_cost("20000")
}

fn maker(options: &Options, setting: &Setting) -> impl Fn() -> MonteCarlo + use<> {
    let (styles, setting) = (Arc::new(Styles::new(setting)), setting.clone());
    let (rollouts, rounds) = (options.number("rollouts") as usize, options.number("rounds") as usize);
    let (infers, hide) = (options.get("infer") != Some(0.0), options.get(hiding::OPTION).unwrap_or(0.0) as f32);
    move || MonteCarlo {
        infers,
        odds: Box::new([[None; _]; _]),
        belief: Belief::new(&setting, styles.clone()),
        search: Search::new(&setting, &styles, rollouts, rounds, hide),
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
    pub fn choose_knowing(&mut self, view: &View, dice: Dice, roles: Option<&[Colour]>) -> Move {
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
        self.choose_knowing(view, dice, None)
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
