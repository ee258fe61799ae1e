//! The protocol's lines. A turn is put together by hand, since that is most of what a move costs on our side.

use std::borrow::Cow;
use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use shell_sprint_engine::{Colour, Game, Move, NamedMove, Rules, Standing, View};

use super::annotations::Annotations;

pub(super) const PROTOCOL: u32 = 1;
const SEATS: [&str; 5] = ["0", "1", "2", "3", "4"];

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
pub(super) fn turn(line: &mut String, view: &View, seed: u64, time_left: Option<Duration>) {
    line.clear();
    line.push_str(r#"{"type":"turn","#);
    write_view(line, view);
    if let Some(time) = time_left {
        line.push_str(&format!(r#","time_left":{:.3}"#, time.as_secs_f64()));
    }
    line.extend([r#","seed":"#, &seed.to_string(), "}"]);
}

/// Appends the fields of a `turn` that show the game, from `"seat"` on, without braces around them.
pub fn write_view(line: &mut String, view: &View) {
    let rules = view.rules();
    line.extend([r#""seat":"#, SEATS[view.seat()], r#","role":"#]);
    colour(line, view.role());
    line.push_str(r#","hand":"#);
    list(line, view.hand(), |line, &card| line.extend(["\"", rules.name_of(card), "\""]));
    line.push_str(r#","board":"#);
    list(line, 0..=rules.cabbage(), |line, field| list(line, view.board().tower(field), colour));
    line.push_str(r#","history":"#);
    list(line, view.history(), |line, turn| {
        line.push_str(r#"{"seat":"#);
        line.push_str(SEATS[usize::from(turn.seat)]);
        line.push(',');
        match turn.play {
            Some(play) => rest_of_move(line, rules.named(play)),
            None => line.push_str(r#""pass":true}"#),
        }
    });
    line.push_str(r#","legal":"#);
    list(line, view.legal_moves(), |line, &play| {
        line.push('{');
        rest_of_move(line, rules.named(play));
    });
    if let Some(roles) = view.roles() {
        line.push_str(r#","roles":"#);
        list(line, roles.iter().copied(), colour);
    }
    if let Some(series) = view.series() {
        line.push_str(&format!(r#","series":{}"#, json!(series)));
    }
}

fn colour(line: &mut String, colour: Colour) {
    line.extend(["\"", colour.name(), "\""]);
}

#[inline]
fn rest_of_move(line: &mut String, NamedMove { card, turtle }: NamedMove) {
    line.push_str(r#""card":""#);
    line.push_str(card);
    line.push_str(r#"","turtle":""#);
    line.push_str(turtle.name());
    line.push_str(r#""}"#);
}

fn list<T>(line: &mut String, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut String, T)) {
    line.push('[');
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            line.push(',');
        }
        write(line, item);
    }
    line.push(']');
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
