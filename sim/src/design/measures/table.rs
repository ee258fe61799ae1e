//! The table of measures. Counting, JSON, findings, the reports' rows and charts, and `search`'s goals come from it.

use super::definition::{Definition, GamesNeeded, Reading};
use super::{cards, ending, fairness, length, luck, pace, secrets, stones};
use crate::design::stages::stage::Stage;
use crate::design::stages::watching::GameCount;

/// Every measure. Goals, charts and thresholds are listed in this order, and stages are played in it.
pub fn measures() -> impl Iterator<Item = &'static Definition> {
    [
        length::MEASURES,
        fairness::MEASURES,
        cards::MEASURES,
        pace::MEASURES,
        luck::MEASURES,
        ending::MEASURES,
        secrets::MEASURES,
        stones::MEASURES,
    ]
    .into_iter()
    .flatten()
}

/// The measures that are counted in each watched game, with their names.
pub fn counted() -> Vec<(&'static str, GameCount)> {
    let count = |row: &Definition| {
        let Reading::Counted(count) = row.read else { return None };
        let stored_as = if count.stored_as.is_empty() { row.name.rsplit('.').next()? } else { count.stored_as };
        Some((row.name, GameCount { stored_as, ..count }))
    };
    measures().filter_map(count).collect()
}

/// The stages that the measures need besides the ordinary games, each once.
pub fn stages() -> Vec<&'static Stage> {
    let mut stages = Vec::new();
    for row in measures() {
        if let GamesNeeded::Stage(stage) = row.needs
            && !stages.contains(&stage)
        {
            stages.push(stage);
        }
    }
    stages
}
