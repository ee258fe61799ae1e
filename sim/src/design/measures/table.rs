//! The table of measures. Counting, JSON, findings, the reports' rows and charts, and `search`'s goals come from it.

use shell_sprint_engine::{Record, Rules};

use super::definition::Chance::{BlindGuess, NoLevel, OneSeat, OtherSeats};
use super::definition::MeasureGroup::{
    CardUse, CardValues, Edges, Ending, Fairness, LuckAndSkill, Pace, Players, Secrets,
};
use super::definition::Quantity::{Count, Edge, Points, Rate};
use super::definition::{COUNT, ChartRule, Definition, EDGE, Flaw, Needs, POINTS, Read, SHARE, Sign, chart, goal};
use crate::Scale;
use crate::design::examples::Example;
use crate::design::length::{FEW_TURNS, LONG_MINUTES};
use crate::design::pace::{GUESS, GameCount, RARE};
use crate::design::verdict::Side;
use crate::design::{Analysis, Standards, ending, secrets};
use crate::notation::{percent, percentage_points};

fn edge_threshold_text(standards: &Standards) -> String {
    format!("a win rate that is {} off chance", percentage_points(standards.edge))
}

fn extreme_games_text(standards: &Standards) -> String {
    format!("over {} of games that drag or end too soon", percent(standards.extreme_games))
}

fn last_turn(record: &Record) -> Option<usize> {
    Some(record.history().len())
}

fn with_one_finisher(rules: &Rules, _: usize) -> Option<&'static str> {
    (rules.finishers() == 1).then_some("with one finisher, the first arrival ends the game")
}

fn with_open_roles(rules: &Rules, _: usize) -> Option<&'static str> {
    rules.roles_are_open().then_some("the roles are open")
}

/// Goals, charts and thresholds are listed in this order. Tables list the measures group by group.
pub static MEASURES: &[Definition] = &[
    Definition {
        change: Some(|it| format!("Games are {}, at {} turns", it.up_or_down("longer", "shorter"), it.number())),
        least_change: Some(|standards| standards.turns_change),
        goal: goal("turns", COUNT, 0.5, Sign::Kept),
        chart: chart("Turns a game"),
        ..Definition::new("turns", "turns", Count, Pace, Needs::Games, Read::Game(|it| it.turns))
    },
    Definition {
        goal: goal("minutes", COUNT, 0.2, Sign::Kept),
        ..Definition::new("minutes", "minutes", Count, Pace, Needs::Games, Read::Game(|it| it.length.minutes))
    },
    Definition {
        meaning: Some(|_| "the turns that nine games in ten are over within".into()),
        goal: goal("turns-p90", COUNT, 1.0, Sign::Kept),
        ..Definition::new(
            "turns_p90",
            "turns that 1 in 10 exceeds",
            Count,
            Pace,
            Needs::Games,
            Read::Game(|it| it.length.turns_p90),
        )
    },
    Definition {
        meaning: Some(|_| "the minutes that nine games in ten are over within".into()),
        goal: goal("minutes-p90", COUNT, 0.4, Sign::Kept),
        ..Definition::new(
            "minutes_p90",
            "minutes that 1 in 10 exceeds",
            Count,
            Pace,
            Needs::Games,
            Read::Game(|it| it.length.minutes_p90),
        )
    },
    Definition {
        meaning: Some(|_| "the win rate of the player who moves first, less that of chance".into()),
        goal: goal("first-seat-edge", EDGE, 0.005, Sign::IgnoredByMin),
        chart: chart("The first seat's edge in win rate"),
        ..Definition::new(
            "first_seat_edge",
            "first seat",
            Edge,
            Edges,
            Needs::Games,
            Read::Game(|it| it.seats[0].fortune.edge),
        )
    },
    Definition {
        meaning: Some(|_| "how far the most uneven seat's win rate is from chance".into()),
        goal: goal("seat-edge", EDGE, 0.005, Sign::Dropped),
        ..Definition::new(
            "largest_seat_edge",
            "worst seat",
            Edge,
            Edges,
            Needs::Games,
            Read::Game(Analysis::largest_seat_edge),
        )
    },
    Definition {
        meaning: Some(|_| "how far the most uneven colour's win rate is from chance".into()),
        goal: goal("colour-edge", EDGE, 0.005, Sign::Dropped),
        ..Definition::new(
            "largest_colour_edge",
            "worst colour",
            Edge,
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
            side: Side::Either,
            threshold: |standards| standards.edge,
            threshold_text: edge_threshold_text,
            text: |it| it.edge(),
            brief: ["seat {} ahead", "seat {} behind"],
        }),
        goal: goal("seat-wins", SHARE, 0.005, Sign::Kept),
        ..Definition::new(
            "seat_win_rate",
            "seat {} wins",
            Rate(OneSeat),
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
            side: Side::Either,
            threshold: |standards| standards.edge,
            threshold_text: edge_threshold_text,
            text: |it| it.edge(),
            brief: ["{} ahead", "{} behind"],
        }),
        goal: goal("colour-wins", SHARE, 0.005, Sign::Kept),
        ..Definition::new(
            "colour_win_rate",
            "{} wins",
            Rate(OneSeat),
            Fairness,
            Needs::Games,
            Read::EachColour(|it| it.win_rate),
        )
    },
    Definition {
        change: Some(|it| format!("{} is worth {} points", it.who(), it.number())),
        flaw: Some(Flaw {
            kind: "card_value",
            side: Side::Either,
            threshold: |standards| standards.card_value,
            threshold_text: |_| {
                "a card that gains or loses a twentieth of the points between first place and last".into()
            },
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
        meaning: Some(|_| "the points gained by being dealt the card in place of a random one".into()),
        goal: goal("card-value", POINTS, 0.02, Sign::Kept),
        ..Definition::new("card_value", "{} value", Points, CardValues, Needs::Gifts, Read::EachCard(|it| it.value))
    },
    Definition {
        change: Some(|it| format!("{} of games stall", it.number())),
        least_change: Some(|standards| standards.stall_rate),
        flaw: Some(Flaw {
            kind: "stall",
            side: Side::Above,
            threshold: |standards| standards.stall_rate,
            threshold_text: |standards| format!("stalls in over {} of games", percent(standards.stall_rate)),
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
        ..Definition::new(
            "stall_rate",
            "games stalled",
            Rate(NoLevel),
            Pace,
            Needs::Games,
            Read::Game(|it| it.stall_rate),
        )
    },
    Definition {
        change: Some(|it| format!("{} of turns are passes", it.number())),
        flaw: Some(Flaw {
            kind: "passes",
            side: Side::Above,
            threshold: |standards| standards.pass_rate,
            threshold_text: |standards| format!("passes on over {} of turns", percent(standards.pass_rate)),
            text: |it| format!("Players often have no legal move: {} of turns are passes.", it.with_margin()),
            brief: ["many passes"; 2],
        }),
        goal: goal("passes", SHARE, 0.005, Sign::Kept),
        ..Definition::new(
            "pass_rate",
            "turns passed",
            Rate(NoLevel),
            Pace,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "pass_rate",
                example: None,
                scale: |_, _| RARE,
                count: |game| (game.passes(), game.turns()),
            }),
        )
    },
    Definition {
        change: Some(|it| format!("{} is unplayable {} of the time", it.who(), it.number())),
        flaw: Some(Flaw {
            kind: "card",
            side: Side::Above,
            threshold: |standards| standards.unplayable,
            threshold_text: |standards| {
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
        goal: goal("card-unplayable", SHARE, 0.01, Sign::Kept),
        ..Definition::new(
            "card_unplayable",
            "{} unplayable",
            Rate(NoLevel),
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
                example: None,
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
                example: None,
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
            side: Side::Above,
            // The limit lies halfway between chance and always.
            threshold: |standards| 1.0 - standards.half_time_leader_wins,
            threshold_text: |_| "a half-time leader who wins over halfway from chance to always".into(),
            text: |it| format!("The race is decided early: the leader at half time wins {}.", it.rate_of("games")),
            brief: ["decided early"; 2],
        }),
        meaning: Some(|_| "how often the player who leads after half of a game's turns wins it".into()),
        goal: goal("half-time-leader", SHARE, 0.01, Sign::Kept),
        chart: chart("How often the leader at half time wins"),
        ..Definition::new(
            "half_time_leader_wins",
            "half-time leader wins",
            Rate(OneSeat),
            Pace,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "half_time",
                example: None,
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
            side: Side::Above,
            threshold: |standards| standards.deal_decides,
            threshold_text: |standards| format!("a deal that decides over {}", percent(standards.deal_decides)),
            text: |it| {
                format!(
                    "The deal counts for a lot: seats, turtles and opening hands decide {} of the result.",
                    it.with_margin()
                )
            },
            brief: ["much luck"; 2],
        }),
        meaning: Some(|_| "the share of the result that seats, turtles and opening hands decide".into()),
        goal: goal("luck", SHARE, 0.01, Sign::Kept),
        chart: chart("How much of the result the deal decides"),
        ..Definition::new(
            "deal_decides",
            "the deal decides",
            Rate(NoLevel),
            LuckAndSkill,
            Needs::LuckGames,
            Read::Game(|it| it.deal_decides),
        )
    },
    Definition {
        change: Some(|it| format!("{} gains {} points", it.who(), it.number())),
        meaning: Some(|_| "the points a game above par of one better player among weaker ones".into()),
        goal: goal("skill", POINTS, 0.02, Sign::Kept),
        ..Definition::new(
            "skill_gain",
            "gain among {}",
            Points,
            LuckAndSkill,
            Needs::LuckGames,
            Read::EachSkill(|it| it.gain),
        )
    },
    Definition {
        change: Some(|it| format!("{} wins {} of games", it.who(), it.number())),
        least_change: Some(|standards| standards.edge),
        goal: goal("wins", SHARE, 0.005, Sign::Kept),
        ..Definition::new(
            "player_win_rate",
            "{} wins",
            Rate(OneSeat),
            Players,
            Needs::Games,
            Read::EachPlayer(|it| it.win_rate),
        )
    },
    Definition {
        meaning: Some(|it| {
            let among = it.child.as_ref().map_or("the bot", |child| &child.among);
            format!("how often one `child`, a model of a young player, wins with {among} in every other seat")
        }),
        goal: goal("child-wins", SHARE, 0.005, Sign::Kept),
        ..Definition::new(
            "child_wins",
            "a child wins",
            Rate(OneSeat),
            LuckAndSkill,
            Needs::ChildGames,
            Read::Optional(|it| Some(it.child.as_ref()?.win_rate)),
        )
    },
    Definition {
        flaw: Some(Flaw {
            kind: "drags",
            side: Side::Above,
            threshold: |standards| standards.extreme_games,
            threshold_text: extreme_games_text,
            text: |it| {
                format!(
                    "Games drag: {} of them take over {LONG_MINUTES} minutes. {}.",
                    it.with_margin(),
                    it.longest_tenth()
                )
            },
            brief: ["drags"; 2],
        }),
        meaning: Some(|_| format!("the share of games that take over {LONG_MINUTES} minutes")),
        goal: goal("long-games", SHARE, 0.01, Sign::Kept),
        ..Definition::new(
            "long_games",
            "games over 30 minutes",
            Rate(NoLevel),
            Pace,
            Needs::Games,
            Read::Game(|it| it.length.long_games),
        )
    },
    Definition {
        flaw: Some(Flaw {
            kind: "short",
            side: Side::Above,
            threshold: |standards| standards.extreme_games,
            threshold_text: extreme_games_text,
            text: |it| {
                format!(
                    "Games are over too soon: {} of them end before everyone has had {FEW_TURNS} turns.",
                    it.with_margin()
                )
            },
            brief: ["over too soon"; 2],
        }),
        meaning: Some(|_| format!("the share of games that end before everyone has had {FEW_TURNS} turns")),
        goal: goal("short-games", SHARE, 0.01, Sign::Kept),
        ..Definition::new(
            "short_games",
            "games under 3 turns each",
            Rate(NoLevel),
            Pace,
            Needs::Games,
            Read::Game(|it| it.length.short_games),
        )
    },
    Definition {
        change: Some(|it| format!("{} of a hand is unplayable", it.number())),
        flaw: Some(Flaw {
            kind: "hand",
            side: Side::Above,
            threshold: |standards| standards.unplayable,
            threshold_text: |standards| format!("a hand of which over {} is unplayable", percent(standards.unplayable)),
            text: |it| {
                format!(
                    "Players have little choice: {} of the cards in the mover's hand have no legal move.",
                    it.with_margin()
                )
            },
            brief: ["hands stuck"; 2],
        }),
        ..Definition::new(
            "unplayable",
            "hand unplayable",
            Rate(NoLevel),
            Pace,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "hand_unplayable",
                example: None,
                scale: |_, _| RARE,
                count: |game| game.stuck_and_held,
            }),
        )
    },
    Definition {
        change: Some(|it| format!("A loser ends {} of games", it.number())),
        flaw: Some(Flaw {
            kind: "ending",
            side: Side::Above,
            threshold: |standards| standards.ending,
            threshold_text: |standards| {
                format!("losers who end games {} more often than chance", percentage_points(standards.ending))
            },
            text: |it| {
                format!("Ending the game does not pay: {}.", it.rate_of("games are ended by a player who loses"))
            },
            brief: ["losers end it"; 2],
        }),
        goal: goal("ended-by-loser", SHARE, 0.01, Sign::Kept),
        chart: chart("Games that a loser ends"),
        ..Definition::new(
            "ending.ended_by_loser",
            "ended by a loser",
            Rate(OtherSeats),
            Ending,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "ended_by_loser",
                example: Some(Example { total: 1, shows: "a loser plays the last card", turn: last_turn }),
                scale: |_, _| RARE,
                count: ending::ended_by_loser,
            }),
        )
    },
    Definition {
        why_not: with_one_finisher,
        goal: goal("first-arrivals", SHARE, 0.01, Sign::Kept),
        meaning: Some(|_| "the share of games in which an owned turtle stands alone on the cabbage".into()),
        ..Definition::new(
            "ending.first_arrival",
            "games with a first arrival",
            Rate(NoLevel),
            Ending,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "first_arrival",
                example: None,
                scale: |_, _| RARE,
                count: ending::has_first_arrival,
            }),
        )
    },
    Definition {
        why_not: with_one_finisher,
        meaning: Some(|_| {
            "how often the first owned turtle to stand alone on the cabbage wins, in the games that have one".into()
        }),
        change: Some(|it| format!("The first turtle onto the cabbage wins {} of the games that have one", it.number())),
        flaw: Some(Flaw {
            kind: "ending",
            side: Side::Below,
            threshold: |standards| standards.ending,
            threshold_text: |standards| {
                format!("a first arrival that wins {} less often than chance", percentage_points(standards.ending))
            },
            text: |it| {
                let share = it.analysis.first_arrivals().map(|share| it.unit.figure(&share));
                let share = share.map(|share| format!(" Such a first arrival comes in {share} of games."));
                format!(
                    "The first turtle onto the cabbage wins only {}.{}",
                    it.rate_of("the time"),
                    share.unwrap_or_default()
                )
            },
            brief: ["first arrival loses"; 2],
        }),
        goal: goal("first-arrival-wins", SHARE, 0.01, Sign::Kept),
        chart: chart("How often the first turtle onto the cabbage wins"),
        ..Definition::new(
            "ending.first_arrival_wins",
            "first arrival wins",
            Rate(OneSeat),
            Ending,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "first_arrival_wins",
                example: Some(Example {
                    total: 0,
                    shows: "the first turtle onto the cabbage does not win",
                    turn: ending::turn_of_first_arrival,
                }),
                scale: |_, players| Scale::share(players),
                count: ending::first_arrival_wins,
            }),
        )
    },
    Definition {
        change: Some(|it| format!("A loser chooses the winner of {} of games", it.number())),
        flaw: Some(Flaw {
            kind: "ending",
            side: Side::Above,
            threshold: |standards| standards.kingmaker,
            threshold_text: |standards| format!("a kingmaker in over {} of games", percent(standards.kingmaker)),
            text: |it| {
                format!(
                    "In {} of games the last player cannot end it with a win, but chooses the winner.",
                    it.with_margin()
                )
            },
            brief: ["kingmakers"; 2],
        }),
        meaning: Some(|_| {
            "the share of games whose last player cannot end it with a win, but chooses the winner".into()
        }),
        goal: goal("kingmaker", SHARE, 0.005, Sign::Kept),
        chart: Some(ChartRule { title: "Games in which a loser chooses the winner", from: 0.1 }),
        ..Definition::new(
            "ending.kingmaker",
            "a loser picks the winner",
            Rate(NoLevel),
            Ending,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "kingmaker",
                example: Some(Example {
                    total: 1,
                    shows: "the last player cannot end it with a win, but chooses the winner",
                    turn: last_turn,
                }),
                scale: |_, _| RARE,
                count: ending::kingmaker,
            }),
        )
    },
    Definition {
        why_not: with_open_roles,
        meaning: Some(|_| "the points a game that one player gains by being told every role".into()),
        change: Some(|it| format!("To know the roles is worth {} points", it.number())),
        goal: goal("roles-worth", POINTS, 0.02, Sign::Kept),
        ..Definition::new(
            "roles_worth",
            "knowing the roles gains",
            Points,
            Secrets,
            Needs::ToldGames,
            Read::Optional(|it| Some(it.told_the_roles.as_ref()?.gain)),
        )
    },
    Definition {
        why_not: with_open_roles,
        meaning: Some(|_| "how often this bot's best guess at an opponent's turtle is right at half time".into()),
        change: Some(|it| format!("The bot reads {} of the roles by half time", it.number())),
        goal: goal("roles-read", SHARE, 0.01, Sign::Kept),
        ..Definition::new(
            "roles_read",
            "roles the bot reads by half time",
            Rate(BlindGuess),
            Secrets,
            Needs::WatchedGames,
            Read::Counted(GameCount {
                stored_as: "roles_read_at_half_time",
                example: None,
                scale: |_, _| GUESS,
                count: |game| secrets::at_half_time(game.guesses, game.record.game().players()),
            }),
        )
    },
];

/// The measures that are counted in each watched game, with their names.
pub fn counted() -> Vec<(&'static str, GameCount)> {
    let count = |row: &Definition| if let Read::Counted(count) = row.read { Some((row.name, count)) } else { None };
    MEASURES.iter().filter_map(count).collect()
}
