//! The log: its games can be watched, and new ones are added to its end. Nothing in it is ever changed.

mod index;
mod page;

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde_json::Value;
use shell_sprint_engine::Rules;
use shell_sprint_jobs::store::{InputFiles, SharedLog};
use shell_sprint_sim::log::{self, LoggedGame, Reader};
use shell_sprint_sim::{Error, locked};

pub(crate) use self::index::GameSummary;
use self::index::LogIndex;
pub(crate) use self::page::{GAMES_PER_PAGE, LogPage, PageDirection};
use crate::refusal::Refusal;

/// A game that a killed server may have added is looked for among this many of the last ones.
const RECENT_GAMES: u64 = 10_000;

/// The log of a server: its games can be watched, and new ones are added to its end.
pub struct GameLog {
    path: PathBuf,
    /// The rules of the games in the file.
    pub(crate) rules: Rules,
    seed: u64,
    /// Why no game will be added, if none will.
    read_only: Option<String>,
    handles: Mutex<LogHandles>,
}

struct LogHandles {
    /// A pipe or a device has no index, since it is only written to.
    index: Option<LogIndex>,
    /// There is no writer once the server has stopped.
    writer: Option<SharedLog>,
    /// How many games this server has added.
    added: u64,
}

impl GameLog {
    /// Reads the file if there is one, and changes nothing. `rules` and `seed` are those of the games to come.
    pub fn open(path: &Path, rules: &Rules, seed: u64, inputs: &InputFiles) -> Result<Self, Error> {
        let mut writer = SharedLog::claim(path, inputs)?;
        let is_filled = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
        let unwritable = is_filled.then(|| writer.open().err()).flatten();
        let handles = Mutex::new(LogHandles { index: None, writer: Some(writer), added: 0 });
        let mut game_log = Self { path: path.into(), rules: *rules, seed, read_only: None, handles };
        if path.as_os_str() == "-" || path.is_dir() {
            return Err(game_log.unusable(&"it is not a file"));
        }
        if !is_filled {
            return Ok(game_log);
        }
        let open = || File::open(path).map_err(|error| game_log.unusable(&error));
        let reader = Reader::new(BufReader::new(open()?), &path.to_string_lossy()).map_err(|error| {
            Error::BadInput(format!("{error}\nThe file is left as it is. Give --log a game log, or a new name."))
        })?;
        let mut index = LogIndex::new(open()?);
        index.read_new_lines().map_err(|error| game_log.unusable(&error))?;
        game_log.rules = reader.rules;
        game_log.read_only = if game_log.rules != *rules {
            let changes = game_log.rules.changes_from(rules);
            let flags: Vec<String> = changes.iter().map(|(key, value)| format!("--set {key}={value}")).collect();
            Some(format!("its rules are not today's. To play by them, add: {}", flags.join(" ")))
        } else if index.is_cut_short() {
            Some("its last line is cut short. Remove that line, or name another file.".into())
        } else {
            unwritable.map(|error| format!("it cannot be written to: {error}. Name another file."))
        };
        locked(&game_log.handles).index = Some(index);
        Ok(game_log)
    }

    /// What becomes of new games, in words for the terminal.
    pub fn notice(&self) -> String {
        let path = self.path.display();
        match (&self.read_only, self.games()) {
            (Some(reason), _) => {
                format!("warning: {path} can be watched, but new games go to a file beside it:\n{reason}")
            }
            (None, 0) => format!("Finished games are recorded in {path}."),
            (None, _) => format!("The games of {path} can be watched, and new ones are added to it."),
        }
    }

    /// Creates the file if there is none. The server calls this last, so that a start that fails leaves no file.
    pub(crate) fn begin(&self) -> Result<(), Error> {
        if !self.is_writable() {
            return Ok(());
        }
        let LogHandles { index: index @ None, writer: Some(writer), .. } = &mut *locked(&self.handles) else {
            return Ok(());
        };
        let mut begin = || -> io::Result<()> {
            if writer.open()? {
                // Another server that started at the same time may have written the header by now.
                let header = |is_empty| if is_empty { log::header(&self.rules, Some(self.seed)) } else { Vec::new() };
                writer.append(|| Ok(header(fs::metadata(&self.path)?.len() == 0)))?;
                index.insert(LogIndex::new(File::open(&self.path)?)).read_new_lines()?;
            }
            Ok(())
        };
        begin().map_err(|error| self.unusable(&error))
    }

    /// Waits for a line that is being written, and lets no other begin.
    pub(crate) fn close(&self) {
        // A pipe that nobody reads would keep its lock for ever.
        if self.path.is_file() {
            locked(&self.handles).writer = None;
        }
    }

    pub(crate) fn is_writable(&self) -> bool {
        self.read_only.is_none()
    }

    pub(crate) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The same text for the same file, whatever the working folder.
    pub(crate) fn full_path(&self) -> String {
        self.path.canonicalize().as_ref().unwrap_or(&self.path).to_string_lossy().into_owned()
    }

    /// How many games can be watched.
    pub(crate) fn games(&self) -> u64 {
        self.read(|index| Ok(index.games)).unwrap_or(0)
    }

    /// Whether another program has replaced the file, so that it can be neither watched nor added to.
    pub(crate) fn has_changed(&self) -> bool {
        matches!(self.read(|_| Ok(())), Err(Refusal::LogChanged))
    }

    /// Adds a game of these rules, whose line `line` gives from its number. Returns that number.
    pub(crate) fn append(&self, rules: &Rules, line: impl Fn(u64) -> io::Result<Value>) -> Result<u64, Error> {
        let line = |number| line(number).map(|line| format!("{line}\n"));
        let LogHandles { index, writer, added } = &mut *locked(&self.handles);
        let writer = writer.as_mut().ok_or(Error::Interrupted)?;
        let header = log::header(rules, Some(self.seed));
        let mut number = *added;
        let text = || {
            let mut text;
            (text, number) = match index {
                Some(index) => prepare_append(index, &self.path)?,
                None => (if *added == 0 { header.clone() } else { Vec::new() }, *added),
            };
            text.extend(line(number)?.bytes());
            Ok(text)
        };
        let appended =
            if self.is_writable() { writer.append(text) } else { Err(io::Error::other("it is only watched")) };
        *added += 1;
        appended.map(|()| number).map_err(|error| {
            let kept = line(*added - 1).and_then(|line| writer.keep_beside(&header, line.as_bytes()));
            let kept = kept.map(|file| format!(" It is kept in {}.", file.display())).unwrap_or_default();
            Error::Failed(format!("a game is not recorded in {}: {error}.{kept}", self.path.display()))
        })
    }

    /// The number of a game near the end of the log whose line is the one that `line` gives from that number.
    pub(crate) fn find_recent(&self, line: impl Fn(u64) -> io::Result<Value>) -> Option<u64> {
        let mut found = None;
        let search = |index: &mut LogIndex| {
            index.scan(index.games.saturating_sub(RECENT_GAMES), |ordinal, text| {
                let summary = GameSummary::of(text, ordinal);
                let is_same = |line: Value| line.to_string().as_bytes() == text.trim_ascii();
                found = summary.game.filter(|&number| !summary.people.is_empty() && line(number).is_ok_and(is_same));
                found.is_none()
            })
        };
        self.read(search).ok().and(found)
    }

    /// The game with this ordinal, replayed and checked.
    pub(crate) fn game(&self, ordinal: u64) -> Result<(GameSummary, LoggedGame), Refusal> {
        let found = self.read(|index| {
            Ok(index.line(ordinal)?.map(|line| (GameSummary::of(&line, ordinal), index.replay(&line))))
        })?;
        let (summary, game) = found.ok_or(Refusal::Missing)?;
        let broken = || format!("This game breaks the rules. `shell-sprint verify {}` says how.", self.name());
        Ok((summary, game.ok_or_else(|| Refusal::Failed(broken()))?))
    }

    /// Brings the index up to date, and hands it to `read`.
    pub(crate) fn read<T>(&self, read: impl FnOnce(&mut LogIndex) -> io::Result<T>) -> Result<T, Refusal> {
        let mut handles = locked(&self.handles);
        let index = handles.index.as_mut().ok_or(Refusal::Missing)?;
        let unreadable = |error| Refusal::Failed(format!("Cannot read {}: {error}.", self.name()));
        if index.is_outdated(&self.path).map_err(unreadable)? {
            return Err(Refusal::LogChanged);
        }
        index.read_new_lines().and_then(|()| read(index)).map_err(unreadable)
    }

    fn unusable(&self, cause: &dyn std::fmt::Display) -> Error {
        Error::BadInput(format!("cannot use {} as a log: {cause}. Check the path.", self.path.display()))
    }
}

/// The line break that the file still needs, if any, and the number of the next game.
fn prepare_append(index: &mut LogIndex, path: &Path) -> io::Result<(Vec<u8>, u64)> {
    if index.is_outdated(path)? {
        return Err(io::Error::other("it has been replaced. Start `shell-sprint play` again"));
    }
    index.read_new_lines()?;
    if index.is_cut_short() {
        return Err(io::Error::other("its last line is cut short"));
    }
    let number = match index.games {
        0 => 0,
        games => index.number_at(games - 1)?.saturating_add(1),
    };
    Ok((if index.unterminated_line().is_some() { b"\n".into() } else { Vec::new() }, number))
}
