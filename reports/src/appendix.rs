//! What only the HTML page shows after a report: entries to open one at a time, each with a game to step through.

use shell_sprint_sim::log::LoggedGame;

/// The last section of a page. One without entries is left out.
#[derive(Clone, Debug, Default)]
pub struct Appendix {
    pub(crate) heading: String,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub name: String,
    /// Stands beside the name while the entry is closed.
    pub summary: String,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Sentence(String),
    /// Lines that are shown as they are, such as a command or a bot's own words.
    Quotation(String),
    /// With the seat whose turns are marked, if any.
    Game(Box<LoggedGame>, Option<usize>),
}
