//! `learned`: moves to the position that self-play found to have the highest value.

use std::sync::Arc;

use super::hiding;
use super::value_table::ValueTable;
use crate::BotKind;

pub(crate) fn kind() -> BotKind {
    let summary = "Plays by a value table, which it learns by self-play for the rules and table size.";
    BotKind::from_table("learned", summary, |options, context| {
        Ok(match options.number(hiding::OPTION) {
            0.0 => ValueTable::of(context).table.clone(),
            level => Arc::new(hiding::table(context, level as f32)),
        })
    })
    .learning()
    .weak()
    .option(hiding::option())
    .with_cost("2")
}
