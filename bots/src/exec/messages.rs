//! The protocol's lines. A turn is put together by hand, since that is most of what a move costs on our side.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Value, json};
use shell_sprint_engine::{Card, Colour, Game, Move, Rules, Standing, View};

const PROTOCOL: u32 = 1;
const SEATS: [&str; 5] = ["0", "1", "2", "3", "4"];

/// A message of a type that a later version might send.
pub(super) const UNKNOWN_TYPE: &str = r#"{"type":"news","text":"Ignore a type that you do not know."}"#;
/// The same of a field.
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

/// Replaces `line`.
pub(super) fn turn(line: &mut String, view: &View, seed: u64) {
    line.clear();
    line.extend([r#"{"type":"turn","seat":"#, SEATS[view.seat()], r#","role":"#]);
    colour(line, view.role());
    line.push_str(r#","hand":"#);
    list(line, view.hand(), |line, card| line.extend(["\"", card.target().name(), card.signs(), "\""]));
    line.push_str(r#","board":"#);
    list(line, 0..=view.rules().cabbage(), |line, field| list(line, view.board().tower(field), colour));
    line.push_str(r#","history":"#);
    list(line, view.history(), |line, turn| {
        line.push_str(r#"{"seat":"#);
        line.push_str(SEATS[usize::from(turn.seat)]);
        line.push(',');
        match turn.play {
            Some(play) => rest_of_move(line, play),
            None => line.push_str(r#""pass":true}"#),
        }
    });
    line.push_str(r#","legal":"#);
    list(line, view.legal_moves(), |line, &play| {
        line.push('{');
        rest_of_move(line, play);
    });
    line.extend([r#","seed":"#, &seed.to_string(), "}"]);
}

fn colour(line: &mut String, colour: Colour) {
    line.extend(["\"", colour.name(), "\""]);
}

#[inline]
fn rest_of_move(line: &mut String, Move { card, turtle }: Move) {
    line.push_str(r#""card":""#);
    line.push_str(card.target().name());
    line.push_str(card.signs());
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

/// Checks an answer to `hello`.
pub(super) fn read_greeting(answer: &[u8]) -> Result<(), String> {
    match serde_json::from_slice(answer) {
        Ok(Value::Object(_)) => Ok(()),
        _ => Err(NOT_JSON.into()),
    }
}

#[derive(Deserialize)]
struct Answer<'a> {
    #[serde(borrow)]
    card: Cow<'a, str>,
    #[serde(borrow)]
    turtle: Cow<'a, str>,
}

/// A move as an answer has it.
pub(super) fn answer(play: Move) -> String {
    let mut line = "{".to_owned();
    rest_of_move(&mut line, play);
    line
}

pub(super) fn names_a_move(answer: &str) -> bool {
    serde_json::from_str::<Answer>(answer).is_ok()
}

/// The legal move that an answer to `turn` names, or else what is wrong with it.
pub(super) fn read_move(answer: &[u8], view: &View) -> Result<Move, String> {
    const REMEDY: &str = "Answer with one entry of `legal`.";
    let Some(Answer { card, turtle }) = serde_json::from_slice(answer).ok().filter(|_| answer.starts_with(b"{")) else {
        read_greeting(answer)?;
        return Err(format!("its answer does not name a `card` and a `turtle`. {REMEDY}"));
    };
    let named = |play: &&Move| {
        play.turtle.name() == turtle && card.strip_prefix(play.card.target().name()) == Some(play.card.signs())
    };
    view.legal_moves().iter().find(named).copied().ok_or_else(|| {
        let cause = match (card.parse::<Card>(), turtle.parse::<Colour>()) {
            (Err(_), _) => "there is no such card".to_owned(),
            (_, Err(_)) => "there is no such turtle".to_owned(),
            (Ok(card), _) if !view.hand().contains(&card) => format!("it does not hold {card}"),
            (Ok(card), Ok(turtle)) => format!("{card} cannot move {turtle} on this board"),
        };
        format!("its answer is not a legal move: {cause}. {REMEDY}")
    })
}
