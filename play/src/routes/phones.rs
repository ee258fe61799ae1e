//! Joining a table by phone, following it, and the host's say over its seats.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::playing::{self, NewPlayer};
use super::plumbing::{JsonBody, Reply, TableRequest, in_background, read, update};
use crate::app::App;
use crate::network::Connection;
use crate::refusal::Refusal;
use crate::replies;
use crate::secret::{Caller, Secret};
use crate::table::{Member, OpenTable, TablePlayer};

/// A screen is answered after this long even if nothing has changed, so that it can tell a dead connection.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
pub struct Joining {
    code: String,
}

#[derive(Deserialize)]
pub struct SeatRequest {
    code: String,
    table: String,
    player: usize,
    name: String,
}

#[derive(Deserialize)]
pub struct SeatChange {
    player: usize,
    /// The bot for an empty seat. Without one, the seat is taken from its phone.
    bot: Option<String>,
}

#[derive(Deserialize)]
pub struct Pause {
    milliseconds: u64,
}

#[derive(Deserialize)]
pub struct LastSeen {
    after: Option<u64>,
}

/// The table that the code leads to, if the host has opened one.
fn invited_table(app: &App, connection: Connection, code: &str) -> Result<Option<String>, Refusal> {
    app.listening.as_ref().ok_or(Refusal::Missing)?.check_code(connection.peer, code)?;
    Ok(app.invited_table())
}

pub fn offer(
    app: &App,
    (Extension(connection), JsonBody(joining)): (Extension<Connection>, JsonBody<Joining>),
) -> Reply {
    let Some(id) = invited_table(app, connection, &joining.code)? else { return Ok(Value::Null) };
    app.tables.with(&id, |table| Ok(replies::offer(&id, table)))
}

pub fn take_seat(
    app: &App,
    (Extension(connection), JsonBody(seat)): (Extension<Connection>, JsonBody<SeatRequest>),
) -> Reply {
    let id = invited_table(app, connection, &seat.code)?.filter(|id| *id == seat.table).ok_or(Refusal::Taken)?;
    let person = TablePlayer::person(&seat.name)?;
    let secret =
        Secret::new().map_err(|error| Refusal::Failed(format!("The system gives no random numbers: {error}.")))?;
    let reply = json!({ "table": id, "secret": secret });
    app.tables.change(&id, |table| table.fill_seat(seat.player, person, Some(secret)), |_| reply)
}

/// Answers as soon as the table is not the one that the screen last saw.
pub async fn watch(
    State(app): State<Arc<App>>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
    Query(LastSeen { after }): Query<LastSeen>,
) -> Result<Json<Value>, Refusal> {
    let look = move |app: &App| {
        let slot = app.tables.slot(&id)?;
        slot.read(|table| {
            let (member, mut version) = (table.member(&caller)?, slot.version());
            // The code leads to the table that the host's screen has last turned to.
            if member == Member::Host && after.is_none() && table.phones.is_some() && !table.is_finished() {
                app.invite_to(&id);
            }
            let now = *version.borrow_and_update();
            Ok((replies::screen(&id, table, member, now), (after == Some(now)).then_some(version)))
        })
    };
    let (screen, unchanged) = in_background(app.clone(), look.clone()).await?;
    let Some(mut version) = unchanged else { return Ok(Json(screen)) };
    drop(tokio::time::timeout(LONGEST_WAIT, version.changed()).await);
    // The secret is checked again, since the seat may have been taken from this phone meanwhile.
    Ok(Json(in_background(app, look).await?.0))
}

pub fn change_seat(app: &App, (Extension(caller), Path(id), JsonBody(change)): TableRequest<SeatChange>) -> Reply {
    let Some(name) = change.bot else {
        return update(app, &caller, &id, |table, _| table.free_seat(change.player).map(|()| app.invite_to(&id)));
    };
    let size = read(app, &caller, &id, |table, _| Ok(table.players.len()))?;
    let bot = TablePlayer::bot(app.opponents.prepared(&name, size)?);
    update(app, &caller, &id, |table, _| table.fill_seat(change.player, bot, None))
}

pub fn set_pause(app: &App, (Extension(caller), Path(id), JsonBody(pause)): TableRequest<Pause>) -> Reply {
    update(app, &caller, &id, |table, _| table.set_pause(pause.milliseconds))
}

/// Opens a table with the seats of one that has finished. The phones keep their secrets, and follow by themselves.
pub fn play_again(app: &App, Path(id): Path<String>) -> Reply {
    let (players, games, phones) = app.tables.with(&id, |table| {
        let phones = table.phones.clone().filter(|_| table.is_finished()).ok_or(Refusal::OutOfTurn)?;
        let again = |player: &TablePlayer| match player.occupant.name.clone() {
            name if player.is_person() => NewPlayer::Person(name),
            name => NewPlayer::Bot(name),
        };
        Ok((Vec::from_iter(table.players.iter().map(again)), table.series_length, phones))
    })?;
    let successor = match phones.successor.clone() {
        Some(successor) => successor,
        None => playing::open(app, &players, games, Some(phones))?,
    };
    let link = |table: &mut OpenTable| table.phones_mut().map(|phones| phones.successor = Some(successor.clone()));
    app.tables.change(&id, link, |_| json!(successor))
}
