//! `--records`: a CSV row for each seat of each game.

use serde::Serialize;
use shell_sprint_engine::{Colour, Rules, SHARE, Standing, TURTLES};

use crate::playing::played::GameSummary;
use crate::text::printable::printable;
use crate::transcripts::line::{Fragment, LineWriter};

pub(crate) const HEADER: &str = "game,deal,series,entrant,seat,bot,role,place,points,win,turns,stalled\n";

const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A user's text as a printable CSV cell. A leading apostrophe keeps a spreadsheet from taking it for a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let is_formula = |cell: &str| {
        cell.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"').starts_with(FORMULA_SIGNS)
    };
    // Spreadsheets in some languages also start a new cell at a semicolon.
    printable(text).split_inclusive(';').flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell]).collect()
}

/// Some cells of a row, each with a comma after it.
fn cells(values: impl Serialize) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(64).from_writer(Vec::new());
    writer.serialize((values, "")).expect("memory takes any row");
    let mut text = writer.into_inner().expect("memory takes any row");
    text.pop();
    text
}

/// The cells that rows are made of.
pub(crate) struct RecordCells {
    /// The name of each bot.
    names: Vec<Vec<u8>>,
    roles: [Fragment<8>; TURTLES],
    /// The place, the points and the win of each standing.
    scores: [Fragment<48>; Standing::COUNT],
}

impl RecordCells {
    pub fn new(rules: &Rules, names: &[&str]) -> Self {
        let score = |standing: Standing| {
            let place = (standing != Standing::FORFEIT).then_some(standing.ahead() + 1);
            Fragment::new(cells((place, standing.points(rules), f64::from(standing.share_of(0)) / f64::from(SHARE))))
        };
        Self {
            names: names.iter().map(|name| cells(spreadsheet_text(name))).collect(),
            roles: Colour::ALL.map(|role| Fragment::new(cells(role.name()))),
            scores: Standing::all().map(score),
        }
    }

    /// Writes a row for each seat. `bots` has the bot in each seat.
    pub fn write_rows(&self, text: &mut Vec<u8>, game: &GameSummary, bots: &[usize]) {
        let line = &mut LineWriter(text);
        let start = line.0.len();
        line.number(game.number).raw(",").number(game.deal).raw(",");
        if let Some(series) = game.series {
            line.number(series);
        }
        let opening = Fragment::<64>::new(&line.0[start..]);
        line.0.truncate(start);
        line.number(game.outcome.turns.into()).raw(if game.outcome.stalled { ",1\n" } else { ",0\n" });
        let closing = Fragment::<8>::new(&line.0[start..]);
        line.0.truncate(start);
        for (seat, (role, &bot)) in game.roles.iter().zip(bots).enumerate() {
            line.fragment(&opening).raw(",").number(game.entrants[seat].into()).raw([b',', b'0' + seat as u8, b',']);
            line.raw(&self.names[bot]).fragment(&self.roles[role.index()]);
            line.fragment(&self.scores[game.outcome.standings[seat].index()]).fragment(&closing);
        }
    }
}
