//! Writing the log.

use std::sync::LazyLock;

use serde_json::json;
use shell_sprint_engine::{Board, Card, Colour, Move, MoveLogs, Record, Rules, SHARE, Standing, TURTLES};

use super::{FORMAT, dice};
use crate::PlayedGame;
use crate::playing::played::GameSummary;
use crate::text::printable::printable_json;
use crate::transcripts::line::{Fragment, LineWriter};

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
    write_line(text, &GameSummary::of(game), |seat| &names[seat], |_| false, &game.record);
}

/// A name as the log has it.
pub(crate) fn quoted(name: &str) -> String {
    printable_json(&json!(name).to_string())
}

/// What happened in a game, as either engine tells it.
pub(crate) trait GameMoves {
    fn opening_hand(&self, seat: usize) -> impl Iterator<Item = Card>;
    /// Each move or pass, and the card that was drawn.
    fn turns(&self) -> impl Iterator<Item = (Option<Move>, Option<Card>)>;
    fn last_board(&self) -> Board;
}

impl GameMoves for &Record {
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
impl GameMoves for (&MoveLogs, usize) {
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

const STANDARD_CARDS: usize = Card::STANDARD.len();

/// The texts that lines are made of. Those of custom cards are put together as they are needed.
struct Fragments {
    colours: [Fragment<16>; TURTLES],
    cards: [Fragment<16>; STANDARD_CARDS],
    /// How a turn begins, for each card and turtle.
    moves: [[Fragment<48>; TURTLES]; STANDARD_CARDS],
    /// How a turn ends, for each card that may be drawn.
    draws: [Fragment<32>; STANDARD_CARDS],
}

static FRAGMENTS: LazyLock<Fragments> = LazyLock::new(|| {
    let names = Card::STANDARD.map(|card| Rules::sprint().name_of(card));
    Fragments {
        colours: Colour::ALL.map(|colour| Fragment::new(quoted_word(colour.name()).concat())),
        cards: names.map(|card| Fragment::new(quoted_word(card).concat())),
        moves: names.map(|card| Colour::ALL.map(|turtle| Fragment::new(start_of_turn(card, turtle).concat()))),
        draws: names.map(|card| Fragment::new(end_of_turn(card).concat())),
    }
});

/// Writes the pieces that have a custom card's name. It stays out of line, so that the usual loop stays small.
#[cold]
#[inline(never)]
fn custom<'a, 'b, const N: usize>(
    line: &'a mut LineWriter<'b>,
    rules: &Rules,
    card: Card,
    pieces: impl Fn(&'static str) -> [&'static str; N],
) -> &'a mut LineWriter<'b> {
    pieces(rules.name_of(card)).into_iter().fold(line, |line, piece| line.raw(piece))
}

/// No name of a card or a colour needs an escape.
fn quoted_word(word: &str) -> [&str; 3] {
    ["\"", word, "\""]
}

fn start_of_turn(card: &str, turtle: Colour) -> [&str; 5] {
    [r#"{"card":""#, card, r#"","turtle":""#, turtle.name(), "\""]
}

fn end_of_turn(drawn: &str) -> [&str; 3] {
    [r#","drew":""#, drawn, r#""}"#]
}

/// Appends a game's line. `name` gives the [`quoted`] name of the bot in a seat.
pub(crate) fn write_line<'a>(
    text: &mut Vec<u8>,
    game: &GameSummary,
    name: impl Fn(usize) -> &'a str,
    is_cheat: impl Fn(usize) -> bool,
    played: &impl GameMoves,
) {
    let Fragments { colours, cards, moves, draws } = &*FRAGMENTS;
    let seats = 0..game.roles.len();
    let standings = &game.outcome.standings;
    let line = &mut LineWriter(text);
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
    line.raw(",\"roles\":").list(game.roles, |line, role| line.fragment(&colours[role.index()]));
    line.raw(",\"hands\":").list(seats.clone(), |line, seat| {
        line.list(played.opening_hand(seat), |line, card| match cards.get(card.index()) {
            Some(fragment) => line.fragment(fragment),
            None => custom(line, game.rules, card, quoted_word),
        })
    });
    line.raw(",\"moves\":").list(played.turns(), |line, (play, drawn)| {
        let Some(Move { card, turtle }) = play else { return line.raw("{\"pass\":true}") };
        match moves.get(card.index()) {
            Some(fragments) => line.fragment(&fragments[turtle.index()]),
            None => custom(line, game.rules, card, move |name| start_of_turn(name, turtle)),
        };
        match drawn.map(|card| (card, draws.get(card.index()))) {
            Some((_, Some(fragment))) => line.fragment(fragment),
            Some((card, None)) => custom(line, game.rules, card, end_of_turn),
            None => line.raw("}"),
        }
    });
    line.raw(",\"board\":").list(played.last_board().each_tower(game.rules), |line, tower| {
        line.list(tower, |line, turtle| line.fragment(&colours[turtle.index()]))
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
