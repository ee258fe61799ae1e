//! All that the page is ever told. `types.d.ts` gives the same shapes.
//!
//! Replies speak of players, never of seats, so their lists are in the order of the players.

use serde_json::{Value, json};
use shell_sprint_bots::GameFault;
use shell_sprint_engine::{Card, Colour, Move, NamedMove, Outcome, Record, Rules, SHARE, Standing, View};
use shell_sprint_reports::Explanation;
use shell_sprint_sim::log::LoggedGame;

use crate::app::App;
use crate::game_log::{GAMES_PER_PAGE, GameSummary, LogPage};
use crate::hint::{Hint, Mistake};
use crate::motion::motion;
use crate::network::Invitation;
use crate::opponents::Opponents;
use crate::rotation::Rotation;
use crate::secret::Caller;
use crate::table::{LogState, Member, Occupant, OpenTable, Phase, SavedTable, TableGame};
use crate::{GameLog, MAX_SERIES};

/// What the menu offers. Anybody but the host is told only the rules.
pub fn lobby(App { options, opponents, instance, listening, .. }: &App, caller: &Caller) -> Value {
    let is_host = matches!(caller, Caller::Host);
    let bots = opponents.identities().map(|bot| json!({ "name": bot.name, "kind": bot.kind(), "cheat": bot.cheat }));
    json!({
        "instance": instance,
        "is_host": is_host,
        "rules": explained(&options.rules),
        "sizes": opponents.table_sizes,
        "bots": Value::from_iter(bots.filter(|_| is_host)),
        "max_games": MAX_SERIES,
        "suggested": {
            "players": opponents.suggested_players,
            "games": options.series.unwrap_or(1),
            "bots": if is_host { &opponents.suggested_bots[..] } else { &[] },
        },
        "log": options.log.as_ref().filter(|_| is_host).map(log),
        "invitation": listening.as_ref().filter(|_| is_host).map(|listening| invitation(&listening.invitation)),
    })
}

fn invitation(invitation: &Invitation) -> Value {
    json!({ "address": invitation.addresses[0], "code": invitation.code, "qr": invitation.qr_rows() })
}

/// The rules, with what the page needs to draw and explain each custom card and each stone that has an effect.
fn explained(rules: &Rules) -> Value {
    let card = |card: Card| {
        let mut reply = json!(rules.effect(card));
        reply["target"] = json!(card.target().name());
        reply["custom"] = json!({ "name": rules.family_name_of(card), "text": Explanation::of_card(rules, card) });
        (rules.name_of(card), reply)
    };
    let stone = |(field, stone)| {
        let mut reply = json!(stone);
        (reply["field"], reply["text"]) = (json!(field), json!(Explanation::of_stone(stone)));
        reply
    };
    let families = Explanation::of_custom_cards(rules).map(|(name, text)| json!({ "name": name, "text": text }));
    let mut reply = json!(rules);
    reply["custom_cards"] = Value::from_iter(rules.cards().filter(|card| card.definition().is_some()).map(card));
    reply["custom_families"] = Value::from_iter(families);
    reply["special_stones"] = Value::from_iter(rules.special_stones().map(stone));
    reply
}

fn log(log: &GameLog) -> Value {
    let changed = log.has_changed();
    let records = log.is_writable() && !changed;
    json!({ "name": log.name(), "games": log.games(), "records": records, "changed": changed, "rules": explained(&log.rules) })
}

/// Some games of the log. The most points do not make a winner, since the first place may have been forfeited.
pub fn log_page(opponents: &Opponents, page: &LogPage) -> Value {
    let games = page.games.iter().map(|(summary, game)| {
        let players = summary.roles.iter().zip(&summary.points).enumerate().map(|(seat, (role, points))| {
            let standing = game.as_ref().map(|game| game.outcome.standings[seat]);
            let mut player = logged_player(opponents, summary, seat, standing == Some(Standing::FORFEIT));
            player["role"] = json!(role);
            player["points"] = json!(points);
            player["won"] = json!(standing.and_then(place) == Some(1));
            player
        });
        json!({ "ordinal": summary.ordinal, "number": summary.number(), "players": Value::from_iter(players) })
    });
    json!({ "games": Value::from_iter(games), "next": page.next, "total": page.total, "per_page": GAMES_PER_PAGE })
}

/// The unfinished tables in the data folder, as the menu lists them.
pub fn saved(tables: &[(String, SavedTable)]) -> Value {
    Value::from_iter(tables.iter().map(|(id, table)| {
        let players = Value::from_iter(table.occupants().map(|occupant| table_player(occupant, false)));
        let now = table.turn_id();
        json!({ "id": id, "players": players, "games": table.series_length, "game": now.game, "turn": now.turn })
    }))
}

/// What everybody at a table can see. Secret roles appear only in the results of games that are over.
pub fn table(id: &str, table: &OpenTable) -> Value {
    let current = SeatedGame::at_table(table.current());
    let game = current.record.game();
    let (phase, actor) = match table.phase() {
        Phase::Seating => ("seating", None),
        Phase::Reveal(player) => ("reveal", Some(player)),
        Phase::Turn(player) => ("turn", Some(player)),
        Phase::Over => ("over", None),
    };
    let open_roles = current.record.view(0).roles().map(|roles| current.by_player(|seat| json!(roles[seat])));
    let before_last_turn = current.record.rewound(game.turns().saturating_sub(1));
    let last_play = current.record.history().last().and_then(|turn| turn.play);
    let results = table.finished_games().iter().map(|game| {
        let mut result = SeatedGame::at_table(game).result();
        result["recorded"] = json!(game.log_state == LogState::Recorded);
        result
    });
    json!({
        "id": id,
        "players": current.players(&table.current().occupants),
        "phones": table.phones.is_some(),
        "games": table.series_length,
        "game": table.turn_id().game,
        "turn": game.turns(),
        "phase": phase,
        "actor": actor,
        "open_roles": open_roles,
        "board": game.board().towers(game.rules()),
        "motion": motion(game.rules(), before_last_turn.game().board(), last_play),
        "history": current.history(),
        "cards_left": game.pile().len(),
        "results": Value::from_iter(results),
        "scores": Value::from_iter((0..game.players()).map(|player| score(table, player))),
    })
}

/// All that one screen shows of a table with phones. A phone gets its own seat's secrets, and the host none.
pub fn screen(id: &str, open: &OpenTable, member: Member, version: u64) -> Value {
    let you = if let Member::Phone(player) = member { Some(player) } else { None };
    let own = you.and_then(|player| Some(secrets(player, &open.record().view(open.private_seat(player).ok()?))));
    let successor = open.phones.as_ref().and_then(|phones| phones.successor.as_ref());
    json!({
        "version": version,
        "table": table(id, open),
        "seats": seats(open),
        "successor": successor,
        "you": you,
        "secrets": own,
    })
}

/// What somebody who has the code can see of a table, unless it has finished.
pub fn offer(id: &str, table: &OpenTable) -> Value {
    if table.is_finished() { Value::Null } else { json!({ "table": id, "seats": seats(table) }) }
}

/// Who has each seat now. Once a game is over, that need not be who played it.
fn seats(table: &OpenTable) -> Value {
    Value::from_iter(table.players.iter().enumerate().map(|(number, player)| {
        let mut seat = table_player(&player.occupant, false);
        (seat["empty"], seat["awaited"]) = (json!(table.is_empty_seat(number)), json!(table.waits_for(number)));
        seat
    }))
}

/// One person's secrets, made from their view alone.
pub fn secrets(player: usize, view: &View) -> Value {
    let hand = Value::from_iter(view.hand().iter().map(|&card| card_in_hand(view, card)));
    json!({ "player": player, "role": view.role(), "hand": hand })
}

/// A card with its legal moves. If it has none, the reply says where the turtle that it cannot move stands, if that is why.
fn card_in_hand(view: &View, card: Card) -> Value {
    let (rules, board) = (view.rules(), view.board());
    let plays = Colour::ALL.into_iter().map(|turtle| Move { card, turtle }).filter(|&play| board.allows(rules, play));
    let moves =
        Vec::from_iter(plays.map(|play| json!({ "turtle": play.turtle, "motion": motion(rules, board, Some(play)) })));
    let named = Colour::ALL.into_iter().filter(|&turtle| board.is_target(rules, card.target(), turtle));
    let are_all_on = |field| named.clone().all(|turtle| board.spot(turtle).field == field);
    let blocked_on = moves.is_empty().then(|| match rules.effect(card).steps {
        ..=-1 if are_all_on(0) => "start",
        1.. if are_all_on(rules.cabbage()) => "cabbage",
        _ if rules.cabbage_is_locked() && are_all_on(rules.cabbage()) => "locked",
        _ => "elsewhere",
    });
    json!({ "card": rules.name_of(card), "moves": moves, "blocked_on": blocked_on })
}

pub fn hint(rules: &Rules, Hint { beliefs, ratings }: &Hint, rotation: Rotation) -> Value {
    let ratings = ratings
        .iter()
        .map(|&(play, points)| (rules.named(play), points))
        .map(|(NamedMove { card, turtle }, points)| json!({ "card": card, "turtle": turtle, "points": points }));
    let beliefs = rotation.seats().map(|seat| json!(beliefs[seat]));
    json!({ "beliefs": Value::from_iter(beliefs), "ratings": Value::from_iter(ratings) })
}

pub fn mistake(mistake: Option<Mistake>) -> Value {
    json!(mistake.map(|Mistake { better, lost }| json!({ "better": better, "lost": lost })))
}

/// A finished game of a table, with nothing hidden.
pub fn table_review(number: usize, game: &TableGame) -> Value {
    let seated = SeatedGame::at_table(game);
    seated.review(number as u64, seated.players(&game.occupants))
}

/// A game of the log, with nothing hidden.
pub fn log_review(opponents: &Opponents, summary: &GameSummary, game: &LoggedGame) -> Value {
    let LoggedGame { record, outcome, faults, .. } = game;
    let game = SeatedGame {
        record,
        outcome: *outcome,
        faults: faults.clone(),
        rotation: Rotation::of_game(0, record.game().players()),
    };
    let players = game.by_player(|seat| logged_player(opponents, summary, seat, game.has_forfeited(seat)));
    game.review(summary.number(), players)
}

fn table_player(Occupant { name, is_person, is_cheat }: &Occupant, forfeited: bool) -> Value {
    json!({ "name": name, "person": is_person, "cheat": is_cheat, "forfeited": forfeited })
}

fn logged_player(opponents: &Opponents, summary: &GameSummary, seat: usize, forfeited: bool) -> Value {
    let (name, person) = (summary.bots.get(seat), summary.people.contains(&seat));
    // An older log shows that a bot was told the roles only by its name.
    let cheat = summary.cheats.contains(&seat) || !person && name.is_some_and(|name| opponents.names_a_cheat(name));
    json!({ "name": name, "person": person, "cheat": cheat, "forfeited": forfeited })
}

/// A game of a table or of the log, and who had which seat in it.
struct SeatedGame<'a> {
    record: &'a Record,
    outcome: Outcome,
    faults: Vec<GameFault>,
    rotation: Rotation,
}

impl<'a> SeatedGame<'a> {
    fn at_table(game: &'a TableGame) -> Self {
        Self { record: game.record(), outcome: game.outcome(), faults: game.faults(), rotation: game.rotation }
    }

    fn players(&self, occupants: &[Occupant]) -> Value {
        self.by_player(|seat| table_player(&occupants[self.rotation.player_in(seat)], self.has_forfeited(seat)))
    }

    fn by_player(&self, of_seat: impl Fn(usize) -> Value) -> Value {
        self.rotation.seats().map(of_seat).collect()
    }

    fn has_forfeited(&self, seat: usize) -> bool {
        self.outcome.standings[seat] == Standing::FORFEIT
    }

    fn fault_of(&self, seat: usize) -> Option<&GameFault> {
        self.faults.iter().find(|fault| fault.seat == seat)
    }

    /// From a bot's fault on, its turns are a stand-in's. Where a log does not say when that was, any of them may be.
    fn history(&self) -> Value {
        let rules = self.record.game().rules();
        Value::from_iter((1..).zip(self.record.history()).map(|(number, turn)| {
            let seat = usize::from(turn.seat);
            let mut reply =
                json!({ "player": self.rotation.player_in(seat), "play": turn.play.map(|play| rules.named(play)) });
            match self.fault_of(seat) {
                Some(fault) if number >= fault.turn => reply["stand_in"] = json!("surely"),
                None if self.has_forfeited(seat) => reply["stand_in"] = json!("perhaps"),
                _ => {}
            }
            reply
        }))
    }

    /// This is only for a game that is over, since it has every role, and the cause of a fault may quote a hand.
    fn result(&self) -> Value {
        let game = self.record.game();
        let places = self.by_player(|seat| {
            let standing = self.outcome.standings[seat];
            let fault = self.fault_of(seat).map(|GameFault { turn, cause, .. }| {
                json!({ "turn": Some(turn).filter(|&&turn| turn <= game.turns()), "cause": cause })
            });
            let points = standing.points(game.rules());
            json!({ "role": game.roles()[seat], "place": place(standing), "points": points, "fault": fault })
        });
        json!({ "stalled": self.outcome.stalled, "places": places })
    }

    fn review(&self, number: u64, players: Value) -> Value {
        let rules = self.record.game().rules();
        let frame = |past: &Record, motion| {
            let hands = self.by_player(|seat| past.game().hand(seat).iter().map(|&card| rules.name_of(card)).collect());
            json!({ "board": past.game().board().towers(rules), "motion": motion, "hands": hands })
        };
        let mut past = self.record.rewound(0);
        let mut frames = vec![frame(&past, Vec::new())];
        for (turn, &drew) in self.record.history().iter().zip(self.record.draws()) {
            let motion = motion(rules, past.game().board(), turn.play);
            past.replay(turn.play, drew).expect("a record holds legal turns");
            frames.push(frame(&past, motion));
        }
        json!({
            "number": number,
            "rules": explained(rules),
            "players": players,
            "history": self.history(),
            "frames": frames,
            "result": self.result(),
        })
    }
}

/// Places count from 1. A seat that forfeits has none.
fn place(standing: Standing) -> Option<usize> {
    (standing != Standing::FORFEIT).then(|| standing.ahead() + 1)
}

/// A player's points in the series. They are summed in sixtieths, so that a tie is exact.
fn score(table: &OpenTable, player: usize) -> f64 {
    let sixtieths = table
        .finished_games()
        .iter()
        .map(|game| game.outcome().standings[game.rotation.seat_of(player)].sixtieths(game.record().game().rules()));
    f64::from(sixtieths.sum::<u32>()) / f64::from(SHARE)
}
