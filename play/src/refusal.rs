//! Why a request is not carried out. A refusal changes nothing, and tells no secret.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

#[derive(Debug)]
pub enum Refusal {
    /// The request makes no sense.
    Invalid(String),
    /// It comes from another site, or is meant for one.
    Foreign,
    /// It asks for what its sender may not see yet.
    Secret,
    /// It lacks the secret of the host, or of a seat at that table.
    Unknown,
    WrongCode,
    TooManyCodes,
    TooFast,
    /// The seat is not empty.
    Taken,
    Missing,
    /// It names a turn that is not the present one, as a repeated request does.
    Stale,
    OutOfTurn,
    Illegal,
    TooLarge,
    /// The server holds as many tables as it will.
    Full,
    /// Another server has that saved table.
    Elsewhere,
    /// A saved table cannot go on, for this reason.
    Unresumable(String),
    /// The log is no longer the file that the server read.
    LogChanged,
    /// The fault is the server's, or a file's.
    Failed(String),
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let sentence;
        let (status, error, message) = match &self {
            Self::Invalid(message) => (StatusCode::BAD_REQUEST, "invalid", message.as_str()),
            Self::Foreign => (StatusCode::FORBIDDEN, "foreign", "Open the address that `shell-sprint play` printed."),
            Self::Secret => (StatusCode::FORBIDDEN, "secret", "That is secret for now."),
            Self::Unknown => (StatusCode::UNAUTHORIZED, "unknown", "That takes the secret of the host, or of a seat."),
            Self::WrongCode => (StatusCode::FORBIDDEN, "wrong_code", "That is not the code on the host's screen."),
            Self::TooManyCodes => (StatusCode::TOO_MANY_REQUESTS, "codes", "Too many wrong codes. Wait a minute."),
            Self::TooFast => (StatusCode::TOO_MANY_REQUESTS, "too_fast", "Too many requests. Wait a moment."),
            Self::Taken => (StatusCode::CONFLICT, "taken", "That seat is not empty. Pick another."),
            Self::Missing => (StatusCode::NOT_FOUND, "missing", "There is no such page, table or game."),
            Self::Stale => (StatusCode::CONFLICT, "stale", "That is not the present turn."),
            Self::OutOfTurn => (StatusCode::CONFLICT, "out_of_turn", "It is not that player's turn."),
            Self::Illegal => (StatusCode::UNPROCESSABLE_ENTITY, "illegal", "The rules do not allow that move."),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too_large", "The request is too large."),
            Self::Full => (StatusCode::TOO_MANY_REQUESTS, "full", "Too many games are open. Finish or leave one."),
            Self::Elsewhere => {
                (StatusCode::CONFLICT, "elsewhere", "Another server has this game. Stop that one first.")
            }
            Self::Unresumable(cause) => {
                sentence = format!("This game cannot go on: {cause}");
                (StatusCode::CONFLICT, "unresumable", sentence.as_str())
            }
            Self::LogChanged => {
                (StatusCode::CONFLICT, "log_changed", "The log has been replaced. Start the server again.")
            }
            Self::Failed(message) => (StatusCode::INTERNAL_SERVER_ERROR, "failed", message.as_str()),
        };
        (status, Json(json!({ "error": error, "message": message }))).into_response()
    }
}
