//! How games go: stalls, passes, reshuffles, the lead, and games that are too long or too short.

use super::definition::*;
use crate::Scale;
use crate::design::Thresholds;
use crate::design::figures::analysis::{FEW_TURNS, LONG_MINUTES};
use crate::design::stages::watching::GameCount;
use crate::notation::percent;

pub const MEASURES: &[Definition] = &[
    Definition {
        name: "stall_rate",
        label: "games stalled",
        quantity: Rate(NoLevel),
        read: Reading::Game(|it| it.stall_rate),
        change: Some(|it| format!("{} of games stall", it.number)),
        least_change: Some(|standards| standards.stall_rate),
        finding: Some(FindingRule {
            kind: "stall",
            tail: Tail::Above,
            threshold: |standards| standards.stall_rate,
            threshold_text: |standards| format!("stalls in over {} of games", percent(standards.stall_rate)),
            text: |it| {
                let (share, cause, stone) = (&it.with_margin, it.cause_of_stalls(), it.stone_that_delays());
                format!("Games stall: {share} of them stop before the race is over. Most of those {cause}.{stone}")
            },
            brief: ["stalls"; 2],
        }),
        goal: goal("stalls", 0.005),
        chart: Some(ChartRule { title: "Games that stall", from: 0.001 }),
        ..Definition::of(Pace)
    },
    Definition {
        name: "pass_rate",
        label: "turns passed",
        quantity: Rate(NoLevel),
        read: Reading::Counted(GameCount { count: |game| (game.passes(), game.turns()), ..GameCount::SHARE }),
        change: Some(|it| format!("{} of turns are passes", it.number)),
        finding: Some(FindingRule {
            kind: "passes",
            tail: Tail::Above,
            threshold: |standards| standards.pass_rate,
            threshold_text: |standards| format!("passes on over {} of turns", percent(standards.pass_rate)),
            text: |it| format!("Players often have no legal move: {} of turns are passes.", it.with_margin),
            brief: ["many passes"; 2],
        }),
        goal: goal("passes", 0.005),
        ..Definition::of(Pace)
    },
    Definition {
        name: "reshuffles",
        label: "reshuffles",
        quantity: Count,
        read: Reading::Counted(GameCount {
            scale: |rules, _| Scale::turns(rules),
            count: |game| (game.record.reshuffles().into(), 1),
            ..GameCount::SHARE
        }),
        change: Some(|it| format!("The discards are reshuffled {} times a game", it.number)),
        goal: goal("reshuffles", 0.05),
        ..Definition::of(Pace)
    },
    Definition {
        name: "lead_changes",
        label: "lead changes",
        quantity: Count,
        read: Reading::Counted(GameCount {
            scale: |rules, _| Scale::turns(rules),
            count: |game| {
                let leaders = game.leaders.iter().flatten();
                (leaders.clone().zip(leaders.skip(1)).filter(|(earlier, later)| earlier != later).count() as i64, 1)
            },
            ..GameCount::SHARE
        }),
        change: Some(|it| format!("The lead changes {} times a game", it.number)),
        goal: goal("lead-changes", 0.2),
        chart: chart("Lead changes a game"),
        ..Definition::of(Pace)
    },
    Definition {
        name: "half_time_leader_wins",
        label: "half-time leader wins",
        quantity: Rate(OneSeat),
        read: Reading::Counted(GameCount {
            stored_as: "half_time",
            scale: |_, players| Scale::share(players),
            count: |game| match game.leaders[game.turns() as usize / 2] {
                Some(seat) => (game.outcome.standings[seat].share_of(0).into(), 1),
                None => (0, 0),
            },
            ..GameCount::SHARE
        }),
        change: Some(|it| format!("The leader at half time wins {} of games", it.number)),
        finding: Some(FindingRule {
            kind: "runaway",
            tail: Tail::Above,
            // The limit lies halfway between chance and always.
            threshold: |standards| 1.0 - standards.half_time_leader_wins,
            threshold_text: |_| "a half-time leader who wins over halfway from chance to always".into(),
            text: |it| format!("The race is decided early: the leader at half time wins {}.", it.rate_of("games")),
            brief: ["decided early"; 2],
        }),
        meaning: Some(|_| "how often the player who leads after half of a game's turns wins it".into()),
        goal: goal("half-time-leader", 0.01),
        chart: chart("How often the leader at half time wins"),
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
            text: |it @ Wording { with_margin, analysis, .. }| {
                let (seconds, minutes) = (analysis.seconds_per_turn, analysis.minutes_p90.estimate().high.ceil());
                format!(
                    "Games drag: {with_margin} of them take over {LONG_MINUTES} minutes. At {seconds} seconds a turn, \
                     nine in ten are over within {minutes:.0} minutes.{}",
                    it.stone_that_delays()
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
    Definition {
        name: "unplayable",
        label: "hand unplayable",
        quantity: Rate(NoLevel),
        read: Reading::Counted(GameCount {
            stored_as: "hand_unplayable",
            count: |game| game.stuck_and_held,
            needs_hands: true,
            ..GameCount::SHARE
        }),
        change: Some(|it| format!("{} of a hand is unplayable", it.number)),
        finding: Some(FindingRule {
            kind: "hand",
            tail: Tail::Above,
            threshold: |standards| standards.unplayable,
            threshold_text: |standards| format!("a hand of which over {} is unplayable", percent(standards.unplayable)),
            text: |Wording { with_margin, .. }| {
                format!(
                    "Players have little choice: {with_margin} of the cards in the mover's hand have no legal move."
                )
            },
            brief: ["hands stuck"; 2],
        }),
        goal: goal("unplayable", 0.01),
        ..Definition::of(Pace)
    },
];

fn extreme_games_text(standards: &Thresholds) -> String {
    format!("over {} of games that drag or end too soon", percent(standards.extreme_games))
}
