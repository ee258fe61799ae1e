//! `mc`: a determinised Monte Carlo search. It samples games that fit its view and its belief, and plays each move out
//! in all of them.

mod belief;
mod counting;
mod ensemble;
mod guide;
mod opponent;
mod policy_likelihood;
mod recognition;
mod rollout;
mod search;
mod styles;
mod worlds;

use std::sync::Arc;

use shell_sprint_engine::{Colour, Dice, Key, Move, View};

use self::belief::PrivateBelief;
use self::guide::GuidedSearch;
use self::search::TableSearch;
use self::styles::Styles;
use self::worlds::{OddsCache, SearchTurn};
use super::hiding;
use super::network::series;
use crate::{Beliefs, Bot, BotContext, BotKind, BotOption, OptionValues};

const MAX_ROLLOUTS: i32 = 1_000_000;
const GUIDE: &str = "guide";
/// The first version had no network, and `guide=table` still plays as it did.
const VERSION: u32 = 5;

pub(crate) fn kind() -> BotKind {
    let summary = "Monte Carlo search. Infers each opponent's role, style and hand from their moves.";
    let kind = BotKind::prepared("mc", summary, |options, context| {
        Ok(maker(options, context, options.is_on("infer"), options.number(hiding::OPTION) as f32))
    });
    searching(kind)
        .option(BotOption::switch("infer", true, "Learn from the opponents' moves. Off, every role stays as likely."))
        .option(hiding::option())
}

/// Adds the declarations and options that `mc` and `cheat` share.
pub(crate) fn searching(kind: BotKind) -> BotKind {
    let rollouts = "Rollouts for each move that it makes, shared among the candidates.";
    let rounds = "Rounds that a rollout plays before it reads the value table.";
    let guide = "What it trusts beyond its rollouts. `table` is version 1.";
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
        .option(BotOption::whole("rollouts", 256, 1..=MAX_ROLLOUTS, rollouts))
        .option(BotOption::whole("rounds", 2, 1..=1000, rounds))
        .option(BotOption::choice(GUIDE, &["network", "table"], guide))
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
    let guide = has_network(options).then(|| GuidedSearch::new(context, infers, options.is_on(series::OPTION)));
    let context = guide.as_ref().map_or(context, |guide| &guide.context).clone();
    let list = if guide.is_some() { styles::with_network(context.players()) } else { styles::WITHOUT_NETWORK };
    let styles = Arc::new(Styles::new(&context, list));
    let rollouts = options.number("rollouts") as usize;
    let rounds = options.number("rounds") as usize;
    move || MonteCarlo {
        infers,
        odds: Box::new([[[[0; _]; _]; _]; _]),
        belief: PrivateBelief::new(&context, styles.clone()),
        search: TableSearch::new(&context, &styles, rollouts, rounds, hide),
        guide: guide.clone(),
    }
}

pub(crate) struct MonteCarlo {
    infers: bool,
    belief: PrivateBelief,
    search: TableSearch,
    odds: Box<OddsCache>,
    guide: Option<GuidedSearch>,
}

impl MonteCarlo {
    /// Picks a move. `roles` has each seat's role, if the rules make them open or the bot is a cheat.
    pub fn search(&mut self, view: &View, dice: Dice, roles: Option<&[Colour]>) -> Move {
        if let [only] = view.legal_moves() {
            return *only;
        }
        self.catch_up(view);
        let Self { belief, search, odds, guide, .. } = self;
        let key = Key::from_seed(dice.seed());
        let mut turn = SearchTurn { view, belief, odds, roles, key, in_lanes: guide.is_some() };
        if let Some(guide) = guide {
            return guide.best_move(search, turn);
        }
        let mut worlds = turn.worlds(&belief.weights(), key);
        let mut candidates = search.undominated_candidates(view, &mut worlds);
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
        self.search(view, dice, view.roles())
    }

    fn new_game(&mut self) {
        self.belief.reset();
        self.guide.iter_mut().for_each(GuidedSearch::new_game);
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
        let Self { belief, search, odds, guide, .. } = self;
        let key = Key::from_seed(dice.seed());
        let mut turn = SearchTurn { view, belief, odds, roles: view.roles(), key, in_lanes: guide.is_some() };
        Some(match guide {
            Some(guide) => guide.rate_all(search, turn),
            None => search.rate_all(view, &mut turn.worlds(&belief.weights(), key)),
        })
    }
}
