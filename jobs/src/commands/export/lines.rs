//! An export as JSON Lines.

use std::io::Write;

use serde_json::json;
use shell_sprint_bots::exec::write_view;
use shell_sprint_engine::SHARE;
use shell_sprint_sim::review::{Contestant, decisions};
use shell_sprint_sim::{Error, printable_json};

use crate::commands::judging::LoggedSeat;

pub const FORMAT: u32 = 1;
/// Each line holds the game so far, so the text of a game grows with the square of its length. That of a game with more
/// turns than this is not kept in memory.
const MOST_TURNS_IN_MEMORY: usize = 200;

/// The decisions of one seat, as a thread hands them over.
pub struct Lines {
    /// The judge's values for each decision. It is empty without a judge.
    values: Vec<Vec<f32>>,
    /// Their text, unless the game is a long one.
    text: Option<Vec<u8>>,
}

impl Lines {
    pub fn of(it: &LoggedSeat) -> Result<Self, Error> {
        let values = it.values()?;
        let mut text = (it.game.record.history().len() <= MOST_TURNS_IN_MEMORY).then(Vec::new);
        text.iter_mut().for_each(|text| write_lines(it, &values, text).expect("memory takes any text"));
        Ok(Self { values, text })
    }

    pub fn write(&self, it: &LoggedSeat, file: &mut dyn Write) -> std::io::Result<()> {
        match &self.text {
            Some(text) => file.write_all(text),
            None => write_lines(it, &self.values, file),
        }
    }
}

fn write_lines(it: &LoggedSeat, values: &[Vec<f32>], file: &mut dyn Write) -> std::io::Result<()> {
    let (game, seat, end) = (it.game, it.seat, it.game.record.game());
    let standing = game.outcome.standings[seat];
    let win = f64::from(standing.share_of(0)) / f64::from(SHARE);
    let (points, place) = (standing.points(end.rules()), standing.ahead() + 1);
    let outcome = json!({ "points": points, "win": win, "place": place, "roles": end.roles() }).to_string();
    let (number, players) = (game.number, end.players());
    let bot = printable_json(&json!(Contestant::of(game, seat).name).to_string());
    let mut values = values.iter();
    decisions(game, seat, |record, played| {
        let turn = record.game().turns() + 1;
        let mut line = format!(r#"{{"format":{FORMAT},"game":{number},"turn":{turn},"bot":{bot},"players":{players},"#);
        write_view(&mut line, &record.view(seat));
        line += &format!(r#","move":{},"outcome":{outcome}"#, json!(end.rules().named(played)));
        if let Some(values) = values.next() {
            line.extend([r#","values":"#, &serde_json::to_string(values).expect("numbers are JSON")]);
        }
        line += "}\n";
        file.write_all(line.as_bytes())
    })
}
