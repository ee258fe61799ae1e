//! The files of a run that saves checkpoints: how it begins, goes on from them, and ends.

mod checkpoint;
mod plan;
mod request;
mod resume;
mod saved_path;
mod saver;
mod shards;
mod transcripts;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use shell_sprint_bots::Monitor;
use shell_sprint_bots::exec::Activity;
use shell_sprint_sim::{ByTranscript, Error, Runner, Sink, TranscriptKind};

use self::checkpoint::Checkpoint;
pub use self::plan::{BotChange, Discrepancy, Plan};
pub use self::request::RunRequest;
use self::resume::Resumed;
pub use self::resume::saved_plan;
use self::saved_path::SavedPath;
use self::saver::{LatestCheckpoint, Saver};
pub use self::shards::Shards;
pub(super) use self::transcripts::fault as transcript_fault;
use super::error_files::keep_errors;
use super::output::{Claim, OutputFile, Outputs, WorkKind, sync_folder_of, transcript_flags};

pub struct RunFiles {
    saver: Option<Arc<Saver>>,
    /// Its files are the log and the records.
    outputs: Outputs,
    resumed: Option<Resumed>,
    /// The first release listed its results only once they were written, so a run of its may replace unlisted ones.
    has_unlisted_results: bool,
}

impl RunFiles {
    /// Changes no file that exists.
    pub fn claim(request: &RunRequest, monitor: &Monitor) -> Result<Self, Error> {
        let &RunRequest { out, force, resume, tables, inputs, paths, headers, .. } = request;
        let (folder, files) = (out.map(|out| (out, WorkKind::Run)), &transcript_flags(paths));
        let mut outputs = Outputs::claim(&Claim { folder, results: tables, files, inputs, force }, monitor)?;
        let resumed = out.filter(|_| resume).map(|out| resume::find(out, request, &outputs.files, monitor));
        let resumed = resumed.transpose()?.flatten();
        match &resumed {
            Some(Resumed { checkpoint, .. }) if checkpoint.finished => {
                outputs.files.iter_mut().for_each(|file| drop(file.take_if(|file| file.real_path().is_some())));
            }
            Some(_) => {}
            None => {
                outputs.folder.iter().try_for_each(|folder| folder.refuse_to_replace())?;
                // A run that was killed before its first checkpoint has left only its headers.
                let is_blank =
                    |file: &OutputFile, header| file.real_path().is_some_and(|it| transcripts::is_blank(it, header));
                let files = outputs
                    .files
                    .iter()
                    .zip(headers.iter())
                    .filter_map(|(file, header)| Some((file.as_ref()?, header)));
                files
                    .filter(|(file, header)| !(resume && is_blank(file, header)))
                    .try_for_each(|(file, _)| file.refuse_to_replace())?;
            }
        }
        let has_unlisted_results = resumed.as_ref().is_some_and(|resumed| resumed.checkpoint.is_writing.is_none());
        Ok(Self { saver: None, outputs, resumed, has_unlisted_results })
    }

    /// The plan of the saved run, which is the one to report.
    pub fn resumed_plan(&self) -> Option<&Plan> {
        self.resumed.as_ref().map(|resumed| &resumed.checkpoint.plan)
    }

    /// Has the runner write to these outputs, and go on from what they hold.
    pub fn connect(
        &mut self,
        runner: &mut Runner,
        plan: &Plan,
        headers: ByTranscript<Vec<u8>>,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        let folder = self.outputs.folder.as_ref().map(|folder| folder.path().to_owned());
        if self.resumed.is_none() {
            let logs_in = |folder: &Path| {
                let old = Checkpoint::in_folder(folder)?;
                Some(old.transcripts.iter().flatten().map(|file| file.find(folder)).collect())
            };
            runner.before_writing(self.outputs.begin_anew(folder.as_deref().and_then(logs_in).unwrap_or_default()));
        }
        let (mut sinks, mut handles, mut transcripts): (ByTranscript<_>, ByTranscript<Option<_>>, ByTranscript<_>) =
            Default::default();
        for (kind, file) in TranscriptKind::BOTH.into_iter().zip(&mut self.outputs.files) {
            let Some(file) = file else { continue };
            let Some(path) = file.real_path().map(Path::to_owned) else {
                sinks[kind] = Some(Sink::new(file.name(), file.handle()?));
                continue;
            };
            sinks[kind] = Some(Sink::file(file.name(), file.handle()?));
            if let Some(folder) = &folder {
                sync_folder_of(&path);
                transcripts[kind] = SavedPath::new(&path, handles[kind].insert(file.handle()?), folder);
            }
        }
        runner.write_to(sinks, headers);
        let Some(folder) = folder else { return Ok(()) };
        let mut checkpoint = Checkpoint {
            version: env!("CARGO_PKG_VERSION").into(),
            plan: plan.clone(),
            finished: false,
            is_writing: Some(true),
            files: Vec::new(),
            transcripts,
            stages: Vec::new(),
        };
        let mut latest = LatestCheckpoint::Unusable;
        if let Some(Resumed { checkpoint: saved, latest: found }) = self.resumed.take() {
            latest = found;
            checkpoint = match saved.finished {
                true => Checkpoint { is_writing: Some(false), ..saved },
                false => Checkpoint { files: saved.files, stages: saved.stages, ..checkpoint },
            };
        }
        let stages = checkpoint.stages.clone();
        let saver = Saver::start(folder, checkpoint, latest, handles, monitor.cancel_token().clone());
        runner.save_to(self.saver.insert(saver).clone(), stages);
        Ok(())
    }

    /// Keeps what outside bots have written to standard error.
    pub fn keep_errors(&self, activities: &BTreeMap<String, Activity>) {
        self.outputs.folder.iter().for_each(|folder| keep_errors(folder, activities, &self.outputs.monitor));
    }

    pub fn save_progress(&self) -> Result<(), Error> {
        self.saver.as_ref().map_or(Ok(()), |saver| saver.stop())
    }

    /// Clears up after a new run that failed before its first game, so that the mended command needs no `--force`.
    pub fn discard(&self) {
        self.saver.iter().for_each(|saver| saver.discard());
        self.outputs.files.iter().flatten().for_each(OutputFile::discard);
    }

    /// Writes these files, each a name and a text.
    pub fn save_results(&self, files: impl FnOnce() -> Vec<(String, String)>) -> Result<(), Error> {
        let (Some(folder), Some(saver)) = (&self.outputs.folder, &self.saver) else { return Ok(()) };
        let (earlier, are_current) = saver.files();
        if are_current && earlier.iter().all(|name| folder.path().join(name).exists()) {
            return Ok(());
        }
        let files = files();
        let names: Vec<String> = files.iter().map(|(name, _)| name.clone()).collect();
        let added = names.iter().filter(|name| !earlier.contains(name));
        added
            .clone()
            .filter(|_| !self.has_unlisted_results)
            .try_for_each(|name| folder.refuse_to_replace_file(name))?;
        saver.expect(earlier.iter().chain(added).cloned().collect())?;
        folder.write(&files, &earlier)?;
        saver.finish(names)
    }
}

impl Drop for RunFiles {
    fn drop(&mut self) {
        self.saver.iter().for_each(|saver| saver.close());
    }
}
