//! Writing the log.

use std::sync::LazyLock;

use serde_json::json;
use shell_sprint_engine::{Board, Card, Colour, Move, MoveLogs, Record, Rules, SHARE, Standing, TURTLES};

use super::{FORMAT, dice};
use crate::PlayedGame;
use crate::text::printable::printable_json;
use crate::transcripts::heading::Heading;
use crate::transcripts::line::{Line, Piece};

/// The first line of a log.
pub fn header(rules: &Rules, seed: Option<u64>) -> Vec<u8> {
    let mut header = json!({ "format": FORMAT, "rules": rules });
    if let Some(seed) = seed {
        header["seed"] = seed.into();
        // JavaScript would read such a number as another.
        if seed >= 1 << 53 {
            header["seed_text"] = seed.to_string().into();
        }
    }
    format!("{header}\n").into_bytes()
}

/// Appends a game's line.
pub fn write_game(text: &mut Vec<u8>, game: &PlayedGame) {
    let names: Vec<String> = game.names.iter().map(|name| quoted(name)).collect();
    write_line(text, &Heading::of(game), |seat| &names[seat], |_| false, &game.record);
}

/// A name as the log has it.
pub(crate) fn quoted(name: &str) -> String {
    printable_json(&json!(name).to_string())
}

/// What happened in a game, as either engine tells it.
pub(crate) trait Course {
    fn opening_hand(&self, seat: usize) -> impl Iterator<Item = Card>;
    /// Each move or pass, and the card that was drawn.
    fn turns(&self) -> impl Iterator<Item = (Option<Move>, Option<Card>)>;
    fn last_board(&self) -> Board;
}

impl Course for &Record {
    fn opening_hand(&self, seat: usize) -> impl Iterator<Item = Card> {
        self.opening().hand(seat).iter().copied()
    }

    fn turns(&self) -> impl Iterator<Item = (Option<Move>, Option<Card>)> {
        self.history().iter().zip(self.draws()).map(|(turn, &drawn)| (turn.play, drawn))
    }

    fn last_board(&self) -> Board {
        *self.game().board()
    }
}

/// The game in one lane.
impl Course for (&MoveLogs, usize) {
    fn opening_hand(&self, seat: usize) -> impl Iterator<Item = Card> {
        self.0.hand(self.1, seat)
    }

    fn turns(&self) -> impl Iterator<Item = (Option<Move>, Option<Card>)> {
        self.0.turns(self.1)
    }

    fn last_board(&self) -> Board {
        self.0.board(self.1)
    }
}

/// The texts that lines are made of.
struct Pieces {
    colours: [Piece<16>; TURTLES],
    cards: [Piece<16>; Card::KINDS],
    /// By card and turtle: how a turn begins.
    moves: [[Piece<48>; TURTLES]; Card::KINDS],
    /// By card: how a turn ends.
    draws: [Piece<32>; Card::KINDS],
}

static PIECES: LazyLock<Pieces> = LazyLock::new(|| Pieces {
    colours: Colour::ALL.map(|colour| Piece::new(format!(r#""{colour}""#))),
    cards: Card::ALL.map(|card| Piece::new(format!(r#""{card}""#))),
    moves: Card::ALL
        .map(|card| Colour::ALL.map(|turtle| Piece::new(format!(r#"{{"card":"{card}","turtle":"{turtle}""#)))),
    draws: Card::ALL.map(|card| Piece::new(format!(r#","drew":"{card}"}}"#))),
});

/// `name` gives a seat's, [`quoted`].
pub(crate) fn write_line<'a>(
    text: &mut Vec<u8>,
    game: &Heading,
    name: impl Fn(usize) -> &'a str,
    is_cheat: impl Fn(usize) -> bool,
    course: &impl Course,
) {
    let Pieces { colours, cards, moves, draws } = &*PIECES;
    let seats = 0..game.roles.len();
    let standings = &game.outcome.standings;
    let line = &mut Line(text);
    line.raw("{\"game\":").number(game.number).raw(",\"deal\":").number(game.deal);
    if let Some(series) = game.series {
        line.raw(",\"series\":").number(series);
        line.raw(",\"entrants\":").list(game.entrants, |line, &entrant| line.number(entrant.into()));
    }
    if let Some(luck) = game.luck {
        line.raw(",\"dice\":\"").raw(dice::to_digits(luck)).raw("\"");
    }
    line.raw(",\"bots\":").list(seats.clone(), |line, seat| line.raw(name(seat)));
    if !game.versions.is_empty() {
        line.raw(",\"versions\":").raw(printable_json(&json!(game.versions).to_string()));
    }
    let cheats = seats.clone().filter(|&seat| is_cheat(seat));
    if cheats.clone().next().is_some() {
        line.raw(",\"cheats\":").list(cheats, |line, seat| line.number(seat as u64));
    }
    line.raw(",\"roles\":").list(game.roles, |line, role| line.piece(&colours[role.index()]));
    line.raw(",\"hands\":").list(seats.clone(), |line, seat| {
        line.list(course.opening_hand(seat), |line, card| line.piece(&cards[card.index()]))
    });
    line.raw(",\"moves\":").list(course.turns(), |line, (play, drawn)| {
        let Some(Move { card, turtle }) = play else { return line.raw("{\"pass\":true}") };
        line.piece(&moves[card.index()][turtle.index()]);
        match drawn {
            Some(card) => line.piece(&draws[card.index()]),
            None => line.raw("}"),
        }
    });
    let board = course.last_board();
    let mut in_order = Colour::ALL.map(|turtle| (board.spot(turtle), turtle));
    in_order.sort_unstable();
    let mut turtles = in_order.iter().peekable();
    line.raw(",\"board\":").list(0..=game.rules.cabbage(), |line, field| {
        let tower = std::iter::from_fn(|| turtles.next_if(|(spot, _)| spot.field == field));
        line.list(tower, |line, (_, turtle)| line.piece(&colours[turtle.index()]))
    });
    line.raw(",\"points\":").list(seats.clone(), |line, seat| match standings[seat].sixtieths(game.rules) {
        whole if whole.is_multiple_of(SHARE) => line.number((whole / SHARE).into()),
        _ => line.raw(json!(standings[seat].points(game.rules)).to_string()),
    });
    line.raw(if game.outcome.stalled { ",\"stalled\":true" } else { ",\"stalled\":false" });
    let forfeits = seats.filter(|&seat| standings[seat] == Standing::FORFEIT);
    if forfeits.clone().next().is_some() {
        line.raw(",\"forfeits\":").list(forfeits, |line, seat| line.number(seat as u64));
    }
    if !game.faults.is_empty() {
        line.raw(",\"faults\":").raw(printable_json(&json!(game.faults).to_string()));
    }
    line.raw("}\n");
}
