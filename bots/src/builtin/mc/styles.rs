//! The ways of playing that `mc` allows for. It is never told which bots it faces.

use std::sync::Arc;

use shell_sprint_engine::{MoveTable, Policies, Policy};

use crate::BotContext;
use crate::builtin::values::Learned;
use crate::builtin::{greedy, hiding};

pub(super) const TABLES: usize = 4;
const GREEDY: usize = 0;
const LEARNED: usize = 1;
const HIDER: usize = 2;
const RACER: usize = 3;

/// A player who follows a table, except for a share of moves that are made at random.
pub(super) struct Style {
    pub table: usize,
    pub noise: f32,
    pub prior: f32,
}

/// The loose styles stand for players whom `mc` has never met: good or greedy, but by other lights. Their
/// priors are small because a few moves are enough to overturn them, while larger ones make early claims too timid.
pub(super) const STYLES: [Style; 8] = [
    Style { table: GREEDY, noise: 1.0, prior: 0.03 },
    Style { table: GREEDY, noise: 0.02, prior: 0.32 },
    Style { table: GREEDY, noise: 0.35, prior: 0.02 },
    Style { table: LEARNED, noise: 0.02, prior: 0.32 },
    Style { table: LEARNED, noise: 0.35, prior: 0.035 },
    Style { table: HIDER, noise: 0.02, prior: 0.22 },
    Style { table: RACER, noise: 0.02, prior: 0.04 },
    Style { table: RACER, noise: 0.35, prior: 0.015 },
];

/// The styles' tables for one set of rules and one table size.
pub(super) struct Styles {
    pub tables: [Arc<MoveTable>; TABLES],
    pub policies: Arc<Policies>,
    by_style: [Policy; STYLES.len()],
    /// How `mc` plays its own seat in a rollout.
    pub own_policy: Policy,
}

impl Styles {
    pub fn new(context: &BotContext) -> Self {
        let atlas = context.atlas();
        let leads = (0..atlas.positions())
            .map(|position| atlas.example(position))
            .map(|(board, me)| greedy::lead(board, me) as f32);
        let racer = MoveTable::from_values(atlas, &leads.collect::<Vec<_>>());
        let tables = [
            greedy::table(context),
            Learned::of(context).table.clone(),
            Arc::new(hiding::table(context, 1.0)),
            Arc::new(racer),
        ];
        let mut policies = Policies::new(context.rules());
        let by_table = tables.each_ref().map(|table| policies.add(table));
        let by_style = STYLES.map(|style| if style.noise == 1.0 { Policy::RANDOM } else { by_table[style.table] });
        Self { tables, policies: Arc::new(policies), by_style, own_policy: by_table[LEARNED] }
    }

    /// How a style plays in a rollout.
    pub fn policy(&self, style: usize) -> Policy {
        self.by_style[style]
    }
}
