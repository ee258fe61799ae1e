//! What a league keeps: its ledger, its log and records, and its bots' standard error.

mod ledger_file;
mod transcript;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use serde_json::json;
use shell_sprint_bots::exec::Activity;
use shell_sprint_sim::league::LeagueStore;
use shell_sprint_sim::{ByTranscript, Error, Shard, TranscriptKind};

use self::ledger_file::CheckChain;
pub use self::ledger_file::SavedLeague;
use self::transcript::LeagueTranscript;
use super::output::{LEDGER, OutputFile, Outputs};

/// The files of a league. None is touched before [`LeagueStore::begin`].
pub struct LeagueFiles {
    /// The ledger is dropped before the outputs, in whose folder it lies.
    ledger_file: Option<OutputFile>,
    /// The ledger's handle, from the beginning until a write fails. After half a line, the next must not follow.
    ledger: Option<File>,
    saved: SavedLeague,
    chain: CheckChain,
    transcripts: ByTranscript<Option<LeagueTranscript>>,
    pub outputs: Outputs,
}

impl LeagueFiles {
    /// Checks that the league may write to these outputs. `saved` is a new league, or the one that their folder holds.
    pub fn new(outputs: Outputs, saved: SavedLeague) -> Result<Self, Error> {
        let folder = outputs.folder.as_ref();
        if saved.is_new() {
            outputs.refuse_to_replace_folder()?;
        }
        let headers = shell_sprint_sim::headers(&saved.header.rules, None, Shard::WHOLE);
        let mut transcripts = ByTranscript::default();
        for &(kind, ref file) in &outputs.files {
            let name = folder.and_then(|folder| name_in_ledger(&folder.path, file.real_path.as_ref()?));
            let cancel = outputs.monitor.cancel_token();
            transcripts[kind] = Some(LeagueTranscript::check(file, name, headers[kind].clone(), &saved, cancel)?);
        }
        let ledger_file = folder.map(|it| OutputFile::lock(&it.path.join(LEDGER), "--out", true, &outputs.monitor));
        let ledger_file = ledger_file.transpose()?;
        ledger_file.iter().filter(|_| saved.is_new()).try_for_each(OutputFile::refuse_to_replace)?;
        Ok(Self { ledger_file, ledger: None, chain: saved.chain.clone(), saved, transcripts, outputs })
    }

    /// The lines of the ledger.
    pub fn lines(&self) -> u64 {
        self.chain.lines
    }

    fn add_to_ledger(&mut self, line: &str) -> Result<(), Error> {
        let Some((mut ledger, file)) = self.ledger.take().zip(self.ledger_file.as_ref()) else { return Ok(()) };
        ledger.write_all(self.chain.seal(line).as_bytes()).map_err(|error| Error::writing(file.name(), &error))?;
        self.ledger = Some(ledger);
        Ok(())
    }

    /// Records how far the log and the records reach, by which a later update knows them for the league's own.
    fn note_transcripts(&mut self) -> Result<(), Error> {
        let ends = TranscriptKind::BOTH.map(|kind| self.transcripts[kind].as_mut()?.new_end());
        ends.iter().flatten().try_for_each(|end| self.add_to_ledger(&json!(end).to_string()))
    }
}

/// A file in the league's folder is named from there, so that the folder can be moved.
fn name_in_ledger(folder: &Path, file: &Path) -> Option<String> {
    Some(file.strip_prefix(folder.canonicalize().ok()?).unwrap_or(file).to_string_lossy().into_owned())
}

impl LeagueStore for LeagueFiles {
    fn takes_games(&self) -> ByTranscript<bool> {
        self.transcripts.each_ref().map(Option::is_some)
    }

    fn begin(&mut self) -> Result<(), Error> {
        if self.saved.is_new() {
            let old_logs = self.outputs.folder.iter().flat_map(|it| ledger_file::transcripts_in(&it.path)).collect();
            self.outputs.begin_anew(old_logs)()?;
        }
        if let Some(file) = &mut self.ledger_file {
            let bytes;
            (self.chain, bytes) = self.saved.bring_up_to_date(file)?;
            self.ledger = Some(file.handle_after(bytes)?);
        }
        for (kind, file) in &mut self.outputs.files {
            self.transcripts[*kind].iter_mut().try_for_each(|transcript| transcript.begin(file))?;
        }
        self.note_transcripts()
    }

    fn add(&mut self, line: &str, games: ByTranscript<Option<&[u8]>>) -> Result<(), Error> {
        for kind in TranscriptKind::BOTH {
            if let (Some(transcript), Some(text)) = (&mut self.transcripts[kind], games[kind]) {
                transcript.add(text)?;
            }
        }
        self.add_to_ledger(line)?;
        // A header alone is no sign of whose file it is.
        if self.transcripts.iter().flatten().any(LeagueTranscript::has_only_its_header_noted) {
            self.note_transcripts()?;
        }
        Ok(())
    }

    fn save(&mut self, activities: &BTreeMap<String, Activity>) -> Result<(), Error> {
        self.note_transcripts()?;
        self.outputs.keep_errors(activities);
        let mut ledger = self.ledger.iter().zip(&self.ledger_file);
        ledger.try_for_each(|(ledger, file)| ledger.sync_data().map_err(|error| Error::writing(file.name(), &error)))
    }
}
