//! Finding a game in a log of any size, by remembering where every thousandth one begins.
//!
//! A game's *ordinal* is the count of games before it in the file. Unlike its number, no other game has it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use same_file::Handle;
use serde::Deserialize;
use serde::de::IgnoredAny;
use shell_sprint_engine::Colour;
use shell_sprint_sim::log::{LoggedGame, MAX_LINE, Reader};

const GAMES_PER_OFFSET: u64 = 1000;
/// Only this many bytes of names are kept to be suggested. Any other name can still be searched for.
const MAX_BYTES_OF_NAMES: usize = 1 << 18;

/// What a list shows of a game. Nothing in it has been checked.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GameSummary {
    #[serde(skip_deserializing)]
    pub ordinal: u64,
    pub game: Option<u64>,
    pub bots: Vec<String>,
    pub people: Vec<usize>,
    pub cheats: Vec<usize>,
    pub roles: Vec<Colour>,
    pub points: Vec<f64>,
}

impl GameSummary {
    pub fn of(line: &[u8], ordinal: u64) -> Self {
        Self { ordinal, ..serde_json::from_slice(line).unwrap_or_default() }
    }

    pub fn number(&self) -> u64 {
        self.game.unwrap_or(self.ordinal)
    }
}

pub struct LogIndex {
    file: BufReader<File>,
    /// The first line that is not blank.
    header: Vec<u8>,
    pub games: u64,
    /// The bots and people who have played.
    pub names: BTreeSet<String>,
    bytes_of_names: usize,
    /// Where in the file every thousandth game begins.
    offsets: Vec<u64>,
    /// How many bytes have been read.
    end: u64,
    /// The line that ends there.
    last_line: Vec<u8>,
}

impl LogIndex {
    pub fn new(file: File) -> Self {
        let file = BufReader::with_capacity(1 << 16, file);
        Self {
            file,
            header: Vec::new(),
            games: 0,
            names: BTreeSet::new(),
            bytes_of_names: 0,
            offsets: Vec::new(),
            end: 0,
            last_line: Vec::new(),
        }
    }

    /// The last line, if no line break follows it.
    pub fn unterminated_line(&self) -> Option<&[u8]> {
        Some(&*self.last_line).filter(|line| line.last().is_some_and(|&byte| byte != b'\n'))
    }

    /// Whether the file ends in the middle of a game's line, so that nothing can be added to it.
    pub fn is_cut_short(&self) -> bool {
        let is_whole = |line: &[u8]| self.games == 0 || serde_json::from_slice::<IgnoredAny>(line).is_ok();
        self.unterminated_line().is_some_and(|line| !line.trim_ascii().is_empty() && !is_whole(line))
    }

    /// Whether `path` is now another file, or what was read of this one has been written over.
    pub fn is_outdated(&mut self, path: &Path) -> io::Result<bool> {
        if Handle::from_path(path).ok() != Some(Handle::from_file(self.file.get_ref().try_clone()?)?) {
            return Ok(true);
        }
        let mut line = vec![0; self.last_line.len()];
        self.file.seek(SeekFrom::Start(self.end - line.len() as u64))?;
        Ok(self.file.read_exact(&mut line).is_err() || line != self.last_line)
    }

    /// Reads what has been added to the file, by this server or another program.
    pub fn read_new_lines(&mut self) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.end))?;
        let mut line = Vec::new();
        while self.read_line(&mut line)? {
            // A line that was counted while it was still being written is not counted again when its rest comes.
            let is_new = self.unterminated_line().is_none() && !line.trim_ascii().is_empty();
            if is_new && self.header.is_empty() {
                self.header = [line.trim_ascii(), b"\n"].concat();
            } else if is_new {
                if self.games.is_multiple_of(GAMES_PER_OFFSET) {
                    self.offsets.push(self.end);
                }
                self.games += 1;
                self.note_names(&line);
            }
            self.end += line.len() as u64;
            std::mem::swap(&mut self.last_line, &mut line);
        }
        Ok(())
    }

    /// Hands `visit` each game's ordinal and line, starting at `first`, for as long as it returns true.
    pub fn scan(&mut self, first: u64, mut visit: impl FnMut(u64, &[u8]) -> bool) -> io::Result<()> {
        let Some(&offset) = self.offsets.get((first / GAMES_PER_OFFSET) as usize) else { return Ok(()) };
        self.file.seek(SeekFrom::Start(offset))?;
        let mut ordinal = first - first % GAMES_PER_OFFSET;
        let mut line = Vec::new();
        while ordinal < self.games && self.read_line(&mut line)? {
            if !line.trim_ascii().is_empty() {
                if ordinal >= first && !visit(ordinal, &line) {
                    break;
                }
                ordinal += 1;
            }
        }
        Ok(())
    }

    pub fn line(&mut self, ordinal: u64) -> io::Result<Option<Vec<u8>>> {
        let mut found = None;
        self.scan(ordinal, |_, line| {
            found = Some(line.to_vec());
            false
        })?;
        Ok(found)
    }

    /// The game of a line, unless it breaks the rules.
    pub fn replay(&self, line: &[u8]) -> Option<LoggedGame> {
        Reader::new(self.header.chain(line), "").and_then(|mut reader| reader.next_game()).ok()?
    }

    pub fn number_at(&mut self, ordinal: u64) -> io::Result<u64> {
        Ok(GameSummary::of(&self.line(ordinal)?.unwrap_or_default(), ordinal).number())
    }

    /// The ordinal of the first game with this number or a later one, or else of the last game. Numbers rise in a log.
    pub fn ordinal_of(&mut self, number: u64) -> io::Result<u64> {
        let mut low = 0;
        let mut high = self.games.saturating_sub(1);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if self.number_at(middle)? < number { (middle + 1, high) } else { (low, middle) };
        }
        Ok(low)
    }

    /// Parses only the list after `"bots":`, since to parse whole lines would slow the start on a long log.
    fn note_names(&mut self, line: &[u8]) {
        const KEY: &[u8] = b"\"bots\":";
        let Some(key) = line.windows(KEY.len()).position(|window| window == KEY) else { return };
        let list = &mut serde_json::Deserializer::from_slice(&line[key + KEY.len()..]);
        for name in Vec::<String>::deserialize(list).unwrap_or_default() {
            let bytes = self.bytes_of_names + name.len();
            if bytes <= MAX_BYTES_OF_NAMES && self.names.insert(name) {
                self.bytes_of_names = bytes;
            }
        }
    }

    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        line.clear();
        match self.file.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', line)? {
            length if length > MAX_LINE => Err(io::Error::other("a line is too long to be a game")),
            length => Ok(length > 0),
        }
    }
}
