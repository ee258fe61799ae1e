//! `--records`: a CSV row for each seat of each game.

use std::borrow::Cow;
use std::io::Write;

use shell_sprint_engine::{SHARE, Standing};

use crate::PlayedGame;

pub(crate) const HEADER: &str = "game,deal,series,entrant,seat,bot,role,place,points,win,turns,stalled\n";

/// A user's text as a CSV cell. A leading apostrophe keeps a spreadsheet from taking it for a formula.
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text.into() }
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
