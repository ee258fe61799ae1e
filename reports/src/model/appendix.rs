//! What only the HTML page shows after a report: entries to open one at a time, each with a game to step through.

use shell_sprint_sim::log::LoggedGame;

use crate::Text;
use crate::words::fault_note;

/// The last section of a page. One without entries is left out.
#[derive(Clone, Debug, Default)]
pub struct Appendix {
    pub(crate) heading: String,
    /// A sentence under the page's title that says when it was made.
    pub(crate) dateline: Option<String>,
    pub(crate) entries: Vec<AppendixEntry>,
}

/// A part of the appendix that is closed at first. [`Text::entry`] links to it by its name.
#[derive(Clone, Debug, Default)]
pub(crate) struct AppendixEntry {
    pub name: String,
    /// The words that stand beside the name while the entry is closed.
    pub summary: String,
    pub parts: Vec<EntryPart>,
}

#[derive(Clone, Debug)]
pub(crate) enum EntryPart {
    Sentence(Text),
    /// Lines that are shown as they are, such as a command or a bot's own words.
    Quotation(String),
    Game(Box<DrawnGame>),
}

/// A game, with each turn drawn as its player faced it. Turns count from 1, as in `replay`.
#[derive(Clone, Debug)]
pub(crate) struct DrawnGame {
    pub game: LoggedGame,
    /// The seat whose turns are marked.
    pub seat: Option<usize>,
    /// The turn that matters. It and those around it are in sight, and the rest are folded away.
    pub opens_at: usize,
    /// Remarks on single turns, such as a fault. One past the last turn is the end.
    pub notes: Vec<(usize, String)>,
}

impl DrawnGame {
    /// A game with a note on each fault. It opens at the fault of the seat that is marked, or else at its last turn.
    pub fn new(game: &LoggedGame, seat: Option<usize>) -> Self {
        let notes = game.faults.iter().map(|fault| (fault.turn, fault_note(fault))).collect();
        let opens_at =
            seat.and_then(|seat| game.fault_of(seat)).map_or(game.record.history().len(), |fault| fault.turn);
        Self { game: game.clone(), seat, opens_at, notes }
    }
}

impl From<DrawnGame> for EntryPart {
    fn from(game: DrawnGame) -> Self {
        Self::Game(game.into())
    }
}
