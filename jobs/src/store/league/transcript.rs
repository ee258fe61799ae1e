//! A league's log or records, which each update adds to.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use shell_sprint_bots::CancelToken;
use shell_sprint_engine::TURTLES;
use shell_sprint_sim::{Error, FileMark, log};

use super::ledger_file::{SavedLeague, TranscriptEnd};
use crate::store::output::{FileKind, OutputFile, lines_from, unwritable};
use crate::store::transcripts;

pub struct LeagueTranscript {
    /// Its name in the ledger. A stream has none.
    name_in_ledger: Option<String>,
    name: String,
    header: Vec<u8>,
    file: Option<File>,
    /// Where the games that count end.
    end: FileMark,
    /// The end that the ledger has.
    noted: Option<FileMark>,
}

impl LeagueTranscript {
    /// Fails unless the file is the league's own, as the league left it, or may be replaced.
    pub fn check(
        file: &OutputFile,
        name_in_ledger: Option<String>,
        header: Vec<u8>,
        saved: &SavedLeague,
        cancel: &CancelToken,
    ) -> Result<Self, Error> {
        let known = name_in_ledger.as_ref().and_then(|name| saved.transcripts.get(name));
        let mut transcript =
            Self { name_in_ledger, name: file.name(), header, file: None, end: FileMark::default(), noted: None };
        let Some(&noted) = known.filter(|_| file.kind() != FileKind::Nothing) else {
            return file.refuse_to_replace().map(|()| transcript);
        };
        let (path, start) = (&file.path, noted.unwrap_or_default());
        file.refuse_to_lose_peoples_games(start.bytes())?;
        let end = match transcripts::fault(path, start, cancel)? {
            None => end_of_games(path, noted, &transcript.header, saved.games).map_err(|it| unwritable(path, &it))?,
            Some(_) => None,
        };
        let remedy = "Move it, or choose another file.";
        let foreign = || Error::BadInput(format!("{} is no longer as this league left it. {remedy}", path.display()));
        (transcript.end, transcript.noted) = (end.ok_or_else(foreign)?, noted);
        Ok(transcript)
    }

    /// Takes off the games that the ledger does not count.
    pub fn begin(&mut self, file: &mut OutputFile) -> Result<(), Error> {
        self.file = Some(file.handle_after(self.end.bytes())?);
        if self.end.bytes() == 0 { self.add(&self.header.clone()) } else { Ok(()) }
    }

    pub fn add(&mut self, text: &[u8]) -> Result<(), Error> {
        let written = self.file.as_mut().expect("it has begun").write_all(text);
        written.map(|()| self.end.advance(text)).map_err(|error| {
            // The ledger will not count these games, so it must not come to include any of them.
            self.name_in_ledger = None;
            Error::writing(&self.name, &error)
        })
    }

    pub fn has_only_its_header_noted(&self) -> bool {
        self.noted.is_some_and(|noted| noted.bytes() <= self.header.len() as u64)
    }

    /// The line for the ledger, if the file has grown since the last. What it counts is then on the disk.
    pub fn new_end(&mut self) -> Option<TranscriptEnd> {
        let name = self.name_in_ledger.clone().filter(|_| self.noted != Some(self.end))?;
        self.file.as_ref()?.sync_data().ok()?;
        self.noted = Some(self.end);
        Some(TranscriptEnd { name, end: self.noted })
    }
}

/// Where the lines of the games before this number end. `None` if the league did not write all that follows `noted`.
fn end_of_games(path: &Path, noted: Option<FileMark>, header: &[u8], games: u64) -> io::Result<Option<FileMark>> {
    let mut end = noted.unwrap_or_default();
    let mut latest = 0;
    // Without a mark, no more is taken off than the one sitting that a killed update can leave.
    let limit = if noted.is_some() { u64::MAX } else { games + TURTLES as u64 };
    for line in lines_from(path, end.bytes(), log::MAX_LINE)? {
        let line = line?;
        if !line.ends_with(b"\n") {
            let is_torn = line.len() < log::MAX_LINE && (end.bytes() > 0 || header.starts_with(&line));
            return Ok(is_torn.then_some(end));
        }
        match game_number(&line) {
            _ if end.bytes() == 0 && is_same_header(&line, header) => end.advance(&line),
            Some(game) if end.bytes() > 0 && (latest..limit).contains(&game) => {
                latest = game;
                if game < games {
                    end.advance(&line);
                }
            }
            _ => return Ok(None),
        }
    }
    Ok(Some(end))
}

/// An earlier version wrote fewer keys for the same rules. The log of a `run` has a seed, and a league's has none.
fn is_same_header(line: &[u8], header: &[u8]) -> bool {
    let read = |line: &[u8]| log::Reader::new(line, "").ok().map(|log| (log.rules, log.seed));
    line == header || read(header).is_some() && read(line) == read(header)
}

/// A line of a league's log or records begins with its game and its deal, which have the same number.
fn game_number(line: &[u8]) -> Option<u64> {
    let mut values = str::from_utf8(line).ok()?.split(',');
    let mut number = |label: &str| values.next().map(|value| value.trim_start_matches(label))?.parse::<u64>().ok();
    let (game, deal) = (number("{\"game\":")?, number("\"deal\":")?);
    (game == deal && memchr::memmem::find(line, b"\"people\":").is_none()).then_some(game)
}
