//! The files that a command writes. All are checked before any game is played, and none is replaced unasked.

use std::path::Path;
use std::sync::Arc;

use shell_sprint_bots::Monitor;
use shell_sprint_sim::{Error, Runner};

use super::checkpoint::{Checkpoint, LATEST, PREVIOUS};
use super::claim::Claim;
use super::error_files::forget_errors;
use super::folder::{self, Folder, REPORT, RESULTS};
use super::plan::Plan;
use super::resume::{self, Resumed};
use super::saver::{Latest, Saver};
use super::streams::is_stream;
use super::transcripts::{self, Replacement, TranscriptFile, TranscriptKind};
use super::writing::refuse_to_replace;

pub struct Outputs {
    saver: Option<Arc<Saver>>,
    /// They are dropped before the folder, in which they may lie.
    transcripts: [Option<TranscriptFile>; 2],
    folder: Option<Folder>,
    resumed: Option<Resumed>,
    /// Whether results may take the place of files that this run did not write.
    may_replace: bool,
}

impl Outputs {
    /// Changes no file that exists. What it makes is removed again unless something is written to it.
    pub fn claim(claim: &Claim, monitor: &Monitor) -> Result<Self, Error> {
        claim.spare_inputs()?;
        let folder = claim.out.map(|path| Folder::lock(path, monitor)).transpose()?;
        if let Some(folder) =
            folder.as_ref().filter(|folder| !(claim.force || claim.resume && folder::holds_a_run(folder.path())))
        {
            folder.refuse_to_replace(claim.tables)?;
        }
        let mut outputs =
            Self { saver: None, transcripts: [None, None], folder, resumed: None, may_replace: claim.force };
        // Files are locked before they are looked at, so that what is found stays true.
        for (kind, path) in claim.files() {
            claim.refuse_overlap(kind, path)?;
            let file = outputs.transcripts[kind as usize].insert(TranscriptFile::open(path, kind, monitor)?);
            claim.refuse_overlap(kind, path)?;
            if !claim.force && file.is_new() {
                refuse_another_runs_name(file, claim.tables)?;
            }
        }
        if let Some(folder) = outputs.folder.as_ref().filter(|_| claim.resume) {
            outputs.resumed = resume::find(folder.path(), claim, monitor)?;
        }
        match &outputs.resumed {
            Some(Resumed { checkpoint, .. }) if checkpoint.finished => outputs.transcripts = [None, None],
            Some(_) => {}
            None if claim.force => {}
            None => claim
                .files()
                .filter(|&(kind, path)| !(claim.resume && transcripts::is_blank(path, &claim.headers[kind as usize])))
                .try_for_each(|(_, path)| refuse_to_replace(path))?,
        }
        // The first release listed its results only once they were written.
        outputs.may_replace |= outputs.resumed.as_ref().is_some_and(|resumed| resumed.checkpoint.is_writing.is_none());
        outputs.open_streams(claim, monitor)?;
        Ok(outputs)
    }

    /// They come last: to open a pipe is to wait for its reader, and to close it is to tell that reader that all is over.
    fn open_streams(&mut self, claim: &Claim, monitor: &Monitor) -> Result<(), Error> {
        for (kind, path) in TranscriptKind::BOTH.into_iter().zip(claim.paths) {
            let Some(path) = path.filter(|path| is_stream(path)) else { continue };
            claim.refuse_overlap(kind, path)?;
            if !claim.dry_run {
                self.transcripts[kind as usize] = Some(TranscriptFile::open(path, kind, monitor)?);
            }
        }
        Ok(())
    }

    /// The plan of the saved run, which is the one to report.
    pub fn resumed_plan(&self) -> Option<&Plan> {
        self.resumed.as_ref().map(|resumed| &resumed.checkpoint.plan)
    }

    /// Has the runner write to these outputs, and go on from what they hold.
    pub fn connect(&mut self, runner: Runner, plan: &Plan, monitor: &Monitor) -> Result<Runner, Error> {
        let runner = if self.resumed.is_none() { self.replace_on_first_write(runner, monitor) } else { runner };
        let [log, records] =
            self.transcripts.each_ref().map(|file| file.as_ref().map(TranscriptFile::sink).transpose());
        let runner = runner.with_sinks(log?, records?);
        let Some(folder) = self.folder.as_ref().map(Folder::path) else { return Ok(runner) };
        let mut checkpoint = Checkpoint {
            version: env!("CARGO_PKG_VERSION").into(),
            plan: plan.clone(),
            finished: false,
            is_writing: Some(true),
            files: Vec::new(),
            transcripts: self.transcripts.each_ref().map(|file| file.as_ref()?.saved_path(folder)),
            stages: Vec::new(),
        };
        let mut latest = Latest::Unusable;
        if let Some(Resumed { checkpoint: saved, latest: found }) = self.resumed.take() {
            latest = found;
            checkpoint = match saved.finished {
                true => Checkpoint { is_writing: Some(false), ..saved },
                false => Checkpoint { files: saved.files, stages: saved.stages, ..checkpoint },
            };
        }
        let stages = checkpoint.stages.clone();
        let [log, records] =
            self.transcripts.each_ref().map(|file| file.as_ref().map_or(Ok(None), TranscriptFile::handle));
        let saver =
            Saver::start(folder.to_owned(), checkpoint, latest, [log?, records?], monitor.cancel_token().clone());
        Ok(runner.with_store(self.saver.insert(saver).clone(), stages))
    }

    /// What a new run replaces stays until its bots are ready. Then it all goes, so that a folder never holds two runs.
    fn replace_on_first_write(&mut self, runner: Runner, monitor: &Monitor) -> Runner {
        let replacements: Vec<Replacement> =
            self.transcripts.iter_mut().flatten().filter_map(|file| file.replace(monitor)).collect();
        let folder = self.folder.as_ref().map(|folder| folder.path().to_owned()).filter(|_| self.may_replace);
        let old = folder.as_deref().and_then(Checkpoint::in_folder);
        if let Some((folder, old)) = folder.as_deref().zip(old.as_ref()) {
            self.warn_of_leftovers(folder, old, monitor);
        }
        runner.before_writing(move || {
            if let Some(folder) = folder {
                forget_errors(&folder);
                let listed = old.iter().flat_map(|old| &old.files).map(String::as_str);
                drop(folder::set_aside(
                    &folder,
                    [RESULTS, REPORT].into_iter().chain(listed).chain([PREVIOUS, LATEST]),
                )?);
            }
            replacements.into_iter().try_for_each(Replacement::publish)
        })
    }

    /// A log is too dear to remove unless the command names it.
    fn warn_of_leftovers(&self, folder: &Path, old: &Checkpoint, monitor: &Monitor) {
        let ours: Vec<&Path> = self.transcripts.iter().flatten().filter_map(TranscriptFile::canonical).collect();
        let place = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        for file in old.transcripts.iter().flatten().map(|saved| saved.find(folder)) {
            if file.starts_with(&place) && file.is_file() && !ours.contains(&&*file) {
                let file = file.display();
                monitor
                    .notify(&format!("warning: {file} is of the run that is being replaced. Move it, or remove it."));
            }
        }
    }

    pub fn save_progress(&self) -> Result<(), Error> {
        self.saver.as_ref().map_or(Ok(()), |saver| saver.stop())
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
        files.push((RESULTS.into(), format!("{results:#}\n")));
        let names: Vec<String> = files.iter().map(|(name, _)| name.clone()).collect();
        let added = names.iter().filter(|name| !earlier.contains(name));
        added
            .clone()
            .filter(|_| !self.may_replace)
            .try_for_each(|name| refuse_to_replace(&folder.path().join(name)))?;
        saver.expect(earlier.iter().chain(added).cloned().collect())?;
        folder.write(&files, &earlier)?;
        saver.finish(names)
    }
}

/// A run in another folder may have yet to write its results.
fn refuse_another_runs_name(file: &TranscriptFile, tables: &[&str]) -> Result<(), Error> {
    let Some(path) = file.canonical() else { return Ok(()) };
    let is_result = path.file_name().is_some_and(|name| folder::is_ours(&name.to_string_lossy(), tables));
    if is_result && path.parent().is_some_and(folder::holds_a_run) {
        let path = path.display();
        return Err(Error::BadInput(format!("{path} is a name that the run in that folder may need. Choose another.")));
    }
    Ok(())
}

impl Drop for Outputs {
    fn drop(&mut self) {
        self.saver.iter().for_each(|saver| saver.close());
    }
}
