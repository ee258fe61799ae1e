//! What only the HTML page shows after a report: entries to open one at a time, each with a game to step through.

use shell_sprint_sim::log::LoggedGame;

use crate::Text;

/// The last section of a page. One without entries is left out.
#[derive(Clone, Debug, Default)]
pub struct Appendix {
    pub(crate) heading: String,
    pub(crate) entries: Vec<Entry>,
}

/// [`Text::entry`] links to one by its name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub name: String,
    /// Stands beside the name while the entry is closed.
    pub summary: String,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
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
    /// A game without notes that opens at its last turn.
    pub fn new(game: &LoggedGame, seat: Option<usize>) -> Self {
        Self { game: game.clone(), seat, opens_at: game.record.history().len(), notes: Vec::new() }
    }
}

impl From<DrawnGame> for Part {
    fn from(game: DrawnGame) -> Self {
        Self::Game(game.into())
    }
}
