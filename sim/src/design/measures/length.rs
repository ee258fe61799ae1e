//! How long games are.

use super::definition::*;

pub const MEASURES: &[Definition] = &[
    Definition {
        name: "turns",
        label: "turns",
        quantity: Count,
        read: Reading::Game(|it| it.turns),
        change: Some(|it| format!("Games are {}, at {} turns", it.up_or_down("longer", "shorter"), it.number)),
        least_change: Some(|standards| standards.turns_change),
        goal: goal("turns", 0.5),
        chart: chart("Turns a game"),
        ..Definition::of(Pace)
    },
    Definition {
        name: "minutes",
        label: "minutes",
        quantity: Count,
        read: Reading::Game(|it| it.minutes),
        goal: goal("minutes", 0.2),
        ..Definition::of(Pace)
    },
    Definition {
        name: "turns_p90",
        label: "turns that 1 in 10 exceeds",
        quantity: Count,
        read: Reading::Game(|it| it.turns_p90),
        meaning: Some(|_| "the turns that nine games in ten are over within".into()),
        goal: goal("turns-p90", 1.0),
        ..Definition::of(Pace)
    },
    Definition {
        name: "minutes_p90",
        label: "minutes that 1 in 10 exceeds",
        quantity: Count,
        read: Reading::Game(|it| it.minutes_p90),
        meaning: Some(|_| "the minutes that nine games in ten are over within".into()),
        goal: goal("minutes-p90", 0.4),
        ..Definition::of(Pace)
    },
];
