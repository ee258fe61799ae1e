//! The requests that the page makes.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequest, Path, Query, Request, State};
use axum::http::StatusCode;
use axum::routing::{MethodFilter, MethodRouter};
use axum::{Json, Router, middleware, routing};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use shell_sprint_engine::{Colour, Move, Record};

use crate::app::App;
use crate::game_log::{LogPage, PageDirection};
use crate::hint::{Hint, Mistake};
use crate::refusal::Refusal;
use crate::rotation::Rotation;
use crate::table::{OpenTable, TablePlayer, TurnId};
use crate::{MAX_SERIES, assets, guard, replies, tables};

const MAX_BODY: usize = 8 << 10;

type Reply = Result<Value, Refusal>;

pub fn router(app: Arc<App>, port: u16) -> Router {
    let [get, post, delete] = [MethodFilter::GET, MethodFilter::POST, MethodFilter::DELETE];
    Router::new()
        .route("/api/lobby", on(get, |app, ()| Ok(replies::lobby(app))))
        .route("/api/saved", on(get, |app, ()| Ok(replies::saved(&tables::resumable(&app.options, &app.tables)))))
        .route("/api/tables", on(post, open_table))
        .route("/api/tables/{id}", on(get, table).merge(on(delete, close_table)))
        .route("/api/tables/{id}/secrets/{player}", on(get, secrets))
        .route("/api/tables/{id}/hint/{player}", on(get, hint))
        .route("/api/tables/{id}/ready", on(post, confirm_role))
        .route("/api/tables/{id}/move", on(post, person_plays))
        .route("/api/tables/{id}/bot", on(post, bot_plays))
        .route("/api/tables/{id}/next", on(post, next_game))
        .route("/api/tables/{id}/games/{game}", on(get, table_review))
        .route("/api/tables/{id}/games/{game}/hints/{turn}", on(get, past_hints))
        .route("/api/tables/{id}/games/{game}/mistake/{turn}", on(get, mistake))
        .route("/api/log/names", on(get, |app, ()| app.log()?.read(|index| Ok(json!(index.names)))))
        .route("/api/log/find/{number}", on(get, find_in_log))
        .route("/api/log/{direction}/{ordinal}", on(get, log_page))
        .route("/api/log/games/{game}", on(get, log_review))
        .route("/api/log/games/{game}/hints/{turn}", on(get, past_hints))
        .route("/api/log/games/{game}/mistake/{turn}", on(get, mistake))
        .fallback(routing::get(assets::file))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn_with_state(port, guard::admit))
        .with_state(app)
}

/// Training, thinking, files and locks may all take a while, so no handler runs on the thread that listens.
fn on<Input, Via: 'static>(method: MethodFilter, handler: fn(&App, Input) -> Reply) -> MethodRouter<Arc<App>>
where
    Input: FromRequest<Arc<App>, Via> + Send + 'static,
{
    routing::on(method, move |State(app): State<Arc<App>>, input: Input| async move {
        let reply = tokio::task::spawn_blocking(move || handler(&app, input)).await;
        reply.map_err(|_| Refusal::Failed("The server failed. Its terminal says why.".into()))?.map(Json)
    })
}

/// Reads a request's body as [`Json`] does, but rejects a bad one with a [`Refusal`].
struct JsonBody<T>(T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        match Json::from_request(request, state).await {
            Ok(Json(body)) => Ok(Self(body)),
            Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(Refusal::TooLarge),
            Err(rejection) => Err(Refusal::Invalid(rejection.body_text())),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum NewPlayer {
    Person(String),
    Bot(String),
}

#[derive(Deserialize)]
struct NewTable {
    players: Vec<NewPlayer>,
    games: usize,
}

#[derive(Deserialize)]
struct PersonsAction {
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

/// A turn of a finished game, which is the log's unless a table's `id` is given.
#[derive(Deserialize)]
struct PastTurn {
    id: Option<String>,
    game: usize,
    turn: usize,
}

#[derive(Deserialize)]
struct BotFilter {
    bot: Option<String>,
}

/// A table's id, and the body of a request to that table.
type TableRequest<Body> = (Path<String>, JsonBody<Body>);

/// Changes a table, and replies with what everybody can see of it then.
fn update(app: &App, id: &str, change: impl FnOnce(&mut OpenTable) -> Result<(), Refusal>) -> Reply {
    app.tables.change(id, change, |table| replies::table(id, table))
}

fn open_table(app: &App, JsonBody(NewTable { players, games }): JsonBody<NewTable>) -> Reply {
    let rules = &app.options.rules;
    rules.seat(players.len()).map_err(|error| Refusal::Invalid(error.to_string()))?;
    if !(1..=MAX_SERIES).contains(&games) || !players.iter().any(|player| matches!(player, NewPlayer::Person(_))) {
        return Err(Refusal::Invalid(format!("A table needs a person, and plays 1 to {MAX_SERIES} games.")));
    }
    let players = players.iter().map(|player| match player {
        NewPlayer::Person(name) => TablePlayer::person(name),
        NewPlayer::Bot(name) => app.opponents.prepared(name, players.len()).map(TablePlayer::bot),
    });
    let players = players.collect::<Result<_, _>>()?;
    table(app, Path(app.tables.open(players, games)?))
}

fn table(app: &App, Path(id): Path<String>) -> Reply {
    app.tables.with(&id, |table| Ok(replies::table(&id, table)))
}

fn close_table(app: &App, Path(id): Path<String>) -> Reply {
    app.tables.close(&id).map(|()| json!({}))
}

fn secrets(app: &App, Path((id, player)): Path<(String, usize)>) -> Reply {
    app.tables.with(&id, |table| Ok(replies::secrets(player, &table.record().view(table.private_seat(player)?))))
}

fn hint(app: &App, Path((id, player)): Path<(String, usize)>) -> Reply {
    // The game is copied, so that its table can be read while the hint bot thinks.
    let (record, seat, turn) =
        app.tables.with(&id, |table| Ok((table.record().clone(), table.private_seat(player)?, table.turn_id())))?;
    let hint = Hint::new(&app.opponents, &record, seat)?;
    let reply = |table: &OpenTable| replies::hint(&app.options.rules, &hint, table.current().rotation);
    app.tables.change(&id, |table| table.note_hint(turn, player), reply)
}

fn confirm_role(app: &App, (Path(id), JsonBody(action)): TableRequest<PersonsAction>) -> Reply {
    update(app, &id, |table| table.confirm_role(action.turn, action.player))
}

fn person_plays(app: &App, (Path(id), JsonBody(action)): TableRequest<PersonsAction>) -> Reply {
    let known = |PersonsMove { card, turtle }| app.options.rules.card(&card).map(|card| Move { card, turtle });
    let play = action.play.map(known).transpose().map_err(|error| Refusal::Invalid(error.to_string()))?;
    update(app, &id, |table| table.person_plays(&app.options, action.turn, action.player, play))
}

fn bot_plays(app: &App, (Path(id), JsonBody(turn)): TableRequest<TurnId>) -> Reply {
    update(app, &id, |table| table.bot_plays(&app.options, turn))
}

fn next_game(app: &App, (Path(id), JsonBody(turn)): TableRequest<TurnId>) -> Reply {
    update(app, &id, |table| table.next_game(&app.options.rules, turn))
}

fn table_review(app: &App, Path((id, game)): Path<(String, usize)>) -> Reply {
    app.tables.with(&id, |table| Ok(replies::table_review(game, table.finished_game(game)?)))
}

fn log_review(app: &App, Path(ordinal): Path<u64>) -> Reply {
    let (summary, game) = app.log()?.game(ordinal)?;
    Ok(replies::log_review(&app.opponents, &summary, &game))
}

fn log_page(app: &App, (Path((direction, ordinal)), filter): (Path<(PageDirection, u64)>, Query<BotFilter>)) -> Reply {
    let page = app.log()?.read(|index| LogPage::new(index, direction, ordinal, filter.bot.as_deref()))?;
    Ok(replies::log_page(&app.opponents, &page))
}

/// The ordinal of the game with this number, or else of the nearest, and whether it has that number.
fn find_in_log(app: &App, Path(number): Path<u64>) -> Reply {
    app.log()?.read(|index| {
        let ordinal = index.ordinal_of(number)?;
        Ok(json!({ "ordinal": ordinal, "found": index.games > 0 && index.number_at(ordinal)? == number }))
    })
}

/// The hint that each player would have had at a turn of a finished game.
fn past_hints(app: &App, Path(past): Path<PastTurn>) -> Reply {
    let (record, rotation) = finished_game(app, &past)?;
    if past.turn > record.history().len() {
        return Err(Refusal::Missing);
    }
    let record = record.rewound(past.turn);
    rotation
        .seats()
        .map(|seat| Ok(replies::hint(record.game().rules(), &Hint::new(&app.opponents, &record, seat)?, rotation)))
        .collect()
}

fn mistake(app: &App, Path(past): Path<PastTurn>) -> Reply {
    let (record, _) = finished_game(app, &past)?;
    Mistake::find(&app.opponents, &record, past.turn).map(replies::mistake)
}

/// Copies a game, so that its table can play on while the hint bot thinks.
fn finished_game(app: &App, past: &PastTurn) -> Result<(Record, Rotation), Refusal> {
    let Some(id) = &past.id else {
        let (_, game) = app.log()?.game(past.game as u64)?;
        let rotation = Rotation::of_game(0, game.record.game().players());
        return Ok((game.record, rotation));
    };
    app.tables.with(id, |table| table.finished_game(past.game).map(|game| (game.record().clone(), game.rotation)))
}
