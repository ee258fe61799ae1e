//! Opening a table, and playing at it.

use axum::Extension;
use axum::extract::Path;
use serde::Deserialize;
use serde_json::json;
use shell_sprint_engine::{Colour, Move};

use super::plumbing::{Asked, JsonBody, Reply, TableRequest, read, update};
use crate::app::App;
use crate::hint::Hint;
use crate::refusal::Refusal;
use crate::table::{OpenTable, Phase, Phones, TablePlayer, TurnId};
use crate::{MAX_SERIES, replies};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NewPlayer {
    Person(String),
    Bot(String),
}

#[derive(Deserialize)]
pub struct NewTable {
    players: Vec<NewPlayer>,
    games: usize,
    /// Whether the people's seats are empty until phones take them.
    #[serde(default)]
    phones: bool,
}

#[derive(Deserialize)]
pub struct PersonsAction {
    #[serde(flatten)]
    turn: TurnId,
    player: usize,
    /// A request to move that names none is a pass.
    play: Option<PersonsMove>,
}

#[derive(Deserialize)]
struct PersonsMove {
    card: String,
    turtle: Colour,
}

pub fn open_table(app: &App, JsonBody(NewTable { players, games, phones }): JsonBody<NewTable>) -> Reply {
    app.options.rules.seat(players.len()).map_err(|error| Refusal::Invalid(error.to_string()))?;
    if !(1..=MAX_SERIES).contains(&games) || !players.iter().any(|player| matches!(player, NewPlayer::Person(_))) {
        return Err(Refusal::Invalid(format!("A table needs a person, and plays 1 to {MAX_SERIES} games.")));
    }
    if phones && app.listening.is_none() {
        return Err(Refusal::Invalid("Phones cannot reach this server. Start it with `--listen 0.0.0.0`.".into()));
    }
    let id = open(app, &players, games, phones.then(|| Phones::new(players.len())))?;
    app.tables.with(&id, |table| Ok(replies::table(&id, table)))
}

/// Returns the id of a new table, whose size must be one that the rules can seat.
pub fn open(app: &App, players: &[NewPlayer], games: usize, phones: Option<Phones>) -> Result<String, Refusal> {
    let seated = players.iter().map(|player| match player {
        NewPlayer::Person(name) => TablePlayer::person(name),
        NewPlayer::Bot(name) => app.opponents.prepared(name, players.len()).map(TablePlayer::bot),
    });
    let has_phones = phones.is_some();
    let id = app.tables.open(seated.collect::<Result<_, _>>()?, games, phones)?;
    if has_phones {
        app.invite_to(&id);
    }
    Ok(id)
}

pub fn table(app: &App, (Extension(caller), Path(id)): Asked<String>) -> Reply {
    read(app, &caller, &id, |table, _| Ok(replies::table(&id, table)))
}

pub fn close_table(app: &App, Path(id): Path<String>) -> Reply {
    app.tables.close(&id).map(|()| json!({}))
}

pub fn secrets(app: &App, (Extension(caller), Path((id, player))): Asked<(String, usize)>) -> Reply {
    read(app, &caller, &id, |table, member| {
        table.check_acts_for(member, player)?;
        Ok(replies::secrets(player, &table.record().view(table.private_seat(player)?)))
    })
}

pub fn hint(app: &App, (Extension(caller), Path((id, player))): Asked<(String, usize)>) -> Reply {
    // The game is copied, so that its table can be read while the hint bot thinks.
    let (record, seat, turn) = read(app, &caller, &id, |table, member| {
        table.check_acts_for(member, player)?;
        // The log could not show a hint that a phone took between its turns.
        if table.phones.is_some() && table.phase() != Phase::Turn(player) {
            return Err(Refusal::OutOfTurn);
        }
        Ok((table.record().clone(), table.private_seat(player)?, table.turn_id()))
    })?;
    let hint = Hint::new(&app.opponents, &record, seat)?;
    let reply = |table: &OpenTable| replies::hint(&app.options.rules, &hint, table.current().rotation);
    app.tables.change(&id, |table| table.note_hint(turn, player), reply)
}

pub fn confirm_role(app: &App, (Extension(caller), Path(id), JsonBody(action)): TableRequest<PersonsAction>) -> Reply {
    update(app, &caller, &id, |table, member| {
        table.check_acts_for(member, action.player)?;
        table.confirm_role(action.turn, action.player)
    })
}

pub fn person_plays(app: &App, (Extension(caller), Path(id), JsonBody(action)): TableRequest<PersonsAction>) -> Reply {
    update(app, &caller, &id, |table, member| {
        table.check_acts_for(member, action.player)?;
        let known = |PersonsMove { card, turtle }| app.options.rules.card(&card).map(|card| Move { card, turtle });
        let play = action.play.map(known).transpose().map_err(|error| Refusal::Invalid(error.to_string()))?;
        table.person_plays(&app.options, action.turn, action.player, play)
    })
}

pub fn bot_plays(app: &App, (Extension(caller), Path(id), JsonBody(turn)): TableRequest<TurnId>) -> Reply {
    update(app, &caller, &id, |table, _| match table.phones {
        Some(_) => Err(Refusal::OutOfTurn),
        None => table.bot_plays(&app.options, turn),
    })
}

pub fn next_game(app: &App, (Extension(caller), Path(id), JsonBody(turn)): TableRequest<TurnId>) -> Reply {
    update(app, &caller, &id, |table, member| table.ask_for_next_game(&app.options.rules, turn, member))
}
