//! Whether a seat or a colour has an edge, and how the bots of a mixed table fare.

use super::definition::Chance::*;
use super::definition::MeasureGroup::*;
use super::definition::Quantity::*;
use super::definition::*;
use crate::design::figures::verdict::Tail;
use crate::design::{Analysis, Thresholds};
use crate::notation::percentage_points;

pub const MEASURES: &[Definition] = &[
    Definition {
        name: "first_seat_edge",
        label: "first seat",
        quantity: Edge,
        read: Reading::Game(|it| it.seats[0].results.edge),
        meaning: Some(|_| "the win rate of the player who moves first, less that of chance".into()),
        goal: GoalRule { sign: Sign::IgnoredByMin, ..goal("first-seat-edge", EDGE, 0.005) },
        chart: chart("The first seat's edge in win rate"),
        ..Definition::of(Edges)
    },
    Definition {
        name: "largest_seat_edge",
        label: "worst seat",
        quantity: Edge,
        read: Reading::Game(Analysis::largest_seat_edge),
        meaning: Some(|_| "how far the most uneven seat's win rate is from chance".into()),
        goal: GoalRule { sign: Sign::Dropped, ..goal("seat-edge", EDGE, 0.005) },
        ..Definition::of(Edges)
    },
    Definition {
        name: "largest_colour_edge",
        label: "worst colour",
        quantity: Edge,
        read: Reading::Game(Analysis::largest_colour_edge),
        meaning: Some(|_| "how far the most uneven colour's win rate is from chance".into()),
        goal: GoalRule { sign: Sign::Dropped, ..goal("colour-edge", EDGE, 0.005) },
        ..Definition::of(Edges)
    },
    Definition {
        name: "seat_win_rate",
        label: "seat {} wins",
        quantity: Rate(OneSeat),
        read: Reading::EachSeat(|it| it.win_rate),
        change: Some(|it| format!("{} wins {} of games", it.who(), it.number())),
        least_change: Some(|standards| standards.edge),
        finding: Some(FindingRule {
            kind: "seat",
            tail: Tail::Either,
            threshold: |standards| standards.edge,
            threshold_text: edge_threshold_text,
            text: |it| it.edge(),
            brief: ["seat {} ahead", "seat {} behind"],
        }),
        goal: goal("seat-wins", SHARE, 0.005),
        ..Definition::of(Fairness)
    },
    Definition {
        name: "colour_win_rate",
        label: "{} wins",
        quantity: Rate(OneSeat),
        read: Reading::EachColour(|it| it.win_rate),
        change: Some(|it| format!("{} wins {} of games", it.who(), it.number())),
        least_change: Some(|standards| standards.edge),
        finding: Some(FindingRule {
            kind: "colour",
            tail: Tail::Either,
            threshold: |standards| standards.edge,
            threshold_text: edge_threshold_text,
            text: |it| it.edge(),
            brief: ["{} ahead", "{} behind"],
        }),
        goal: goal("colour-wins", SHARE, 0.005),
        ..Definition::of(Fairness)
    },
    Definition {
        name: "player_win_rate",
        label: "{} wins",
        quantity: Rate(OneSeat),
        read: Reading::EachPlayer(|it| it.win_rate),
        change: Some(|it| format!("{} wins {} of games", it.who(), it.number())),
        least_change: Some(|standards| standards.edge),
        goal: goal("wins", SHARE, 0.005),
        ..Definition::of(Players)
    },
];

fn edge_threshold_text(standards: &Thresholds) -> String {
    format!("a win rate that is {} off chance", percentage_points(standards.edge))
}
