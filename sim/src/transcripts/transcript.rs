//! The game log and the records on their way from the threads that play to their files.

use std::sync::mpsc::SyncSender;

use shell_sprint_engine::Rules;

use crate::log::GameMoves;
use crate::playing::played::GameSummary;
use crate::transcripts::records::{self, RecordCells};
use crate::{ByTranscript, Shard, TranscriptKind, log};

/// With more text than this, a thread waits for its turn at the files.
const MOST_BYTES: usize = 16 << 20;
/// The deals that one thread has under way could have this much text, if every game lasted as long as it may.
const MOST_BYTES_UNDER_WAY: usize = 1 << 29;
/// No turn takes more bytes than this in the log, besides the names of custom cards.
const BYTES_OF_A_TURN: usize = 64;

/// The first line of the log, and that of the records.
pub fn headers(rules: &Rules, seed: Option<u64>, shard: Shard) -> ByTranscript<Vec<u8>> {
    let mut log = log::header(rules, seed);
    if shard != Shard::WHOLE {
        log.truncate(log.len() - "}\n".len());
        log.extend(format!(",\"shard\":\"{shard}\"}}\n").bytes());
    }
    [log, records::HEADER.into()]
}

/// The names of some bots as the log and the records write them, prepared once for all their games.
pub(crate) struct BotLabels {
    /// Each bot's name as a string of JSON.
    quoted: Vec<String>,
    /// The bots that the log marks as cheats, since a name need not show it.
    cheats: Vec<usize>,
    cells: RecordCells,
}

impl BotLabels {
    pub fn new(rules: &Rules, names: &[&str], cheats: Vec<usize>) -> Self {
        let quoted = names.iter().map(|name| log::quoted(name)).collect();
        Self { quoted, cheats, cells: RecordCells::new(rules, names) }
    }
}

/// The text of some consecutive games, for whichever of the log and the records were asked for.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    texts: ByTranscript<Option<Vec<u8>>>,
    /// Where the text so far is sent when it has grown too long to hold.
    pub(crate) outlet: Option<SyncSender<Self>>,
}

impl Transcript {
    pub(crate) fn new(wanted: ByTranscript<bool>) -> Self {
        Self { texts: wanted.map(|is_wanted| is_wanted.then(Vec::new)), outlet: None }
    }

    /// Whether anything is written of each game.
    pub(crate) fn is_wanted(&self) -> bool {
        self.texts.iter().any(Option::is_some)
    }

    pub(crate) fn has_log(&self) -> bool {
        self.texts[TranscriptKind::Log].is_some()
    }

    pub(crate) fn texts(&self) -> ByTranscript<Option<&[u8]>> {
        self.texts.each_ref().map(Option::as_deref)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.texts.iter().flatten().map(Vec::len).sum()
    }

    /// An empty transcript that takes the same kinds of text.
    pub(crate) fn blank(&self) -> Self {
        Self::new(self.texts.each_ref().map(Option::is_some))
    }

    /// A [blank](Self::blank) transcript with room for a little more text than this one has.
    pub(crate) fn blank_as_large(&self) -> Self {
        let as_large = |text: &[u8]| Vec::with_capacity(text.len() + text.len() / 8);
        Self { texts: self.texts().map(|text| text.map(as_large)), outlet: None }
    }

    /// The same without its text, but with the room for it.
    pub(crate) fn emptied(mut self) -> Self {
        self.texts.iter_mut().flatten().for_each(Vec::clear);
        self
    }

    /// How many deals' text may be held back at once, however long their games are.
    pub(crate) fn deals_that_may_wait(&self, rules: &Rules, games_per_deal: u64) -> usize {
        let custom_name = rules.definitions().iter().map(|definition| definition.name.len()).max().unwrap_or(0);
        let longest = games_per_deal as usize * rules.max_turns() * (BYTES_OF_A_TURN + 2 * custom_name);
        if self.has_log() { (MOST_BYTES_UNDER_WAY / longest).max(1) } else { usize::MAX }
    }

    #[inline]
    fn pass_on_if_long(&mut self) {
        if self.texts.iter().flatten().any(|text| text.len() > MOST_BYTES)
            && let Some(outlet) = self.outlet.clone()
        {
            let rest = Self { outlet: self.outlet.take(), ..self.blank_as_large() };
            // If nobody takes it, the run is over and these games will not count.
            drop(outlet.send(std::mem::replace(self, rest)));
        }
    }

    pub(crate) fn append(&mut self, later: &Self) {
        for kind in TranscriptKind::BOTH {
            if let (Some(text), Some(more)) = (&mut self.texts[kind], &later.texts[kind]) {
                text.extend_from_slice(more);
            }
        }
        self.pass_on_if_long();
    }

    /// Writes the next game. `bots` has the bot in each seat, and `moves` is called only for a log.
    pub(crate) fn write<M: GameMoves>(
        &mut self,
        labels: &BotLabels,
        game: &GameSummary,
        bots: &[usize],
        moves: impl FnOnce() -> M,
    ) {
        if let Some(text) = &mut self.texts[TranscriptKind::Log] {
            let is_cheat = |seat: usize| labels.cheats.contains(&bots[seat]);
            log::write_line(text, game, |seat| &labels.quoted[bots[seat]], is_cheat, &moves());
        }
        if let Some(text) = &mut self.texts[TranscriptKind::Records] {
            labels.cells.write_rows(text, game, bots);
        }
        self.pass_on_if_long();
    }
}
