//! The protocol's lines.

use std::borrow::Cow;
use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use shell_sprint_engine::{Colour, Game, Move, Rules, Standing, View};

use super::annotations::Annotations;
use super::view_text::{ViewWriter, colour, list};

pub(super) const PROTOCOL: u32 = 1;

/// A message of a type that a later version might send.
pub(super) const UNKNOWN_TYPE: &str = r#"{"type":"news","text":"Ignore a type that you do not know."}"#;
/// A field that a later version might send.
pub(super) const UNKNOWN_FIELD: &str = r#""news":{"text":"Ignore a field that you do not know."},"#;

pub(super) fn hello(rules: &Rules, players: usize) -> String {
    json!({ "type": "hello", "protocol": PROTOCOL, "players": players, "rules": rules }).to_string()
}

pub(super) fn end(game: &Game, seat: usize, standings: &[Standing]) -> String {
    let points: Vec<f64> = standings.iter().map(|standing| standing.points(game.rules())).collect();
    let mut line = format!(r#"{{"type":"end","seat":{seat},"roles":"#);
    list(&mut line, game.roles(), |line, &role| colour(line, role));
    format!(r#"{line},"points":{}}}"#, json!(points))
}

/// Writes a `turn` message over `line`, whose memory is reused.
pub(super) fn turn(line: &mut String, writer: &mut ViewWriter, view: &View, seed: u64, time_left: Option<Duration>) {
    line.clear();
    line.push_str(r#"{"type":"turn","#);
    writer.write(line, view);
    if let Some(time) = time_left {
        line.push_str(&format!(r#","time_left":{:.3}"#, time.as_secs_f64()));
    }
    line.extend([r#","seed":"#, &seed.to_string(), "}"]);
}

const NOT_JSON: &str =
    "its answer is not a JSON object on one line. Standard output is for answers: print all else to standard error.";

pub(super) fn is_object(line: &[u8]) -> bool {
    matches!(serde_json::from_slice(line), Ok(Value::Object(_)))
}

#[derive(Deserialize)]
struct MoveAnswer<'a> {
    #[serde(borrow)]
    card: Cow<'a, str>,
    #[serde(borrow)]
    turtle: Cow<'a, str>,
    #[serde(borrow)]
    beliefs: Option<&'a RawValue>,
    #[serde(borrow)]
    values: Option<&'a RawValue>,
}

pub(super) fn names_a_move(answer: &str) -> bool {
    serde_json::from_str::<MoveAnswer>(answer).is_ok()
}

/// The legal move that an answer to `turn` names, or else what is wrong with it.
pub(super) fn read_move(answer: &[u8], view: &View) -> Result<(Move, Annotations), String> {
    const REMEDY: &str = "Answer with one entry of `legal`.";
    let parsed = serde_json::from_slice(answer).ok().filter(|_| answer.starts_with(b"{"));
    let Some(MoveAnswer { card, turtle, beliefs, values }) = parsed else {
        // Python writes these, though JSON has no such numbers. They spoil a value, and not the move.
        let text = String::from_utf8_lossy(answer);
        let mended = ["-Infinity", "Infinity", "NaN"].iter().fold(text.to_string(), |text, it| text.replace(it, "[]"));
        return match is_object(answer) {
            true => Err(format!("its answer does not name a `card` and a `turtle`. {REMEDY}")),
            false if mended != text => read_move(mended.as_bytes(), view),
            false => Err(NOT_JSON.into()),
        };
    };
    let named = |play: &&Move| play.turtle.name() == turtle && view.rules().name_of(play.card) == card;
    if let Some(&play) = view.legal_moves().iter().find(named) {
        return Ok((play, Annotations::read(beliefs, values, view)));
    }
    let cause = match (view.rules().card(&card), turtle.parse::<Colour>()) {
        (Err(_), _) => "there is no such card".to_owned(),
        (_, Err(_)) => "there is no such turtle".to_owned(),
        (Ok(known), _) if !view.hand().contains(&known) => format!("it does not hold {card}"),
        (Ok(_), Ok(turtle)) => format!("{card} cannot move {turtle} on this board"),
    };
    Err(format!("its answer is not a legal move: {cause}. {REMEDY}"))
}
