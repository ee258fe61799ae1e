//! What the stones that have an effect do.

use super::definition::*;

pub const MEASURES: &[Definition] = &[Definition {
    name: "stone_arrivals",
    label: "stone {} set off",
    quantity: Count,
    needs: GamesNeeded::Watched,
    read: Reading::EachStone(|it| it.arrivals),
    change: Some(|it| format!("{} is set off {} times a game", it.who, it.number)),
    meaning: Some(|_| "how many times in a game a group arrives on the stone, and so sets it off".into()),
    goal: goal("stone-arrivals", 0.1),
    ..Definition::of(Stones)
}];
