//! `mc`: samples games that fit its view and its belief, and plays each move out in them.

mod belief;
mod counting;
mod guide;
mod playout;
mod reading;
mod recognition;
mod search;
mod styles;
mod worlds;

use std::sync::Arc;

use shell_sprint_engine::{Colour, Dice, Key, Move, View};

use self::belief::Belief;
use self::guide::{Guide, Thought};
use self::search::Search;
use self::styles::Styles;
use self::worlds::{OddsCache, Worlds};
use super::hiding;
use super::network::judge::Judge;
use super::network::scoring::{Scoring, canonical_context};
use super::network::series;
use crate::{Beliefs, Bot, BotContext, BotKind, BotOption, OptionValues};

const MAX_ROLLOUTS: i32 = 1_000_000;
const GUIDE: &str = "guide";
/// The first version had no network, and `guide=table` still plays as it did.
const VERSION: u32 = 2;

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
    kind.adapting()
        .needing_view()
        .holding_tables(2 * styles::TABLES)
        .with_version(VERSION)
        .with_earlier_version(1, "guide=table")
        .refined(|kind, options| match has_network(options) {
            true => Ok(kind),
            false if options.is_on(series::OPTION) => {
                Err("`series=on` needs the network. Leave out `guide=table`.".into())
            }
            false => Ok(kind.learning().with_version(1)),
        })
        .option(BotOption::whole(
            "rollouts",
            256,
            1..=MAX_ROLLOUTS,
            "Rollouts for each move that it makes, shared among the candidates.",
        ))
        .option(BotOption::whole("rounds", 2, 1..=1000, "Rounds that a rollout plays before it reads the value table."))
        .option(BotOption::choice(
            GUIDE,
            &["network", "table"],
            "What it trusts beyond its rollouts. `table` is version 1.",
        ))
        .option(series::option())
        .with_cost("20000")
}

fn has_network(options: &OptionValues) -> bool {
    options.text(GUIDE) == "network"
}

pub(crate) fn maker(
    options: &OptionValues,
    context: &BotContext,
    infers: bool,
    hide: f32,
) -> impl Fn() -> MonteCarlo + use<> {
    let scoring = Scoring::new(context.rules(), context.players());
    let context = if has_network(options) { canonical_context(context) } else { context.clone() };
    let judge = has_network(options).then(|| Judge::of(&context));
    let styles = Arc::new(Styles::new(
        &context,
        if judge.is_some() { styles::with_network(context.players()) } else { styles::WITHOUT_NETWORK },
    ));
    let rollouts = options.number("rollouts") as usize;
    let rounds = options.number("rounds") as usize;

    let plays_for_series = options.is_on(series::OPTION);
    move || MonteCarlo {
        infers,
        odds: Box::new([[None; _]; _]),
        belief: Belief::new(&context, styles.clone()),
        search: Search::new(&context, &styles, rollouts, rounds, hide),
        guide: judge.clone().map(|judge| Guide::new(&context, judge, scoring.clone(), infers, plays_for_series)),
    }
}

pub(crate) struct MonteCarlo {
    infers: bool,
    belief: Belief,
    search: Search,
    odds: Box<OddsCache>,
    guide: Option<Guide>,
}

impl MonteCarlo {
    /// `roles` are by seat. Only a cheat is given them.
    pub fn search(&mut self, view: &View, dice: Dice, roles: Option<&[Colour]>) -> Move {
        if let [only] = view.legal_moves() {
            return *only;
        }
        let roles = roles.or(view.roles());
        self.catch_up(view);
        let Self { belief, search, odds, .. } = self;
        let key = Key::from_seed(dice.seed());
        if let Some(guide) = &mut self.guide {
            return guide.best_move(Thought { view, belief, search, odds, roles, key });
        }
        let mut worlds = Worlds::new(view, belief, &belief.weights(), odds, roles, key);
        let mut candidates = search.thrifty_candidates(view, &mut worlds);
        search.rank(&mut candidates, search.rollouts, 1.0, &mut worlds);
        candidates[0].play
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
        self.guide.iter_mut().for_each(Guide::new_game);
    }

    fn beliefs(&mut self, view: &View) -> Option<Beliefs> {
        if let Some(roles) = view.roles() {
            let certain = |seat: usize| Colour::ALL.map(|colour| f32::from(u8::from(roles.get(seat) == Some(&colour))));
            return Some(std::array::from_fn(certain));
        }
        self.catch_up(view);
        self.infers.then(|| match &mut self.guide {
            Some(guide) => guide.beliefs(view, &self.belief),
            None => self.belief.weights().by_seat(view),
        })
    }

    fn rate_moves(&mut self, view: &View, dice: Dice) -> Option<Vec<(Move, f32)>> {
        self.catch_up(view);
        let Self { belief, search, odds, .. } = self;
        let key = Key::from_seed(dice.seed());
        Some(match &mut self.guide {
            Some(guide) => guide.rate_all(Thought { view, belief, search, odds, roles: view.roles(), key }),
            None => search.rate_all(view, &mut Worlds::new(view, belief, &belief.weights(), odds, view.roles(), key)),
        })
    }
}
