//! The requests that the page makes.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequest, Path, Query, Request, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use shell_sprint_engine::{Move, Record};

use crate::advice::{Advice, Mistake};
use crate::app::App;
use crate::game_log::Start;
use crate::refusal::Refusal;
use crate::table::{Entrant, Moment, OpenTable, seat_of};
use crate::{GameLog, MAX_SERIES, assets, guard, lock, replies};

const MAX_BODY: usize = 8 << 10;

type Shared = State<Arc<App>>;
type Reply = Result<Json<Value>, Refusal>;

pub fn router(app: Arc<App>, port: u16) -> Router {
    Router::new()
        .route("/api/lobby", get(lobby))
        .route("/api/tables", post(open_table))
        .route("/api/tables/{id}", get(look).delete(close_table))
        .route("/api/tables/{id}/secrets/{player}", get(secrets))
        .route("/api/tables/{id}/hint/{player}", get(hint))
        .route("/api/tables/{id}/ready", post(ready))
        .route("/api/tables/{id}/move", post(person_plays))
        .route("/api/tables/{id}/bot", post(bot_plays))
        .route("/api/tables/{id}/next", post(next_game))
        .route("/api/tables/{id}/games/{game}", get(table_review))
        .route("/api/tables/{id}/games/{game}/advice/{turn}", get(table_advice))
        .route("/api/tables/{id}/games/{game}/mistake/{turn}", get(table_mistake))
        .route("/api/log/from/{place}", get(log_from))
        .route("/api/log/before/{place}", get(log_before))
        .route("/api/log/names", get(log_names))
        .route("/api/log/find/{number}", get(log_find))
        .route("/api/log/games/{place}", get(log_review))
        .route("/api/log/games/{place}/advice/{turn}", get(log_advice))
        .route("/api/log/games/{place}/mistake/{turn}", get(log_mistake))
        .fallback(get(assets::file))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn_with_state(port, guard::admit))
        .with_state(app)
}

/// A JSON body whose faults are [`Refusal`]s.
struct Body<T>(T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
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
enum Chair {
    Person(String),
    Bot(String),
}

#[derive(Deserialize)]
struct NewTable {
    players: Vec<Chair>,
    games: usize,
}

#[derive(Deserialize)]
struct Action {
    #[serde(flatten)]
    moment: Moment,
    player: usize,
    /// A move without one is a pass.
    play: Option<Move>,
}

#[derive(Deserialize)]
struct Filter {
    bot: Option<String>,
}

/// Training, thinking, files and locks may all take a while, so none of them runs on the thread that listens.
async fn answer(app: Arc<App>, work: impl FnOnce(&App) -> Result<Value, Refusal> + Send + 'static) -> Reply {
    let done = tokio::task::spawn_blocking(move || work(&app)).await;
    done.map_err(|_| Refusal::Failed("The server failed. Its terminal says why.".into()))?.map(Json)
}

/// Changes a table, and replies with what everybody can see of it then.
async fn change(
    app: Arc<App>,
    id: String,
    change: impl FnOnce(&mut OpenTable, &App) -> Result<(), Refusal> + Send + 'static,
) -> Reply {
    answer(app, move |app| {
        let table = app.tables.table(&id)?;
        let mut table = lock(&table);
        change(&mut table, app)?;
        Ok(replies::table(&id, &table))
    })
    .await
}

async fn inspect(
    app: Arc<App>,
    id: String,
    inspect: impl FnOnce(&OpenTable, &App) -> Result<Value, Refusal> + Send + 'static,
) -> Reply {
    answer(app, move |app| inspect(&lock(&*app.tables.table(&id)?), app)).await
}

async fn lobby(State(app): Shared) -> Reply {
    answer(app, |app| Ok(replies::lobby(app))).await
}

async fn open_table(State(app): Shared, Body(NewTable { players, games }): Body<NewTable>) -> Reply {
    answer(app, move |app| {
        app.options.rules.seat(players.len()).map_err(|error| Refusal::Invalid(error.to_string()))?;
        if !(1..=MAX_SERIES).contains(&games) || !players.iter().any(|chair| matches!(chair, Chair::Person(_))) {
            return Err(Refusal::Invalid(format!("A table needs a person, and plays 1 to {MAX_SERIES} games.")));
        }
        let entrants = players.iter().map(|chair| match chair {
            Chair::Person(name) => Entrant::person(name),
            Chair::Bot(name) => app.opponents.prepared(name, players.len()).map(Entrant::bot),
        });
        let entrants = entrants.collect::<Result<_, _>>()?;
        let id = app.tables.open(|number| OpenTable::new(&app.options, &app.cancel, number, entrants, games))?;
        Ok(replies::table(&id, &lock(&*app.tables.table(&id)?)))
    })
    .await
}

async fn look(State(app): Shared, Path(id): Path<String>) -> Reply {
    inspect(app, id.clone(), move |table, _| Ok(replies::table(&id, table))).await
}

async fn close_table(State(app): Shared, Path(id): Path<String>) -> Reply {
    answer(app, move |app| {
        app.tables.close(&id);
        Ok(json!({}))
    })
    .await
}

async fn secrets(State(app): Shared, Path((id, player)): Path<(String, usize)>) -> Reply {
    inspect(app, id, move |table, _| Ok(replies::secrets(player, &table.record().view(table.private_seat(player)?))))
        .await
}

async fn hint(State(app): Shared, Path((id, player)): Path<(String, usize)>) -> Reply {
    inspect(app, id, move |table, app| {
        let advice = Advice::new(&app.opponents, table.record(), table.private_seat(player)?)?;
        Ok(replies::advice(&advice, table.game, table.entrants.len()))
    })
    .await
}

async fn ready(State(app): Shared, Path(id): Path<String>, Body(action): Body<Action>) -> Reply {
    change(app, id, move |table, _| table.confirm_role(action.moment, action.player)).await
}

async fn person_plays(State(app): Shared, Path(id): Path<String>, Body(action): Body<Action>) -> Reply {
    change(app, id, move |table, app| table.person_plays(&app.options, action.moment, action.player, action.play)).await
}

async fn bot_plays(State(app): Shared, Path(id): Path<String>, Body(moment): Body<Moment>) -> Reply {
    change(app, id, move |table, app| table.bot_plays(&app.options, moment)).await
}

async fn next_game(State(app): Shared, Path(id): Path<String>, Body(moment): Body<Moment>) -> Reply {
    change(app, id, move |table, _| table.next_game(moment)).await
}

async fn table_review(State(app): Shared, Path((id, game)): Path<(String, usize)>) -> Reply {
    inspect(app, id, move |table, _| {
        Ok(replies::table_review(table, game, table.finished.get(game).ok_or(Refusal::Secret)?))
    })
    .await
}

async fn table_advice(State(app): Shared, Path((id, game, turn)): Path<(String, usize, usize)>) -> Reply {
    answer(app, move |app| hindsight(app, &finished(app, &id, game)?, turn, game)).await
}

async fn table_mistake(State(app): Shared, Path((id, game, turn)): Path<(String, usize, usize)>) -> Reply {
    answer(app, move |app| Mistake::find(&app.opponents, &finished(app, &id, game)?, turn).map(replies::mistake)).await
}

async fn log_from(State(app): Shared, Path(place): Path<u64>, Query(filter): Query<Filter>) -> Reply {
    list(app, Start::From(place), filter).await
}

async fn log_before(State(app): Shared, Path(place): Path<u64>, Query(filter): Query<Filter>) -> Reply {
    list(app, Start::Before(place), filter).await
}

async fn list(app: Arc<App>, start: Start, Filter { bot }: Filter) -> Reply {
    answer(app, move |app| Ok(replies::listing(&app.opponents, &log(app)?.list(start, bot.as_deref())?))).await
}

async fn log_names(State(app): Shared) -> Reply {
    answer(app, |app| Ok(json!(log(app)?.names()?))).await
}

async fn log_find(State(app): Shared, Path(number): Path<u64>) -> Reply {
    answer(app, move |app| log(app)?.place_of(number).map(|(place, found)| json!({ "place": place, "found": found })))
        .await
}

async fn log_review(State(app): Shared, Path(place): Path<u64>) -> Reply {
    answer(app, move |app| {
        let (summary, game) = log(app)?.game(place)?;
        Ok(replies::log_review(&app.opponents, &summary, &game))
    })
    .await
}

async fn log_advice(State(app): Shared, Path((place, turn)): Path<(u64, usize)>) -> Reply {
    answer(app, move |app| hindsight(app, &log(app)?.game(place)?.1.record, turn, 0)).await
}

async fn log_mistake(State(app): Shared, Path((place, turn)): Path<(u64, usize)>) -> Reply {
    answer(app, move |app| Mistake::find(&app.opponents, &log(app)?.game(place)?.1.record, turn).map(replies::mistake))
        .await
}

/// A copy of a table's finished game, so that the table can play on while the adviser thinks.
fn finished(app: &App, id: &str, game: usize) -> Result<Record, Refusal> {
    Ok(lock(&*app.tables.table(id)?).finished.get(game).ok_or(Refusal::Secret)?.record.clone())
}

fn log(app: &App) -> Result<&GameLog, Refusal> {
    app.options.log.as_ref().ok_or(Refusal::Missing)
}

/// By player: what `mc` would have thought in their place, after `turn` turns of a finished game.
fn hindsight(app: &App, record: &Record, turn: usize, first: usize) -> Result<Value, Refusal> {
    if turn > record.history().len() {
        return Err(Refusal::Missing);
    }
    let past = record.rewound(turn);
    let players = record.game().players();
    let advice = |player| Advice::new(&app.opponents, &past, seat_of(player, first, players));
    (0..players).map(|player| Ok(replies::advice(&advice(player)?, first, players))).collect()
}
