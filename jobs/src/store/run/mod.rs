//! The files of a run that saves checkpoints: how it begins, goes on from them, and ends.

mod checkpoint;
mod plan;
mod resume;
mod saved_path;
mod saver;
mod shards;

use std::path::Path;
use std::sync::Arc;

use shell_sprint_sim::{ByTranscript, Error, Runner, Sink};

use self::checkpoint::Checkpoint;
pub use self::plan::{BotChange, Discrepancy, Plan};
use self::resume::Resumed;
pub use self::resume::{RunRequest, resumed_plan, saved_plan};
use self::saved_path::SavedPath;
use self::saver::Saver;
pub use self::shards::Shards;
use super::output::{InputFiles, Outputs, WorkKind, sync_folder_of};
use super::transcripts;

pub struct RunFiles {
    saver: Option<Arc<Saver>>,
    pub outputs: Outputs,
    /// The first lines of the log and the records.
    headers: ByTranscript<Vec<u8>>,
    resumed: Option<Resumed>,
    /// The first release listed its results only once they were written, so a run of its may replace unlisted ones.
    has_unlisted_results: bool,
}

impl RunFiles {
    /// Changes no file that exists.
    pub fn claim(request: RunRequest, tables: &'static [&'static str], inputs: &InputFiles) -> Result<Self, Error> {
        let RunRequest { options, monitor, .. } = request;
        let mut outputs = Outputs::claim((WorkKind::Run, tables), inputs, options, monitor)?;
        let resumed = match &options.out {
            Some(out) if options.resume => request.find(out, &outputs)?,
            _ => None,
        };
        match &resumed {
            Some(resumed) if resumed.checkpoint.finished => outputs.files.retain(|(_, file)| file.real_path.is_none()),
            Some(_) => {}
            None => {
                outputs.refuse_to_replace_folder()?;
                for (kind, file) in &outputs.files {
                    // A run that was killed before its first checkpoint has left only its headers.
                    let is_blank = |path| transcripts::is_blank(path, &request.headers[*kind]);
                    if !(options.resume && file.real_path.as_deref().is_some_and(is_blank)) {
                        file.refuse_to_replace()?;
                    }
                }
            }
        }
        let has_unlisted_results = resumed.as_ref().is_some_and(|resumed| resumed.checkpoint.is_writing.is_none());
        Ok(Self { saver: None, outputs, headers: request.headers, resumed, has_unlisted_results })
    }

    /// The plan of the saved run, which is the one to report.
    pub fn resumed_plan(&self) -> Option<&Plan> {
        self.resumed.as_ref().map(|resumed| &resumed.checkpoint.plan)
    }

    /// Has the runner write to these outputs, and go on from what they hold.
    pub fn connect(&mut self, runner: &mut Runner, plan: &Plan) -> Result<(), Error> {
        let folder = self.outputs.folder.as_ref().map(|folder| folder.path.clone());
        if self.resumed.is_none() {
            let logs_in = |folder: &Path| {
                let old = Checkpoint::in_folder(folder)?;
                Some(old.transcripts.iter().flatten().map(|file| file.find(folder)).collect())
            };
            runner.before_writing(self.outputs.begin_anew(folder.as_deref().and_then(logs_in).unwrap_or_default()));
        }
        let (mut sinks, mut handles, mut transcripts): (ByTranscript<_>, ByTranscript<Option<_>>, ByTranscript<_>) =
            Default::default();
        for &mut (kind, ref mut file) in &mut self.outputs.files {
            let Some(path) = file.real_path.clone() else {
                sinks[kind] = Some(Sink::new(file.name(), file.handle()?));
                continue;
            };
            sinks[kind] = Some(Sink::file(file.name(), file.handle()?));
            if let Some(folder) = &folder {
                sync_folder_of(&path);
                transcripts[kind] = SavedPath::new(&path, handles[kind].insert(file.handle()?), folder);
            }
        }
        runner.write_to(sinks, self.headers.clone());
        let Some(folder) = folder else { return Ok(()) };
        let new = Checkpoint::new(plan.clone(), transcripts);
        let is_latest_good = self.resumed.as_ref().is_some_and(|resumed| resumed.is_latest);
        let checkpoint = match self.resumed.take().map(|resumed| resumed.checkpoint) {
            Some(saved) if saved.finished => Checkpoint { is_writing: Some(false), ..saved },
            Some(saved) => Checkpoint { files: saved.files, stages: saved.stages, ..new },
            None => new,
        };
        let (stages, cancel) = (checkpoint.stages.clone(), self.outputs.monitor.cancel_token().clone());
        let saver = Saver::start(folder, checkpoint, is_latest_good, handles, cancel);
        runner.save_to(self.saver.insert(saver).clone(), stages);
        Ok(())
    }

    pub fn save_progress(&self) -> Result<(), Error> {
        self.saver.as_ref().map_or(Ok(()), |saver| saver.stop())
    }

    /// Clears up after a new run that failed before its first game, so that the mended command needs no `--force`.
    pub fn discard(&self) {
        self.saver.iter().for_each(|saver| saver.discard());
        self.outputs.files.iter().for_each(|(_, file)| file.discard());
    }

    /// Writes these files, each a name and a text.
    pub fn save_results(&self, files: impl FnOnce() -> Vec<(String, String)>) -> Result<(), Error> {
        let (Some(folder), Some(saver)) = (&self.outputs.folder, &self.saver) else { return Ok(()) };
        let (earlier, are_current) = saver.files();
        if are_current && earlier.iter().all(|name| folder.path.join(name).exists()) {
            return Ok(());
        }
        let files = files();
        let names: Vec<String> = files.iter().map(|(name, _)| name.clone()).collect();
        let added = names.iter().filter(|name| !earlier.contains(name));
        if !self.has_unlisted_results {
            added.clone().try_for_each(|name| folder.refuse_to_replace_file(name))?;
        }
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
