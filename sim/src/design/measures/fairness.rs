//! Whether a seat or a colour has an edge, and how the bots of a mixed table fare.

use super::definition::*;
use crate::design::Analysis;
use crate::notation::percentage_points;

pub const MEASURES: &[Definition] = &[
    Definition {
        name: "first_seat_edge",
        label: "first seat",
        quantity: Edge,
        read: Reading::Game(|it| it.seats[0].results.edge),
        meaning: Some(|_| "the win rate of the player who moves first, less that of chance".into()),
        goal: GoalRule { sign: Sign::IgnoredByMin, ..goal("first-seat-edge", 0.005) },
        chart: chart("The first seat's edge in win rate"),
        ..Definition::of(Edges)
    },
    Definition {
        name: "largest_seat_edge",
        label: "worst seat",
        quantity: Edge,
        read: Reading::Game(Analysis::largest_seat_edge),
        meaning: Some(|_| "how far the most uneven seat's win rate is from chance".into()),
        goal: GoalRule { sign: Sign::Dropped, ..goal("seat-edge", 0.005) },
        ..Definition::of(Edges)
    },
    Definition {
        name: "largest_colour_edge",
        label: "worst colour",
        quantity: Edge,
        read: Reading::Game(Analysis::largest_colour_edge),
        meaning: Some(|_| "how far the most uneven colour's win rate is from chance".into()),
        goal: GoalRule { sign: Sign::Dropped, ..goal("colour-edge", 0.005) },
        ..Definition::of(Edges)
    },
    Definition {
        name: "seat_win_rate",
        label: "seat {} wins",
        read: Reading::EachSeat(|it| it.win_rate),
        finding: Some(FindingRule { kind: "seat", brief: ["seat {} ahead", "seat {} behind"], ..UNFAIR }),
        goal: goal("seat-wins", 0.005),
        ..WIN_RATE
    },
    Definition {
        name: "colour_win_rate",
        read: Reading::EachColour(|it| it.win_rate),
        finding: Some(UNFAIR),
        goal: goal("colour-wins", 0.005),
        ..WIN_RATE
    },
    Definition {
        name: "player_win_rate",
        group: Players,
        read: Reading::EachPlayer(|it| it.win_rate),
        goal: goal("wins", 0.005),
        ..WIN_RATE
    },
];

/// What the win rates of seats, colours and bots have in common.
const WIN_RATE: Definition = Definition {
    label: "{} wins",
    quantity: Rate(OneSeat),
    change: Some(|it| format!("{} wins {} of games", it.who, it.number)),
    least_change: Some(|standards| standards.edge),
    ..Definition::of(Fairness)
};

/// The finding that a colour has an edge. That for a seat differs only in its names.
const UNFAIR: FindingRule = FindingRule {
    kind: "colour",
    tail: Tail::Either,
    threshold: |standards| standards.edge,
    threshold_text: |standards| format!("a win rate that is {} off chance", percentage_points(standards.edge)),
    text: |it| it.edge(),
    brief: ["{} ahead", "{} behind"],
};
