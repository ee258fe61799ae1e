//! An export as JSON Lines.

use std::convert::Infallible;
use std::io::Write;
use std::mem::take;
use std::sync::Mutex;

use serde::Serialize;
use shell_sprint_bots::exec::ViewWriter;
use shell_sprint_engine::{Colour, SHARE};
use shell_sprint_sim::review::{Contestant, decisions};
use shell_sprint_sim::{Error, locked, printable_json};

use crate::commands::judging::LoggedSeat;

pub const FORMAT: u32 = 1;
/// Each line holds the game so far, so the text of a game grows with the square of its length. That of a game with more
/// turns than this is not kept in memory.
const MOST_TURNS_IN_MEMORY: usize = 200;

/// Texts that have been written. To use their memory again is far quicker than to get more from the system.
pub type SpareTexts = Mutex<Vec<String>>;

/// The decisions of one seat, as a thread hands them over.
pub struct Lines {
    /// The judge's values for each decision. It is empty without a judge.
    values: Vec<Vec<f32>>,
    /// Their text, unless the game is a long one.
    text: Option<String>,
}

impl Lines {
    pub fn of(it: &LoggedSeat, spare: &SpareTexts) -> Result<Self, Error> {
        let (values, turns) = (it.values()?, it.game.record.history().len());
        let mut text = (turns <= MOST_TURNS_IN_MEMORY).then(|| locked(spare).pop().unwrap_or_default());
        if let Some(text) = &mut text {
            text.clear();
            let Ok(()) = write_lines(it, &values, text, |_| Ok::<_, Infallible>(()));
        }
        Ok(Self { values, text })
    }

    pub fn write(self, it: &LoggedSeat, file: &mut dyn Write, spare: &SpareTexts) -> std::io::Result<()> {
        match self.text {
            Some(text) => file.write_all(text.as_bytes()).map(|()| locked(spare).push(text)),
            None => write_lines(it, &self.values, &mut String::new(), |line| file.write_all(take(line).as_bytes())),
        }
    }
}

/// Appends a line for each decision to `text`, and calls `after_each` with it.
fn write_lines<E>(
    it: &LoggedSeat,
    values: &[Vec<f32>],
    text: &mut String,
    mut after_each: impl FnMut(&mut String) -> Result<(), E>,
) -> Result<(), E> {
    let (game, seat, end) = (it.game, it.seat, it.game.record.game());
    let standing = game.outcome.standings[seat];
    let win = f64::from(standing.share_of(0)) / f64::from(SHARE);
    let outcome = Ending { points: standing.points(end.rules()), win, place: standing.ahead() + 1, roles: end.roles() };
    let bot = printable_json(&as_json(&Contestant::of(game, seat).name));
    let before_turn = format!(r#"{{"format":{FORMAT},"game":{},"turn":"#, game.number);
    let before_view = format!(r#","bot":{bot},"players":{},"#, end.players());
    let after_move = format!(r#","outcome":{}"#, as_json(&outcome));
    let (mut values, mut writer) = (values.iter(), ViewWriter::default());
    decisions(game, seat, |record, played| {
        text.extend([&before_turn, itoa::Buffer::new().format(record.game().turns() + 1), &before_view]);
        writer.write(text, &record.view(seat));
        text.push_str(r#","move":"#);
        ViewWriter::write_move(text, end.rules(), played);
        text.push_str(&after_move);
        if let Some(values) = values.next() {
            text.extend([r#","values":"#, &as_json(values)]);
        }
        text.push_str("}\n");
        after_each(text)
    })
}

/// How the game ended for the seat.
#[derive(Serialize)]
struct Ending<'a> {
    points: f64,
    win: f64,
    place: usize,
    roles: &'a [Colour],
}

fn as_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("names and numbers are JSON")
}
