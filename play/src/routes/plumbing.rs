//! What all handlers share: reading a request, leaving the thread that listens, and reaching a table.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, Path, Request, State};
use axum::http::StatusCode;
use axum::routing::{MethodFilter, MethodRouter};
use axum::{Extension, Json, routing};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::app::App;
use crate::refusal::Refusal;
use crate::replies;
use crate::secret::Caller;
use crate::table::{Member, OpenTable};

const BODY_TIME: Duration = Duration::from_secs(10);

pub type Reply = Result<Value, Refusal>;
/// Who asks, and what the path names.
pub type Asked<Named> = (Extension<Caller>, Path<Named>);
/// Who asks, a table's id, and the body of the request.
pub type TableRequest<Body> = (Extension<Caller>, Path<String>, JsonBody<Body>);

pub fn on<Input, Via: 'static>(method: MethodFilter, handler: fn(&App, Input) -> Reply) -> MethodRouter<Arc<App>>
where
    Input: FromRequest<Arc<App>, Via> + Send + 'static,
{
    routing::on(method, move |State(app): State<Arc<App>>, input: Input| async move {
        in_background(app, move |app| handler(app, input)).await.map(Json)
    })
}

/// Training, thinking, files and locks may all take a while, so no handler runs on the thread that listens.
pub async fn in_background<T: Send + 'static>(
    app: Arc<App>,
    work: impl FnOnce(&App) -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    // Work goes on when its client hangs up, so the limit on connections alone would not bound it.
    let permit = app.workers.clone().acquire_owned().await;
    let done = tokio::task::spawn_blocking(move || (work(&app), permit).0).await;
    done.map_err(|_| Refusal::Failed("The server failed. Its terminal says why.".into()))?
}

/// Reads a request's body as [`Json`] does, but rejects a bad or slow one with a [`Refusal`].
pub struct JsonBody<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        match tokio::time::timeout(BODY_TIME, Json::from_request(request, state)).await {
            Ok(Ok(Json(body))) => Ok(Self(body)),
            Ok(Err(rejection)) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(Refusal::TooLarge),
            Ok(Err(rejection)) => Err(Refusal::Invalid(rejection.body_text())),
            Err(_) => Err(Refusal::Invalid("The request's body did not arrive in time.".into())),
        }
    }
}

/// Reads a table for one of its members, and refuses anybody else.
pub fn read<T>(
    app: &App,
    caller: &Caller,
    id: &str,
    read: impl FnOnce(&OpenTable, Member) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    app.tables.with(id, |table| read(table, table.member(caller)?))
}

/// Changes a table for one of its members, and replies with what everybody can see of it then.
pub fn update(
    app: &App,
    caller: &Caller,
    id: &str,
    change: impl FnOnce(&mut OpenTable, Member) -> Result<(), Refusal>,
) -> Reply {
    let checked = |table: &mut OpenTable| table.member(caller).and_then(|member| change(table, member));
    app.tables.change(id, checked, |table| replies::table(id, table))
}
