//! The ways of playing that `mc` allows for. It is never told which bots it faces.

use std::sync::Arc;

use shell_sprint_engine::{Game, MoveTable, Moves, Policies, Policy};

use crate::BotContext;
use crate::builtin::value_table::ValueTable;
use crate::builtin::{greedy, hiding};

pub(super) const STYLES: usize = 8;
pub(super) const TABLES: usize = 4;
const GREEDY: usize = 0;
/// This table and the later ones look ahead, as `learned` does.
pub(super) const LEARNED: usize = 1;
const HIDER: usize = 2;
const RACER: usize = 3;

/// A player who follows a table, except for a share of moves that are made at random.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub table: usize,
    /// The share of its moves that are made at random.
    pub noise: f32,
    pub prior: f32,
    /// Whether the network plays it in rollouts, and not its table.
    pub is_stranger: bool,
}

impl Style {
    const fn new(table: usize, noise: f32, prior: f32) -> Self {
        Self { table, noise, prior, is_stranger: false }
    }

    const fn stranger(noise: f32, prior: f32) -> Self {
        Self { table: LEARNED, noise, prior, is_stranger: true }
    }
}

/// The styles for `guide=table`. The noisy ones stand for good or greedy players whom it has never met. Their priors
/// are small because a few moves are enough to overturn them, while larger ones make early beliefs too timid.
pub(super) const WITHOUT_NETWORK: [Style; STYLES] = [
    Style::new(GREEDY, 1.0, 0.03),
    Style::new(GREEDY, 0.02, 0.32),
    Style::new(GREEDY, 0.35, 0.02),
    Style::new(LEARNED, 0.02, 0.32),
    Style::new(LEARNED, 0.35, 0.035),
    Style::new(HIDER, 0.02, 0.22),
    Style::new(RACER, 0.02, 0.04),
    Style::new(RACER, 0.35, 0.015),
];

/// The index of the style that is `greedy` with next to no noise.
pub(super) const PURE_GREEDY: usize = 1;
/// The index of the stranger whose role the network infers. The other stranger is plain enough for a table to explain.
pub(super) const SUBTLE_STRANGER: usize = 7;

/// The styles for `guide=network`. The subtle stranger's prior is high, since few moves tell styles apart and to take a
/// stranger for a known style costs most. The priors are tuned for each table size.
pub(super) fn with_network(players: usize) -> [Style; STYLES] {
    let [plain, subtle] = match players {
        2 => [Style::stranger(0.4, 0.1), Style::stranger(0.6, 6.4)],
        4 => [Style::stranger(0.2, 0.3), Style::stranger(0.6, 1.0)],
        _ => [Style::stranger(0.2, 0.3), Style::stranger(0.6, 4.0)],
    };
    [
        Style::new(GREEDY, 1.0, 0.01),
        Style::new(GREEDY, 0.02, 0.22),
        Style::new(GREEDY, 0.35, 0.01),
        Style::new(LEARNED, 0.02, 0.1),
        Style::new(HIDER, 0.02, 0.02),
        Style::new(RACER, 0.02, 0.005),
        plain,
        subtle,
    ]
}

/// The styles' tables for one set of rules and one table size.
pub(super) struct Styles {
    pub list: [Style; STYLES],
    pub tables: [Arc<MoveTable>; TABLES],
    /// For each table, a word with a byte for each style, which is 1 if the style follows that table.
    pub followers: [u64; TABLES],
    pub policies: Arc<Policies>,
    /// How each style plays in a rollout.
    pub by_style: [Policy; STYLES],
    /// How `mc` plays its own seat in a rollout.
    pub own_policy: Policy,
}

impl Styles {
    pub fn new(context: &BotContext, list: [Style; STYLES]) -> Self {
        let tables = [
            greedy::table(context),
            ValueTable::of(context).table.clone(),
            Arc::new(hiding::table(context, 1.0)),
            greedy::table_of(context, greedy::lead),
        ];
        let mut policies = Policies::new(context.rules());
        let by_table = tables.each_ref().map(|table| policies.add(table));
        let by_style = list.map(|style| if style.noise == 1.0 { Policy::RANDOM } else { by_table[style.table] });
        let followers = std::array::from_fn(|table| u64::from_le_bytes(list.map(|it| (it.table == table).into())));
        Self { list, tables, followers, policies: Arc::new(policies), by_style, own_policy: by_table[LEARNED] }
    }

    /// The moves that a style picks among in a rollout.
    pub fn best_moves(&self, style: usize, game: &Game) -> Moves {
        let legal = game.legal_moves();
        match self.by_style[style] {
            Policy::RANDOM => legal,
            _ => self.tables[self.list[style].table].best_moves(game.board(), game.roles()[game.mover()], &legal),
        }
    }
}
