//! What a league keeps: its ledger, its log and records, and its bots' standard error.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;
use shell_sprint_bots::Monitor;
use shell_sprint_bots::exec::Activity;
use shell_sprint_engine::Rules;
use shell_sprint_sim::league::{LeagueStore, Ledger};
use shell_sprint_sim::{Error, Location, Shard, log};

use super::error_files::{forget_errors, keep_errors};
use super::growing_file::{Earlier, GrowingFile};
use super::inputs::is_same_file;
use super::streams::is_stream;
use super::writing::sync_folder_of;

pub const LEDGER: &str = "league.jsonl";
const FORMAT: u64 = 1;

/// The ledger's first line.
#[derive(Serialize, Deserialize)]
struct Header {
    format: u64,
    players: usize,
    rules: Rules,
}

/// A line that names a log or records as this league's, so that a later call may add to the file.
#[derive(Serialize, Deserialize)]
struct Writes {
    writes: String,
}

/// A league as its folder holds it.
pub struct SavedLeague {
    pub ledger: Ledger,
    header: Header,
    /// Where its whole lines end. It is 0 for a new league.
    bytes: u64,
    writes: Vec<String>,
}

impl SavedLeague {
    pub fn new(rules: &Rules, players: usize) -> Self {
        let header = Header { format: FORMAT, players, rules: *rules };
        Self { ledger: Ledger::new(rules, players), header, bytes: 0, writes: Vec::new() }
    }

    pub fn is_new(&self) -> bool {
        self.bytes == 0
    }

    /// The league in a folder, or a new one. It must have these rules and this table size.
    pub fn read(folder: &Path, rules: &Rules, players: usize) -> Result<Self, Error> {
        let path = folder.join(LEDGER);
        let mut saved = Self::new(rules, players);
        let unreadable = |error: io::Error| {
            Error::BadInput(format!("cannot read {}: {error}. Choose another --out.", path.display()))
        };
        let mut lines = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(saved),
            opened => BufReader::new(opened.map_err(unreadable)?),
        };
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            lines.read_until(b'\n', &mut line).map_err(unreadable)?;
            // A call that was killed may have left half a line.
            if !line.ends_with(b"\n") && (number > 1 || saved.first_line().as_bytes().starts_with(&line)) {
                break;
            }
            let text = String::from_utf8_lossy(&line);
            let taken = if number == 1 { saved.check_header(&text) } else { saved.take(&text) };
            taken.map_err(|problem| {
                Error::BadInput(format!("{}: {problem}", Location::new(path.display(), Some(number))))
            })?;
            saved.bytes += line.len() as u64;
        }
        Ok(saved)
    }

    fn first_line(&self) -> String {
        format!("{}\n", json!(self.header))
    }

    fn check_header(&self, line: &str) -> Result<(), String> {
        const AFRESH: &str = "Choose another --out, or pass --force to begin the league again.";
        let format = serde_json::from_str::<serde_json::Value>(line).ok().and_then(|header| header["format"].as_u64());
        if let Some(format) = format.filter(|&format| format > FORMAT) {
            return Err(format!("the league has format {format}, which needs a newer shell-sprint."));
        }
        let saved: Header =
            serde_json::from_str(line).map_err(|_| format!("this is not the start of a league. {AFRESH}"))?;
        let mut settings: Vec<String> = saved
            .rules
            .changes_from(&self.header.rules)
            .iter()
            .map(|(key, value)| format!("--set {key}={value}"))
            .collect();
        settings.extend((saved.players != self.header.players).then(|| format!("--players {}", saved.players)));
        if settings.is_empty() {
            return Ok(());
        }
        Err(format!(
            "this league is of another game. To go on with it, give {}. {}",
            settings.join(" "),
            AFRESH.replace("Choose", "Or choose")
        ))
    }

    fn take(&mut self, line: &str) -> Result<(), String> {
        if self.ledger.read(line) {
            return Ok(());
        }
        let damaged = "the league is damaged here. Restore the file, or delete this line and all after it to play those games again.";
        self.writes.push(serde_json::from_str::<Writes>(line).map_err(|_| damaged)?.writes);
        Ok(())
    }
}

/// Nothing is touched before the first line is added.
pub struct LeagueFiles {
    out: Option<PathBuf>,
    ledger: Option<File>,
    /// The bytes of the ledger that stay, and the lines that must come before any new one.
    opening: (u64, String),
    transcripts: [Option<GrowingFile>; 2],
    monitor: Monitor,
}

impl LeagueFiles {
    /// `paths` are those of the log and the records. `out` must be locked.
    pub fn open(
        saved: &SavedLeague,
        out: Option<&Path>,
        paths: [Option<&Path>; 2],
        force: bool,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let rules = &saved.header.rules;
        let [_, of_records] = shell_sprint_sim::headers(rules, 0, Shard::WHOLE);
        let mut lines = if saved.is_new() { saved.first_line() } else { String::new() };
        let mut transcripts = [None, None];
        for (place, header) in [log::header(rules, None), of_records].into_iter().enumerate() {
            let Some(path) = paths[place] else { continue };
            if place == 1 && paths[0].is_some_and(|log| log == path || is_same_file(log, path)) {
                return Err(Error::BadInput(format!(
                    "two outputs would both go to {}. Give each a file of its own.",
                    path.display()
                )));
            }
            let earlier = match name_from(out, path).is_some_and(|name| saved.writes.contains(&name)) {
                true => Earlier::Ours(saved.ledger.games()),
                false if force => Earlier::Replaceable,
                false => Earlier::Unknown,
            };
            transcripts[place] = Some(GrowingFile::open(path, header, earlier, monitor)?);
            if let Some(writes) = name_from(out, path).filter(|name| !saved.writes.contains(name)) {
                lines += &format!("{}\n", json!(Writes { writes }));
            }
        }
        Ok(Self {
            out: out.map(Path::to_owned),
            ledger: None,
            opening: (saved.bytes, lines),
            transcripts,
            monitor: monitor.clone(),
        })
    }

    fn add_to_ledger(&mut self, out: &Path, line: &str) -> io::Result<()> {
        let ledger = match &mut self.ledger {
            Some(ledger) => ledger,
            None => {
                let (bytes, lines) = &self.opening;
                if *bytes == 0 {
                    forget_errors(out);
                }
                let mut file = OpenOptions::new().append(true).create(true).open(out.join(LEDGER))?;
                // A file that is open for appending cannot be cut on Windows.
                OpenOptions::new().write(true).open(out.join(LEDGER))?.set_len(*bytes)?;
                file.write_all(lines.as_bytes())?;
                sync_folder_of(&out.join(LEDGER));
                self.ledger.insert(file)
            }
        };
        ledger.write_all(line.as_bytes())
    }
}

/// A file's name in the ledger. One in the league's folder is named from there, so that the folder can be moved.
fn name_from(out: Option<&Path>, path: &Path) -> Option<String> {
    let path = path.canonicalize().ok().filter(|_| !is_stream(path))?;
    Some(path.strip_prefix(out?.canonicalize().ok()?).unwrap_or(&path).to_string_lossy().into_owned())
}

impl LeagueStore for LeagueFiles {
    fn takes_games(&self) -> [bool; 2] {
        self.transcripts.each_ref().map(Option::is_some)
    }

    fn add(&mut self, line: &str, games: [Option<&[u8]>; 2]) -> Result<(), Error> {
        let out = self.out.clone();
        let to_ledger = |files: &mut Self, line: &str| match &out {
            Some(out) => {
                files.add_to_ledger(out, line).map_err(|error| Error::writing(out.join(LEDGER).display(), &error))
            }
            None => Ok(()),
        };
        // The ledger must name the other files before they hold anything.
        if self.ledger.is_none() {
            to_ledger(self, "")?;
        }
        for (file, text) in self.transcripts.iter_mut().zip(games) {
            file.iter_mut().zip(text).try_for_each(|(file, text)| file.add(text))?;
        }
        // After half a line, the next must not follow.
        to_ledger(self, &format!("{line}\n")).inspect_err(|_| self.out = None)
    }

    fn save(&mut self, activities: &BTreeMap<String, Activity>) -> Result<(), Error> {
        self.transcripts.iter().flatten().for_each(GrowingFile::sync);
        let Some(out) = &self.out else { return Ok(()) };
        keep_errors(out, activities, &self.monitor);
        self.ledger
            .iter()
            .try_for_each(File::sync_data)
            .map_err(|error| Error::writing(out.join(LEDGER).display(), &error))
    }
}
