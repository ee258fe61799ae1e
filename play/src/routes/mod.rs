//! The requests that the page makes, by who may make them.

mod phones;
mod playing;
mod plumbing;
mod watching;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::MethodFilter;
use axum::{Extension, Router, middleware, routing};
use serde_json::json;

use self::plumbing::on;
use crate::app::App;
use crate::network::{admit, require_host, require_secret};
use crate::secret::Caller;
use crate::{assets, replies, tables};

const MAX_BODY: usize = 8 << 10;

pub fn router(app: Arc<App>) -> Router {
    let [get, post, delete] = [MethodFilter::GET, MethodFilter::POST, MethodFilter::DELETE];
    let for_the_host = Router::new()
        .route("/api/saved", on(get, |app, ()| Ok(replies::saved(&tables::resumable(&app.options, &app.tables)))))
        .route("/api/tables", on(post, playing::open_table))
        .route("/api/tables/{id}", on(delete, playing::close_table))
        .route("/api/tables/{id}/bot", on(post, playing::bot_plays))
        .route("/api/tables/{id}/seat", on(post, phones::change_seat))
        .route("/api/tables/{id}/pause", on(post, phones::set_pause))
        .route("/api/tables/{id}/again", on(post, phones::play_again))
        .route("/api/log/names", on(get, |app, ()| app.log()?.read(|index| Ok(json!(index.names)))))
        .route("/api/log/find/{number}", on(get, watching::find_in_log))
        .route("/api/log/{direction}/{ordinal}", on(get, watching::log_page))
        .route("/api/log/games/{game}", on(get, watching::log_review))
        .route("/api/log/games/{game}/hints/{turn}", on(get, watching::past_hints))
        .route("/api/log/games/{game}/mistake/{turn}", on(get, watching::mistake))
        .route_layer(middleware::from_fn(require_host));
    // Each of these asks the table whether the secret is its host's or one of its seats'.
    let for_members = Router::new()
        .route("/api/tables/{id}", on(get, playing::table))
        .route("/api/tables/{id}/watch", routing::get(phones::watch))
        .route("/api/tables/{id}/secrets/{player}", on(get, playing::secrets))
        .route("/api/tables/{id}/hint/{player}", on(get, playing::hint))
        .route("/api/tables/{id}/ready", on(post, playing::confirm_role))
        .route("/api/tables/{id}/move", on(post, playing::person_plays))
        .route("/api/tables/{id}/next", on(post, playing::next_game))
        .route("/api/tables/{id}/games/{game}", on(get, watching::table_review))
        .route("/api/tables/{id}/games/{game}/hints/{turn}", on(get, watching::past_hints))
        .route("/api/tables/{id}/games/{game}/mistake/{turn}", on(get, watching::mistake))
        .route_layer(middleware::from_fn(require_secret));
    let for_anybody = Router::new()
        .route("/api/lobby", on(get, |app, Extension(caller): Extension<Caller>| Ok(replies::lobby(app, &caller))))
        .route("/api/join", on(post, phones::offer))
        .route("/api/join/seat", on(post, phones::take_seat))
        .fallback(routing::get(assets::file));
    for_the_host
        .merge(for_members)
        .merge(for_anybody)
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn_with_state(app.listening.clone(), admit))
        .with_state(app)
}
