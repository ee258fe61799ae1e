//! The game log and the records on their way from the threads that play to their files.

use shell_sprint_engine::Rules;

use crate::heading::Heading;
use crate::log::Course;
use crate::records::Cells;
use crate::{PlayedGame, Shard, log, records};

/// The first line of the log, and that of the records.
pub fn headers(rules: &Rules, seed: u64, shard: Shard) -> [Vec<u8>; 2] {
    let mut log = log::header(rules, Some(seed));
    if shard != Shard::WHOLE {
        log.truncate(log.len() - "}\n".len());
        log.extend(format!(",\"shard\":\"{shard}\"}}\n").bytes());
    }
    [log, records::HEADER.into()]
}

/// What is spelled out once for all the games of some bots.
pub(crate) struct Spellings {
    /// By bot.
    quoted: Vec<String>,
    cells: Cells,
}

impl Spellings {
    pub fn new(rules: &Rules, names: &[&str]) -> Self {
        Self { quoted: names.iter().map(|name| log::quoted(name)).collect(), cells: Cells::new(rules, names) }
    }
}

/// The text of some consecutive games, for whichever of the log and the records were asked for.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub(crate) log: Option<Vec<u8>>,
    pub(crate) records: Option<Vec<u8>>,
}

impl Transcript {
    /// Whether anything is written of each game.
    pub fn is_wanted(&self) -> bool {
        self.log.is_some() || self.records.is_some()
    }

    pub(crate) fn texts(&self) -> [Option<&[u8]>; 2] {
        [self.log.as_deref(), self.records.as_deref()]
    }

    /// An empty one that takes the same kinds of text, with room for about as much as this has.
    pub(crate) fn blank_as_large(&self) -> Self {
        self.blank(|len| len + len / 8)
    }

    /// An empty one that takes the same kinds of text. `room` is given the length of each.
    pub(crate) fn blank(&self, room: impl Fn(usize) -> usize) -> Self {
        let [log, records] = self.texts().map(|text| text.map(|text| Vec::with_capacity(room(text.len()))));
        Self { log, records }
    }

    pub(crate) fn append(&mut self, later: &Self) {
        for (text, more) in [&mut self.log, &mut self.records].into_iter().zip(later.texts()) {
            if let (Some(text), Some(more)) = (text, more) {
                text.extend_from_slice(more);
            }
        }
    }

    /// Writes the next game.
    pub fn add(&mut self, game: &PlayedGame) {
        if self.is_wanted() {
            let spellings = Spellings::new(game.record.game().rules(), game.names);
            self.write(&spellings, &Heading::of(game), &[0, 1, 2, 3, 4], || game.record);
        }
    }

    /// `bots` is by seat. Only a log asks for the `course`.
    pub(crate) fn write<C: Course>(
        &mut self,
        spellings: &Spellings,
        game: &Heading,
        bots: &[usize],
        course: impl FnOnce() -> C,
    ) {
        if let Some(text) = &mut self.log {
            log::write_line(text, game, |seat| &spellings.quoted[bots[seat]], &course());
        }
        if let Some(text) = &mut self.records {
            spellings.cells.write_rows(text, game, bots);
        }
    }
}
