//! The table of measures. Counting, JSON, findings, the reports' rows and charts, and `search`'s goals come from it.

use super::definition::MeasureGroup::{CardUse, CardValues, Edges, Fairness, LuckAndSkill, Pace};
use super::definition::{ChartRule, Definition, Flaw, Needs, Read, Sign, chart, goal};
use crate::Scale;
use crate::design::Unit::{Count, Points, Share};
use crate::design::pace::{GameCount, RARE};
use crate::design::standards::Bar;
use crate::design::{Analysis, Standards};
use crate::notation::{percent, percentage_points};

const COUNT: &str = "so many in a game";
const EDGE: &str = "a win rate less the fair one, with %";
const SHARE: &str = "shares, with %";

fn edge_bar(standards: &Standards, analysis: &Analysis) -> Bar {
    Bar::Away { from: analysis.par.win_rate, by: standards.edge }
}

fn edge_bar_text(standards: &Standards) -> String {
    format!("a win rate that is {} off the fair one", percentage_points(standards.edge))
}

/// Goals, charts and bars are listed in this order. Tables list the measures group by group.
pub static MEASURES: &[Definition] = &[
    Definition {
        change: Some(|it| format!("Games are {}, at {} turns", it.up_or_down("longer", "shorter"), it.number())),
        least_change: Some(|standards| standards.turns_change),
        goal: goal("turns", COUNT, 0.5, Sign::Kept),
        chart: chart("Turns a game"),
        ..Definition::new("turns", "turns", Count, Pace, Needs::Games, Read::Game(|it| it.turns))
    },
    Definition {
        goal: goal("first-seat-edge", EDGE, 0.005, Sign::IgnoredByMin),
        chart: chart("The first seat's edge in win rate"),
        ..Definition::new(
            "first_seat_edge",
            "first seat",
            Share,
            Edges,
            Needs::Games,
            Read::Game(|it| it.seats[0].fortune.edge),
        )
    },
    Definition {
        goal: goal("seat-edge", EDGE, 0.005, Sign::Dropped),
        ..Definition::new(
            "largest_seat_edge",
            "worst seat",
            Share,
            Edges,
            Needs::Games,
            Read::Game(Analysis::largest_seat_edge),
        )
    },
    Definition {
        goal: goal("colour-edge", EDGE, 0.005, Sign::Dropped),
        ..Definition::new(
            "largest_colour_edge",
            "worst colour",
            Share,
            Edges,
            Needs::Games,
            Read::Game(Analysis::largest_colour_edge),
        )
    },
    Definition {
        change: Some(|it| format!("{} wins {} of games", it.who(), it.number())),
        least_change: Some(|standards| standards.edge),
        flaw: Some(Flaw {
            kind: "seat",
            bar: edge_bar,
            bar_text: edge_bar_text,
            text: |it| it.edge(),
            brief: ["seat {} ahead", "seat {} behind"],
        }),
        ..Definition::new(
            "seat_win_rate",
            "seat {} wins",
            Share,
            Fairness,
            Needs::Games,
            Read::EachSeat(|it| it.win_rate),
        )
    },
    Definition {
        change: Some(|it| format!("{} wins {} of games", it.who(), it.number())),
        least_change: Some(|standards| standards.edge),
        flaw: Some(Flaw {
            kind: "colour",
            bar: edge_bar,
            bar_text: edge_bar_text,
            text: |it| it.edge(),
            brief: ["{} ahead", "{} behind"],
        }),
        ..Definition::new(
            "colour_win_rate",
            "{} wins",
            Share,
            Fairness,
            Needs::Games,
            Read::EachColour(|it| it.win_rate),
        )
    },
    Definition {
        change: Some(|it| format!("{} is worth {} points", it.who(), it.number())),
        flaw: Some(Flaw {
            kind: "card_value",
            bar: |standards, _| Bar::Away { from: 0.0, by: standards.card_value },
            bar_text: |standards| format!("a card worth {:.2} points either way", standards.card_value),
            text: |it| {
                format!(
                    "{} is a {} card: being dealt it in place of a random one is worth {} points.",
                    it.who(),
                    it.up_or_down("strong", "weak"),
                    it.with_margin()
                )
            },
            brief: ["{} strong", "{} weak"],
        }),
        ..Definition::new("card_value", "{} value", Points, CardValues, Needs::Gifts, Read::EachCard(|it| it.value))
    },
    Definition {
        change: Some(|it| format!("{} of games stall", it.number())),
        least_change: Some(|standards| standards.stall_rate),
        flaw: Some(Flaw {
            kind: "stall",
            bar: |standards, _| Bar::Above(standards.stall_rate),
            bar_text: |standards| format!("stalls in over {} of games", percent(standards.stall_rate)),
            text: |it| {
                format!(
                    "Games stall: {} of them stop before the race is over. Most of those {}.",
                    it.with_margin(),
                    it.cause_of_stalls()
                )
            },
            brief: ["stalls"; 2],
        }),
        goal: goal("stalls", SHARE, 0.005, Sign::Kept),
        chart: Some(ChartRule { title: "Games that stall", from: 0.001 }),
        ..Definition::new("stall_rate", "games stalled", Share, Pace, Needs::Games, Read::Game(|it| it.stall_rate))
    },
    Definition {
        change: Some(|it| format!("{} of turns are passes", it.number())),
        flaw: Some(Flaw {
            kind: "passes",
            bar: |standards, _| Bar::Above(standards.pass_rate),
            bar_text: |standards| format!("passes on over {} of turns", percent(standards.pass_rate)),
            text: |it| format!("Players often have no legal move: {} of turns are passes.", it.with_margin()),
            brief: ["many passes"; 2],
        }),
        goal: goal("passes", SHARE, 0.005, Sign::Kept),
        ..Definition::new(
            "pass_rate",
            "turns passed",
            Share,
            Pace,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "pass_rate",
                scale: |_, _| RARE,
                count: |game| (game.passes(), game.turns()),
            }),
        )
    },
    Definition {
        change: Some(|it| format!("{} is unplayable {} of the time", it.who(), it.number())),
        flaw: Some(Flaw {
            kind: "card",
            bar: |standards, _| Bar::Above(standards.unplayable),
            bar_text: |standards| {
                format!("a card that is unplayable over {} of the time", percent(standards.unplayable))
            },
            text: |it| {
                format!(
                    "{} is often stuck in the hand: it cannot be played on {} of the turns on which it is held.",
                    it.who(),
                    it.with_margin()
                )
            },
            brief: ["{} stuck"; 2],
        }),
        ..Definition::new(
            "card_unplayable",
            "{} unplayable",
            Share,
            CardUse,
            Needs::WatchedGames,
            Read::EachCard(|it| it.unplayable),
        )
    },
    Definition {
        change: Some(|it| format!("The discards are reshuffled {} times a game", it.number())),
        goal: goal("reshuffles", COUNT, 0.05, Sign::Kept),
        ..Definition::new(
            "reshuffles",
            "reshuffles",
            Count,
            Pace,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "reshuffles",
                scale: |rules, _| Scale::turns(rules),
                count: |game| (game.record.reshuffles().into(), 1),
            }),
        )
    },
    Definition {
        change: Some(|it| format!("The lead changes {} times a game", it.number())),
        goal: goal("lead-changes", COUNT, 0.2, Sign::Kept),
        chart: chart("Lead changes a game"),
        ..Definition::new(
            "lead_changes",
            "lead changes",
            Count,
            Pace,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "lead_changes",
                scale: |rules, _| Scale::turns(rules),
                count: |game| {
                    let leaders = game.leaders.iter().flatten();
                    (leaders.clone().zip(leaders.skip(1)).filter(|(earlier, later)| earlier != later).count() as i64, 1)
                },
            }),
        )
    },
    Definition {
        change: Some(|it| format!("The leader at half time wins {} of games", it.number())),
        flaw: Some(Flaw {
            kind: "runaway",
            bar: |standards, _| Bar::Above(standards.half_time_leader_wins),
            bar_text: |standards| {
                format!("a half-time leader who wins over {}", percent(standards.half_time_leader_wins))
            },
            text: |it| {
                format!(
                    "The race is decided early: the leader at half time wins {} of games, where chance gives {}.",
                    it.with_margin(),
                    it.fair()
                )
            },
            brief: ["decided early"; 2],
        }),
        goal: goal("half-time-leader", SHARE, 0.01, Sign::Kept),
        chart: chart("How often the leader at half time wins"),
        ..Definition::new(
            "half_time_leader_wins",
            "half-time leader wins",
            Share,
            Pace,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "half_time",
                scale: |_, players| Scale::share(players),
                count: |game| match game.leaders[game.turns() as usize / 2] {
                    Some(seat) => (game.outcome.standings[seat].share_of(0).into(), 1),
                    None => (0, 0),
                },
            }),
        )
    },
    Definition {
        change: Some(|it| format!("The deal decides {} of the result", it.number())),
        flaw: Some(Flaw {
            kind: "luck",
            bar: |standards, _| Bar::Above(standards.deal_decides),
            bar_text: |standards| format!("a deal that decides over {}", percent(standards.deal_decides)),
            text: |it| {
                format!(
                    "The deal counts for a lot: seats, turtles and opening hands decide {} of the result.",
                    it.with_margin()
                )
            },
            brief: ["much luck"; 2],
        }),
        goal: goal("luck", SHARE, 0.01, Sign::Kept),
        chart: chart("How much of the result the deal decides"),
        ..Definition::new(
            "deal_decides",
            "the deal decides",
            Share,
            LuckAndSkill,
            Needs::LuckGames,
            Read::Game(|it| it.deal_decides),
        )
    },
    Definition {
        change: Some(|it| format!("{} gains {} points", it.who(), it.number())),
        goal: goal("skill", "points gained among random players", 0.02, Sign::Kept),
        ..Definition::new(
            "skill_gain",
            "gain among {}",
            Points,
            LuckAndSkill,
            Needs::LuckGames,
            Read::EachSkill(|it| it.gain),
        )
    },
];

/// The measures that are counted in each watched game, with their names.
pub fn counted() -> Vec<(&'static str, GameCount)> {
    let count = |row: &Definition| if let Read::Counted(count) = row.read { Some((row.name, count)) } else { None };
    MEASURES.iter().filter_map(count).collect()
}
