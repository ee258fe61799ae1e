//! Writing the log. A line is put together by hand because that, not play, sets the pace of a logged run.

use std::sync::LazyLock;

use serde_json::json;
use shell_sprint_engine::{Card, Colour, Rules, SHARE, Standing};

use super::{FORMAT, dice};
use crate::PlayedGame;

/// The first line of a log.
pub fn header(rules: &Rules, seed: Option<u64>) -> Vec<u8> {
    let mut header = json!({ "format": FORMAT, "rules": rules });
    if let Some(seed) = seed {
        header["seed"] = seed.into();
    }
    format!("{header}\n").into_bytes()
}

/// Appends a game's line.
pub fn write_game(text: &mut Vec<u8>, game: &PlayedGame) {
    let opening = game.record.opening();
    let end = game.record.game();
    let rules = end.rules();
    let seats = 0..end.players();
    let standings = &game.outcome.standings;
    let line = &mut Line(text);
    line.raw("{\"game\":").number(game.number).raw(",\"deal\":").number(game.deal);
    if let Some(series) = game.series {
        line.raw(",\"series\":").number(series);
        line.raw(",\"entrants\":").list(game.entrants, |line, &entrant| line.number(entrant.into()));
    }
    if let Some(luck) = game.luck {
        line.raw(",\"dice\":\"").bytes(&dice::to_digits(luck)).raw("\"");
    }
    line.raw(",\"bots\":").list(game.names, Line::json);
    line.raw(",\"roles\":").list(end.roles(), |line, &role| line.colour(role));
    line.raw(",\"hands\":")
        .list(seats.clone(), |line, seat| line.list(opening.hand(seat), |line, &card| line.card(card)));
    line.raw(",\"moves\":").list(game.record.history().iter().zip(game.record.draws()), |line, (turn, drew)| {
        let Some(play) = turn.play else { return line.raw("{\"pass\":true}") };
        line.raw("{\"card\":").card(play.card).raw(",\"turtle\":").colour(play.turtle);
        if let Some(card) = drew {
            line.raw(",\"drew\":").card(*card);
        }
        line.raw("}")
    });
    line.raw(",\"board\":").list(0..=rules.cabbage(), |line, field| line.list(end.board().tower(field), Line::colour));
    line.raw(",\"points\":").list(seats.clone(), |line, seat| match standings[seat].sixtieths(rules) {
        whole if whole.is_multiple_of(SHARE) => line.number((whole / SHARE).into()),
        _ => line.json(standings[seat].points(rules)),
    });
    line.raw(if game.outcome.stalled { ",\"stalled\":true" } else { ",\"stalled\":false" });
    let forfeits = seats.filter(|&seat| standings[seat] == Standing::FORFEIT);
    if forfeits.clone().next().is_some() {
        line.raw(",\"forfeits\":").list(forfeits, |line, seat| line.number(seat as u64));
    }
    line.raw("}\n");
}

/// A name in quotes. Copying a fixed length and cutting it back is quicker than copying its own.
struct Quoted {
    padded: [u8; 16],
    len: usize,
}

impl Quoted {
    fn new(name: impl std::fmt::Display) -> Self {
        let text = format!("\"{name}\"");
        let mut padded = [0; 16];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        Self { padded, len: text.len() }
    }
}

struct Line<'a>(&'a mut Vec<u8>);

impl Line<'_> {
    #[inline]
    fn raw(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    #[inline]
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    fn number(&mut self, number: u64) -> &mut Self {
        self.raw(itoa::Buffer::new().format(number))
    }

    fn json(&mut self, value: impl serde::Serialize) -> &mut Self {
        serde_json::to_writer(&mut *self.0, &value).expect("memory takes any text or number");
        self
    }

    #[inline]
    fn colour(&mut self, colour: Colour) -> &mut Self {
        static NAMES: LazyLock<[Quoted; 5]> = LazyLock::new(|| Colour::ALL.map(Quoted::new));
        self.quoted(&NAMES[colour.index()])
    }

    #[inline]
    fn card(&mut self, card: Card) -> &mut Self {
        static NAMES: LazyLock<[Quoted; Card::KINDS]> = LazyLock::new(|| Card::ALL.map(Quoted::new));
        self.quoted(&NAMES[card.index()])
    }

    #[inline]
    fn quoted(&mut self, name: &Quoted) -> &mut Self {
        let end = self.0.len() + name.len;
        self.0.extend_from_slice(&name.padded);
        self.0.truncate(end);
        self
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.raw("[");
        for (index, item) in items.into_iter().enumerate() {
            write(if index > 0 { self.raw(",") } else { self }, item);
        }
        self.raw("]")
    }
}
