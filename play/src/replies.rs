//! All that the page is ever told. `page/js/types.d.ts` gives the same shapes.
//!
//! Replies speak of players, never of seats. `first` is the player who moves first in the game at hand.

use serde_json::{Value, json};
use shell_sprint_bots::GameFault;
use shell_sprint_engine::{Colour, Move, Outcome, Record, SHARE, Standing, View};
use shell_sprint_sim::log::LoggedGame;

use crate::advice::{Advice, Mistake};
use crate::app::App;
use crate::game_log::{GAMES_PER_PAGE, Listing, Summary};
use crate::opponents::Opponents;
use crate::table::{FinishedGame, OpenTable, Phase, seat_of};
use crate::{GameLog, MAX_SERIES};

/// What there is to choose from.
pub fn lobby(app: &App) -> Value {
    let options = &app.options;
    let bots = app.opponents.offered.iter().map(|opponent| {
        let identity = opponent.spec.identity();

        json!({ "name": identity.name, "kind": identity.kind(), "cheat": identity.cheat })
    });
    json!({
        "instance": app.instance,
        "rules": options.rules,
        "sizes": Value::from_iter(app.opponents.sizes()),
        "bots": Value::from_iter(bots),
        "max_games": MAX_SERIES,
        "suggested": {
            "players": app.opponents.suggested_players,
            "games": options.series.unwrap_or(1),
            "bots": app.opponents.suggested_bots,
        },
        "log": options.log.as_ref().map(log),
    })
}

fn log(log: &GameLog) -> Value {
    let changed = log.has_changed();
    let records = log.records() && !changed;
    json!({ "name": log.name(), "games": log.games(), "records": records, "changed": changed, "rules": log.rules() })
}

/// The seats of a logged game that were told the roles. An older log shows that only by their names.
fn cheats(opponents: &Opponents, summary: &Summary) -> Vec<usize> {
    let is_named_so = |seat: &usize| !summary.people.contains(seat) && opponents.names_a_cheat(&summary.bots[*seat]);
    (0..summary.bots.len()).filter(|seat| summary.cheats.contains(seat) || is_named_so(seat)).collect()
}

/// Some games of the log. The most points do not make a winner, since the first place may have been forfeited.
pub fn listing(opponents: &Opponents, listing: &Listing) -> Value {
    let games = listing.games.iter().map(|(summary, game)| {
        let cheats = cheats(opponents, summary);
        let seats = summary.roles.iter().zip(&summary.points).enumerate().map(|(seat, (role, points))| {
            let standing = game.as_ref().map(|game| game.outcome.standings[seat]);
            json!({
                "name": summary.bots.get(seat),
                "role": role,
                "points": points,
                "cheat": cheats.contains(&seat),
                "won": standing.and_then(place) == Some(1),
                "forfeited": standing == Some(Standing::FORFEIT),
            })
        });
        json!({ "place": summary.place, "number": summary.number(), "seats": Value::from_iter(seats) })
    });
    json!({ "games": Value::from_iter(games), "next": listing.next, "total": listing.total, "per_page": GAMES_PER_PAGE })
}

/// What everybody at a table can see. Secret roles appear only in the results of games that are over.
pub fn table(id: &str, table: &OpenTable) -> Value {
    let game = table.record().game();
    let first = table.player_in(0);
    let results =
        table.finished.iter().enumerate().map(|(number, FinishedGame { record, outcome, faults, recorded })| {
            let mut result = result(record, outcome, faults, number);
            result["recorded"] = json!(recorded);
            result
        });
    let (phase, actor) = match table.phase() {
        Phase::Reveal(player) => ("reveal", Some(player)),
        Phase::Turn(player) => ("turn", Some(player)),
        Phase::Over => ("over", None),
    };
    let roles = table.record().view(0).roles().map(|roles| {
        Value::from_iter((0..roles.len()).map(|player| json!(roles[seat_of(player, first, roles.len())])))
    });
    json!({
        "id": id,
        "players": players(table, |player| table.has_forfeited(player)),
        "games": table.games,
        "game": table.game,
        "turn": game.turns(),
        "phase": phase,
        "actor": actor,
        "open_roles": roles,
        "board": game.board().towers(game.rules()),
        "board_before": table.record().rewound(game.turns().saturating_sub(1)).game().board().towers(game.rules()),
        "history": turns(table.record(), &table.present.outcome(), table.present.faults(), first),
        "cards_left": game.pile().len(),
        "results": Value::from_iter(results),
        "scores": Value::from_iter((0..game.players()).map(|player| score(table, player))),
    })
}

/// One person's secrets, made from their view alone.
pub fn secrets(player: usize, view: &View) -> Value {
    json!({ "player": player, "role": view.role(), "hand": hand(view) })
}

/// What one seat's adviser thinks.
pub fn advice(advice: &Advice, first: usize, players: usize) -> Value {
    let ratings = advice
        .ratings
        .iter()
        .map(|(Move { card, turtle }, points)| json!({ "card": card, "turtle": turtle, "points": points }));
    let beliefs = (0..players).map(|player| json!(advice.beliefs[seat_of(player, first, players)]));
    json!({ "beliefs": Value::from_iter(beliefs), "ratings": Value::from_iter(ratings) })
}

/// The adviser's verdict on one turn of a finished game.
pub fn mistake(mistake: Option<Mistake>) -> Value {
    json!(mistake.map(|Mistake { better, lost }| json!({ "better": better, "lost": lost })))
}

/// A finished game of a table, with nothing hidden.
pub fn table_review(table: &OpenTable, number: usize, game: &FinishedGame) -> Value {
    let forfeited = |player| game.outcome.standings[seat_of(player, number, table.entrants.len())] == Standing::FORFEIT;
    review(number as u64, players(table, forfeited), &game.record, &game.outcome, &game.faults, number)
}

/// A game of the log, with nothing hidden.
pub fn log_review(opponents: &Opponents, summary: &Summary, game: &LoggedGame) -> Value {
    let LoggedGame { record, outcome, faults, .. } = game;
    let cheats = cheats(opponents, summary);
    let players = (0..record.game().players()).map(|seat| {
        let (person, cheat) = (summary.people.contains(&seat), cheats.contains(&seat));
        let forfeited = outcome.standings[seat] == Standing::FORFEIT;
        json!({ "name": summary.bots.get(seat), "person": person, "cheat": cheat, "forfeited": forfeited })
    });
    review(summary.number(), players.collect(), record, outcome, faults, 0)
}

fn review(
    number: u64,
    players: Value,
    record: &Record,
    outcome: &Outcome,
    faults: &[GameFault],
    first: usize,
) -> Value {
    let rules = record.game().rules();
    let count = record.game().players();
    let frame = |past: &Record| {
        let game = past.game();
        let hands = (0..count).map(|player| hand(&past.view(seat_of(player, first, count))));
        json!({ "board": game.board().towers(rules), "hands": Value::from_iter(hands) })
    };
    let mut past = record.rewound(0);
    let mut frames = vec![frame(&past)];
    for (turn, &drew) in record.history().iter().zip(record.draws()) {
        past.replay(turn.play, drew).expect("a record holds legal turns");
        frames.push(frame(&past));
    }
    json!({
        "number": number,
        "rules": rules,
        "players": players,
        "history": turns(record, outcome, faults, first),
        "frames": frames,
        "result": result(record, outcome, faults, first),
    })
}

fn players(table: &OpenTable, forfeited: impl Fn(usize) -> bool) -> Value {
    Value::from_iter(table.entrants.iter().enumerate().map(|(player, entrant)| {
        json!({ "name": entrant.name, "person": entrant.is_person, "cheat": entrant.is_cheat, "forfeited": forfeited(player) })
    }))
}

/// From a bot's fault on, its turns are a stand-in's. Where a log does not say when that was, any of them may be.
fn turns(record: &Record, outcome: &Outcome, faults: &[GameFault], first: usize) -> Value {
    Value::from_iter((1..).zip(record.history()).map(|(number, turn)| {
        let seat = usize::from(turn.seat);
        let mut reply = json!({ "player": (seat + first) % record.game().players(), "play": turn.play });
        match faults.iter().find(|fault| fault.seat == seat) {
            Some(fault) if number >= fault.turn => reply["stand_in"] = json!("surely"),
            None if outcome.standings[seat] == Standing::FORFEIT => reply["stand_in"] = json!("perhaps"),
            _ => {}
        }
        reply
    }))
}

/// Each card, with the turtles that it could move now.
fn hand(view: &View) -> Value {
    Value::from_iter(view.hand().iter().map(|&card| {
        let turtles =
            Colour::ALL.into_iter().filter(|&turtle| view.board().allows(view.rules(), Move { card, turtle }));
        json!({ "card": card, "turtles": turtles.collect::<Vec<_>>() })
    }))
}

/// Only for a game that is over, since the cause of a fault may quote the bot's hand.
fn result(record: &Record, outcome: &Outcome, faults: &[GameFault], first: usize) -> Value {
    let game = record.game();
    let places = (0..game.players()).map(|player| {
        let seat = seat_of(player, first, game.players());
        let standing = outcome.standings[seat];
        let fault = faults.iter().find(|fault| fault.seat == seat).map(|GameFault { turn, cause, .. }| {
            json!({ "turn": Some(turn).filter(|&&turn| turn <= game.turns()), "cause": cause })
        });
        let points = standing.points(game.rules());
        json!({ "role": game.roles()[seat], "place": place(standing), "points": points, "fault": fault })
    });
    json!({ "stalled": outcome.stalled, "places": Value::from_iter(places) })
}

/// Places count from 1. A seat that forfeits has none.
fn place(standing: Standing) -> Option<usize> {
    (standing != Standing::FORFEIT).then(|| standing.ahead() + 1)
}

/// Summed in sixtieths, so that a tie in the series is exact.
fn score(table: &OpenTable, player: usize) -> f64 {
    let sixtieths = table.finished.iter().enumerate().map(|(number, FinishedGame { record, outcome, .. })| {
        outcome.standings[seat_of(player, number, table.entrants.len())].sixtieths(record.game().rules())
    });
    f64::from(sixtieths.sum::<u32>()) / f64::from(SHARE)
}
