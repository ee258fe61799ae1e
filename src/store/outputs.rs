//! The files that a command writes. All are checked before any game is played, and none is replaced unasked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use shell_sprint_bots::Monitor;
use shell_sprint_sim::{CheckpointStore, Error, Runner};

use super::checkpoint::{Checkpoint, LATEST};
use super::folder::{self, Folder, RESULTS};
use super::plan::Plan;
use super::resume::{self, Resumed};
use super::saver::{Latest, Saver};
use super::transcripts::{self, TranscriptFile};
use super::writing::refuse_to_replace;

pub struct Outputs {
    saver: Option<Arc<Saver>>,
    /// They are dropped before the folder, in which they may lie.
    transcripts: [Option<TranscriptFile>; 2],
    folder: Option<Folder>,
    resumed: Option<Resumed>,
    /// Whether the user has asked for the folder's results to be replaced.
    may_replace: bool,
}

/// What a command asks to write.
pub struct Claim<'a> {
    pub out: Option<&'a Path>,
    pub force: bool,
    pub resume: bool,
    /// Whether nothing will be written after all.
    pub dry_run: bool,
    /// The stems of the CSV files of every command. They must be known before there are any results.
    pub tables: &'a [&'a str],
    pub plan: &'a Plan,
    /// Of the log and the records.
    pub paths: [Option<&'a Path>; 2],
    pub headers: &'a [Vec<u8>; 2],
    /// Writes a saved job as this version would.
    pub respell: fn(&mut Plan),
}

impl Outputs {
    /// Changes no file that exists. What it makes is removed again unless something is written to it.
    pub fn claim(claim: Claim, monitor: &Monitor) -> Result<Self, Error> {
        let Claim { out, force, resume, dry_run, tables, plan, paths, headers, respell } = claim;
        let folder = out.map(|path| Folder::lock(path, monitor)).transpose()?;
        let resumed = match &folder {
            Some(folder) if resume => resume::find(folder.path(), plan, paths, respell, monitor)?,
            _ => None,
        };
        let may_replace = force || resumed.is_some();
        if let Some(folder) = folder.as_ref().filter(|_| !may_replace) {
            folder.refuse_to_replace(tables)?;
        }
        let are_known = resumed.as_ref().zip(folder.as_ref()).is_some_and(|(Resumed { checkpoint, .. }, folder)| {
            checkpoint.games() > 0 || resume::is_as_saved(checkpoint, paths, folder.path())
        });
        for (path, header) in paths.iter().zip(headers).filter(|_| !force && !are_known) {
            match path {
                Some(path) if resume && path.is_file() && transcripts::begins_with(path, header) => {}
                Some(path) => refuse_to_replace(path)?,
                None => {}
            }
        }
        // To open a pipe is to wait for its reader, and to close it is to tell that reader that all is over.
        let paths = paths.map(|path| path.filter(|path| !(dry_run && transcripts::is_stream(path))));
        let [log, records] = paths.map(|path| path.map(TranscriptFile::open).transpose());
        let outputs = Self { saver: None, transcripts: [log?, records?], folder, resumed, may_replace };
        outputs.refuse_overlaps(tables)?;
        Ok(outputs)
    }

    fn files(&self) -> impl Iterator<Item = &Path> {
        self.transcripts.iter().flatten().filter_map(TranscriptFile::canonical)
    }

    fn refuse_overlaps(&self, tables: &[&str]) -> Result<(), Error> {
        let folder: Option<PathBuf> = self.folder.as_ref().and_then(|folder| folder.path().canonicalize().ok());
        let is_taken = |file: &&Path| {
            let is_result = file.file_name().is_some_and(|name| folder::is_ours(&name.to_string_lossy(), tables));
            is_result && file.parent() == folder.as_deref() || self.files().filter(|other| other == file).count() > 1
        };
        self.files().find(is_taken).map_or(Ok(()), |file| {
            let file = file.display();
            Err(Error::BadInput(format!("two outputs would both go to {file}. Give each a file of its own.")))
        })
    }

    /// The plan of the saved run, which is the one to report.
    pub fn resumed_plan(&self) -> Option<&Plan> {
        self.resumed.as_ref().map(|resumed| &resumed.checkpoint.plan)
    }

    /// Has the runner write to these outputs, and go on from what they hold.
    pub fn connect(&mut self, runner: Runner, plan: &Plan, monitor: &Monitor) -> Result<Runner, Error> {
        let [log, records] =
            self.transcripts.each_ref().map(|file| file.as_ref().map(TranscriptFile::sink).transpose());
        let runner = runner.with_sinks(log?, records?);
        let Some(folder) = self.folder.as_ref().map(Folder::path) else { return Ok(runner) };
        let (finished, files, stages, latest) = match self.resumed.take() {
            Some(Resumed { checkpoint, latest }) => (checkpoint.finished, checkpoint.files, checkpoint.stages, latest),
            None => {
                let replaced = Checkpoint::read(&folder.join(LATEST)).map(|replaced| replaced.files);
                (false, replaced.unwrap_or_default(), Vec::new(), Latest::Foreign)
            }
        };
        let checkpoint = Checkpoint {
            version: env!("CARGO_PKG_VERSION").into(),
            plan: plan.clone(),
            finished,
            files,
            transcripts: self.transcripts.each_ref().map(|file| file.as_ref()?.saved_path(folder)),
            stages: stages.clone(),
        };
        let files = self.transcripts.iter().flatten().filter(|file| file.canonical().is_some());
        let handles = files.map(TranscriptFile::handle).collect::<Result<_, _>>()?;
        let saver = self.saver.insert(Saver::start(
            folder.to_owned(),
            checkpoint,
            latest,
            handles,
            monitor.cancel_token().clone(),
        ));
        Ok(runner.with_store(saver.clone(), stages))
    }

    pub fn save_progress(&self) -> Result<(), Error> {
        self.saver.as_ref().map_or(Ok(()), |saver| saver.save())
    }

    /// Clears up after a new run that failed before its first game, so that the mended command needs no `--force`.
    pub fn discard(&self) {
        self.saver.iter().for_each(|saver| saver.discard());
        self.transcripts.iter().flatten().for_each(TranscriptFile::discard);
    }

    /// Writes these files, each a name and a text, and last `results.json`, so that it marks a whole set.
    pub fn save_results(&self, mut files: Vec<(String, String)>, results: &serde_json::Value) -> Result<(), Error> {
        let (Some(folder), Some(saver)) = (&self.folder, &self.saver) else { return Ok(()) };
        let (earlier, are_current) = saver.files();
        if are_current && earlier.iter().all(|name| folder.path().join(name).exists()) {
            return Ok(());
        }
        saver.save()?;
        files.push((RESULTS.into(), format!("{results:#}\n")));
        let names: Vec<String> = files.iter().map(|(name, _)| name.clone()).collect();
        for name in names.iter().filter(|_| !self.may_replace) {
            refuse_to_replace(&folder.path().join(name))?;
        }
        folder.write(&files)?;
        earlier.iter().filter(|name| !names.contains(name)).for_each(|stale| folder.remove(stale));
        saver.finish(names)
    }
}

impl Drop for Outputs {
    fn drop(&mut self) {
        self.saver.iter().for_each(|saver| saver.close());
    }
}
