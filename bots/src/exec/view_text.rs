//! A view as the protocol has it. It is put together by hand, since that is most of what a move costs on our side.

use std::sync::LazyLock;

use serde_json::json;
use shell_sprint_engine::{Card, Colour, Move, NamedMove, Rules, TURTLES, Turn, View};

const SEATS: [&str; TURTLES] = ["0", "1", "2", "3", "4"];

/// Writes the views of games by one set of rules. It keeps the text of the turns, which a game's next view repeats.
#[derive(Default)]
pub struct ViewWriter {
    turns: Vec<Turn>,
    history: String,
}

impl ViewWriter {
    /// Appends the fields of a `turn` that show the game, from `"seat"` on, without braces around them.
    pub fn write(&mut self, line: &mut String, view: &View) {
        let rules = view.rules();
        append(line, [r#""seat":"#, SEATS[view.seat()], r#","role":""#, view.role().name(), r#"","hand":"#]);
        list(line, view.hand(), |line, &card| append(line, ["\"", rules.name_of(card), "\""]));
        line.push_str(r#","board":"#);
        list(line, view.board().each_tower(rules), |line, tower| list(line, tower, colour));
        self.catch_up(view);
        append(line, [r#","history":["#, &self.history, r#"],"legal":"#]);
        list(line, view.legal_moves(), |line, &play| Self::write_move(line, rules, play));
        if let Some(roles) = view.roles() {
            line.push_str(r#","roles":"#);
            list(line, roles.iter().copied(), colour);
        }
        if let Some(series) = view.series() {
            line.push_str(&format!(r#","series":{}"#, json!(series)));
        }
    }

    /// Appends a move, as an entry of `legal` has it.
    #[inline]
    pub fn write_move(line: &mut String, rules: &Rules, play: Move) {
        line.push('{');
        rest_of_move(line, rules, play);
    }

    fn catch_up(&mut self, view: &View) {
        let Self { turns, history } = self;
        if !view.history().starts_with(turns) {
            turns.clear();
            history.clear();
        }
        for &turn in &view.history()[turns.len()..] {
            history.push_str(if turns.is_empty() { r#"{"seat":"# } else { r#",{"seat":"# });
            append(history, [SEATS[usize::from(turn.seat)], ","]);
            match turn.play {
                Some(play) => rest_of_move(history, view.rules(), play),
                None => history.push_str(r#""pass":true}"#),
            }
            turns.push(turn);
        }
    }
}

#[inline(always)]
fn append<const N: usize>(line: &mut String, pieces: [&str; N]) {
    for piece in pieces {
        line.push_str(piece);
    }
}

pub(super) fn colour(line: &mut String, colour: Colour) {
    append(line, ["\"", colour.name(), "\""]);
}

#[inline]
fn rest_of_move(line: &mut String, rules: &Rules, play: Move) {
    static STANDARD: LazyLock<[[String; TURTLES]; Card::STANDARD.len()]> = LazyLock::new(|| {
        Card::STANDARD
            .map(|card| Colour::ALL.map(|turtle| pieces(Rules::sprint().named(Move { card, turtle })).concat()))
    });
    fn pieces(NamedMove { card, turtle }: NamedMove) -> [&'static str; 5] {
        [r#""card":""#, card, r#"","turtle":""#, turtle.name(), r#""}"#]
    }
    match STANDARD.get(play.card.index()) {
        Some(texts) => line.push_str(&texts[play.turtle.index()]),
        None => append(line, pieces(rules.named(play))),
    }
}

#[inline]
pub(super) fn list<T>(line: &mut String, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut String, T)) {
    line.push('[');
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            line.push(',');
        }
        write(line, item);
    }
    line.push(']');
}
