//! How long games are.

use super::definition::*;
use crate::design::Thresholds;
use crate::design::figures::analysis::{FEW_TURNS, LONG_MINUTES};
use crate::notation::percent;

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
    Definition {
        name: "long_games",
        label: "games over 30 minutes",
        quantity: Rate(NoLevel),
        read: Reading::Game(|it| it.long_games),
        finding: Some(FindingRule {
            kind: "drags",
            tail: Tail::Above,
            threshold: |standards| standards.extreme_games,
            threshold_text: extreme_games_text,
            text: |Wording { with_margin, analysis, .. }| {
                let (seconds, minutes) = (analysis.seconds_per_turn, analysis.minutes_p90.estimate().high.ceil());
                format!(
                    "Games drag: {with_margin} of them take over {LONG_MINUTES} minutes. At {seconds} seconds a turn, \
                     nine in ten are over within {minutes:.0} minutes."
                )
            },
            brief: ["drags"; 2],
        }),
        meaning: Some(|_| format!("the share of games that take over {LONG_MINUTES} minutes")),
        goal: goal("long-games", 0.01),
        ..Definition::of(Pace)
    },
    Definition {
        name: "short_games",
        label: "games under 3 turns each",
        quantity: Rate(NoLevel),
        read: Reading::Game(|it| it.short_games),
        finding: Some(FindingRule {
            kind: "short",
            tail: Tail::Above,
            threshold: |standards| standards.extreme_games,
            threshold_text: extreme_games_text,
            text: |Wording { with_margin, .. }| {
                format!("Games are over too soon: {with_margin} of them end before everyone has had {FEW_TURNS} turns.")
            },
            brief: ["over too soon"; 2],
        }),
        meaning: Some(|_| format!("the share of games that end before everyone has had {FEW_TURNS} turns")),
        goal: goal("short-games", 0.01),
        ..Definition::of(Pace)
    },
];

fn extreme_games_text(standards: &Thresholds) -> String {
    format!("over {} of games that drag or end too soon", percent(standards.extreme_games))
}
