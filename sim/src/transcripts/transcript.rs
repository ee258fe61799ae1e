//! The game log and the records on their way from the threads that play to their files.

use std::array::from_fn;
use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::SyncSender;

use shell_sprint_engine::{Rules, TURTLES};

use crate::log::Course;
use crate::transcripts::heading::Heading;
use crate::transcripts::records;
use crate::transcripts::records::Cells;
use crate::{MAX_BOTS, PlayedGame, Shard, log};

/// With more text than this, a thread waits for its turn at the files.
const MOST_BYTES: usize = 16 << 20;
/// No turn takes more in the log.
const BYTES_OF_A_TURN: usize = 64;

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
    /// The bots that are told the roles, which a label may hide.
    pub cheats: Vec<usize>,
    cells: Cells,
}

impl Spellings {
    pub fn new(rules: &Rules, names: &[&str]) -> Self {
        Self {
            quoted: names.iter().map(|name| log::quoted(name)).collect(),
            cheats: Vec::new(),
            cells: Cells::new(rules, names),
        }
    }
}

/// The spellings of the games that [`Transcript::add`] has been given.
pub(crate) struct Known {
    rules: Rules,
    names: Vec<String>,
    spellings: Spellings,
}

impl Known {
    fn covering(before: Option<Arc<Self>>, game: &PlayedGame) -> Arc<Self> {
        let rules = *game.record.game().rules();
        let mut names = match before.filter(|known| known.rules == rules) {
            Some(known) if game.names.iter().all(|name| known.place(name).is_some()) => return known,
            Some(known) if known.names.len() < MAX_BOTS => known.names.clone(),
            _ => Vec::new(),
        };
        names.extend(game.names.iter().map(|&name| name.to_owned()));
        let spellings = Spellings::new(&rules, &names.iter().map(String::as_str).collect::<Vec<_>>());
        Arc::new(Self { rules, names, spellings })
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }
}

impl fmt::Debug for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.names.fmt(f)
    }
}

/// The text of some consecutive games, for whichever of the log and the records were asked for.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub(crate) log: Option<Vec<u8>>,
    pub(crate) records: Option<Vec<u8>>,
    pub(crate) known: Option<Arc<Known>>,
    /// Takes the text so far when that has grown too long.
    pub(crate) outlet: Option<SyncSender<Self>>,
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
        Self { log, records, known: self.known.clone(), outlet: None }
    }

    /// How many deals' text may be held back at once, however long their games are.
    pub(crate) fn deals_that_may_wait(&self, rules: &Rules, games_per_deal: u64) -> usize {
        let longest = games_per_deal as usize * rules.max_turns() * BYTES_OF_A_TURN;
        if self.log.is_some() { (4 * MOST_BYTES / longest).max(1) } else { usize::MAX }
    }

    #[inline]
    fn pass_on_if_long(&mut self) {
        if self.texts().iter().flatten().any(|text| text.len() > MOST_BYTES)
            && let Some(outlet) = self.outlet.clone()
        {
            let rest = Self { outlet: self.outlet.take(), ..self.blank(|length| length + length / 8) };
            // If nobody takes it, the run is over and these games will not count.
            drop(outlet.send(std::mem::replace(self, rest)));
        }
    }

    pub(crate) fn append(&mut self, later: &Self) {
        for (text, more) in [&mut self.log, &mut self.records].into_iter().zip(later.texts()) {
            if let (Some(text), Some(more)) = (text, more) {
                text.extend_from_slice(more);
            }
        }
        self.pass_on_if_long();
    }

    /// Writes the next game.
    pub fn add(&mut self, game: &PlayedGame) {
        if self.is_wanted() {
            let known = Known::covering(self.known.take(), game);
            let bots =
                from_fn::<_, TURTLES, _>(|seat| game.names.get(seat).and_then(|name| known.place(name)).unwrap_or(0));
            self.write(&known.spellings, &Heading::of(game), &bots, || game.record);
            self.known = Some(known);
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
            let is_cheat = |seat: usize| spellings.cheats.contains(&bots[seat]);
            log::write_line(text, game, |seat| &spellings.quoted[bots[seat]], is_cheat, &course());
        }
        if let Some(text) = &mut self.records {
            spellings.cells.write_rows(text, game, bots);
        }
        self.pass_on_if_long();
    }
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Game, Key, Record};

    use super::*;

    #[test]
    fn games_of_changing_bots_and_rules_are_added_as_each_would_be_alone() {
        let blank = Transcript { log: Some(Vec::new()), records: Some(Vec::new()), ..Transcript::default() };
        let (mut together, mut apart) = (blank.clone(), blank.clone());
        for (points, names) in [("[3]", ["a", "b"]), ("[3]", ["b", "a"]), ("[3]", ["=c", "a"]), ("[8]", ["a", "a"])] {
            let rules = Rules::sprint().with(&[("points", points)]).unwrap();
            let record = &Record::new(Game::deal(&rules, 2, Key::from_seed(1)));
            let (outcome, names) = (&record.game().outcome(), &names);
            let game = PlayedGame {
                number: 0,
                deal: 0,
                series: None,
                entrants: &[0, 1],
                names,
                record,
                outcome,
                luck: None,
                faults: &[],
                versions: &[],
            };
            let mut alone = blank.clone();
            alone.add(&game);
            apart.append(&alone);
            together.add(&game);
        }
        assert_eq!(together.texts(), apart.texts());
        assert!(String::from_utf8(together.records.unwrap()).unwrap().contains(",0,'=c,"));
    }
}
