//! The `beliefs` and `values` that an answer may hold beside its move.

use serde_json::Value;
use serde_json::value::RawValue;
use shell_sprint_engine::{Colour, Move, TURTLES, View};

use crate::Beliefs;

/// How far from 1 the chances for one seat may add up, since bots round them.
const ROUNDING: f64 = 0.05;

/// What a bot said about one turn besides its move.
#[derive(Default)]
pub(crate) struct Annotations {
    pub beliefs: Option<Beliefs>,
    pub values: Option<Vec<(Move, f32)>>,
    /// What is wrong with a part that was left out, and the remedy.
    pub problem: Option<&'static str>,
}

impl Annotations {
    pub fn read(beliefs: Option<&RawValue>, values: Option<&RawValue>, view: &View) -> Self {
        let beliefs = beliefs.map(|text| read_beliefs(text, view));
        let values = values.map(|text| read_values(text, view));
        let problem = match (&beliefs, &values) {
            (Some(None), _) => Some(
                "malformed `beliefs`. Give a list by seat, each entry a map from colour to chance that adds up to 1, or null.",
            ),
            (_, Some(None)) => Some("malformed `values`. Give a finite number for each entry of `legal`."),
            _ => None,
        };
        Self { beliefs: beliefs.flatten(), values: values.flatten(), problem }
    }
}

fn read_values(text: &RawValue, view: &View) -> Option<Vec<(Move, f32)>> {
    let values: Vec<f32> = serde_json::from_str(text.get()).ok()?;
    let is_whole = values.len() == view.legal_moves().len() && values.iter().all(|value| value.is_finite());
    is_whole.then(|| view.legal_moves().iter().copied().zip(values).collect())
}

/// Reads a list with an entry for each seat, or a map from the numbers of seats.
fn read_beliefs(text: &RawValue, view: &View) -> Option<Beliefs> {
    let mut by_seat = vec![Value::Null; view.players()];
    match serde_json::from_str(text.get()).ok()? {
        Value::Array(seats) if seats.len() == by_seat.len() => by_seat = seats,
        Value::Object(seats) => {
            for (seat, chances) in seats {
                *by_seat.get_mut(seat.parse::<usize>().ok()?)? = chances;
            }
        }
        _ => return None,
    }
    let mut beliefs = [[0.0; TURTLES]; TURTLES];
    for (seat, chances) in by_seat.iter().enumerate() {
        if seat == view.seat() {
            beliefs[seat][view.role().index()] = 1.0;
        } else {
            beliefs[seat] = read_chances(chances, view.role())?;
        }
    }
    Some(beliefs)
}

/// Reads one seat's chances. The colours that are not named share what is left, apart from the bot's own.
fn read_chances(named: &Value, own: Colour) -> Option<[f32; TURTLES]> {
    let mut chances = [None; TURTLES];
    if !named.is_null() {
        for (colour, chance) in named.as_object()? {
            chances[colour.parse::<Colour>().ok()?.index()] =
                Some(chance.as_f64().filter(|it| (0.0..=1.0 + ROUNDING).contains(it))?);
        }
    }
    chances[own.index()].get_or_insert(0.0);
    let left = 1.0 - chances.iter().flatten().sum::<f64>();
    let unnamed = chances.iter().filter(|chance| chance.is_none()).count();
    let adds_up = left >= -ROUNDING && (unnamed > 0 || left <= ROUNDING);
    adds_up.then(|| chances.map(|chance| chance.unwrap_or(left.max(0.0) / unnamed as f64) as f32))
}
