//! `--records`: a CSV row for each seat of each game.

use std::borrow::Cow;
use std::io::Write;

use shell_sprint_engine::{SHARE, Standing};

use crate::PlayedGame;

pub(crate) const HEADER: &str = "game,deal,series,entrant,seat,bot,role,place,points,win,turns,stalled\n";

const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A user's text as a CSV cell. A leading apostrophe keeps a spreadsheet from taking it for a formula.
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    let is_formula = |cell: &str| {
        cell.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"').starts_with(FORMULA_SIGNS)
    };
    // Spreadsheets in some languages also start a new cell at a semicolon or a tab.
    let cells = || text.split_inclusive([';', '\t']);
    if !cells().any(is_formula) {
        return text.into();
    }
    cells().flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell]).collect::<String>().into()
}

pub(crate) fn write_game(text: &mut Vec<u8>, game: &PlayedGame) {
    let rules = game.record.game().rules();
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(text.by_ref());
    for (seat, role) in game.record.game().roles().iter().enumerate() {
        let standing = game.outcome.standings[seat];
        let row = (
            (game.number, game.deal, game.series, game.entrants[seat], seat),
            (spreadsheet_text(game.names[seat]), role.name()),
            (standing != Standing::FORFEIT).then_some(standing.ahead() + 1),
            (standing.points(rules), f64::from(standing.share_of(0)) / f64::from(SHARE)),
            (game.outcome.turns, u8::from(game.outcome.stalled)),
        );
        writer.serialize(row).expect("memory takes any row");
    }
}
