//! Stepping through finished games, of a table or of the log.

use axum::Extension;
use axum::extract::{Path, Query};
use serde::Deserialize;
use serde_json::json;
use shell_sprint_engine::Record;

use super::plumbing::{Asked, Reply, read};
use crate::app::App;
use crate::game_log::{LogPage, PageDirection};
use crate::hint::{Hint, Mistake};
use crate::refusal::Refusal;
use crate::replies;
use crate::rotation::Rotation;
use crate::secret::Caller;

/// A turn of a finished game, which is the log's unless a table's `id` is given.
#[derive(Deserialize)]
pub struct PastTurn {
    id: Option<String>,
    game: usize,
    turn: usize,
}

#[derive(Deserialize)]
pub struct BotFilter {
    bot: Option<String>,
}

pub fn table_review(app: &App, (Extension(caller), Path((id, game))): Asked<(String, usize)>) -> Reply {
    read(app, &caller, &id, |table, _| Ok(replies::table_review(game, table.finished_game(game)?)))
}

pub fn log_review(app: &App, Path(ordinal): Path<u64>) -> Reply {
    let (summary, game) = app.log()?.game(ordinal)?;
    Ok(replies::log_review(&app.opponents, &summary, &game))
}

pub fn log_page(
    app: &App,
    (Path((direction, ordinal)), filter): (Path<(PageDirection, u64)>, Query<BotFilter>),
) -> Reply {
    let page = app.log()?.read(|index| LogPage::new(index, direction, ordinal, filter.bot.as_deref()))?;
    Ok(replies::log_page(&app.opponents, &page))
}

/// The ordinal of the game with this number, or else of the nearest, and whether it has that number.
pub fn find_in_log(app: &App, Path(number): Path<u64>) -> Reply {
    app.log()?.read(|index| {
        let ordinal = index.ordinal_of(number)?;
        Ok(json!({ "ordinal": ordinal, "found": index.games > 0 && index.number_at(ordinal)? == number }))
    })
}

/// The hint that each player would have had at a turn of a finished game.
pub fn past_hints(app: &App, (Extension(caller), Path(past)): Asked<PastTurn>) -> Reply {
    let (record, rotation) = finished_game(app, &caller, &past)?;
    if past.turn > record.history().len() {
        return Err(Refusal::Missing);
    }
    let record = record.rewound(past.turn);
    rotation
        .seats()
        .map(|seat| Ok(replies::hint(record.game().rules(), &Hint::new(&app.opponents, &record, seat)?, rotation)))
        .collect()
}

pub fn mistake(app: &App, (Extension(caller), Path(past)): Asked<PastTurn>) -> Reply {
    let (record, _) = finished_game(app, &caller, &past)?;
    Mistake::find(&app.opponents, &record, past.turn).map(replies::mistake)
}

/// Copies a game, so that its table can play on while the hint bot thinks.
fn finished_game(app: &App, caller: &Caller, past: &PastTurn) -> Result<(Record, Rotation), Refusal> {
    let Some(id) = &past.id else {
        let (_, game) = app.log()?.game(past.game as u64)?;
        let rotation = Rotation::of_game(0, game.record.game().players());
        return Ok((game.record, rotation));
    };
    read(app, caller, id, |table, _| table.finished_game(past.game).map(|game| (game.record().clone(), game.rotation)))
}
