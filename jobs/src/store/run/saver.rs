//! Writes checkpoints, on a thread of its own so that no game waits for the disk.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use shell_sprint_bots::CancelToken;
use shell_sprint_sim::{ByTranscript, CheckpointStore, Error, SavedStage, TranscriptKind, locked};

use super::checkpoint::{Checkpoint, LATEST, PREVIOUS};
use crate::store::output::{Draft, remove, rename, sync_folder_of};

const TIMED_DRAFT: &str = ".checkpoint.timed.part";
const FIRST_SAVE: Duration = Duration::from_secs(1);
const SAVE_EVERY: Duration = Duration::from_secs(2);
/// A large checkpoint is saved less often: the pause is at least this many times what it took to put together.
const PAUSE_OVER_EFFORT: u32 = 200;
const POLL: Duration = Duration::from_millis(100);

pub struct Saver {
    folder: PathBuf,
    /// The log and the records.
    transcripts: ByTranscript<Option<File>>,
    state: Mutex<SaverState>,
    disk: Mutex<DiskState>,
}

struct SaverState {
    checkpoint: Checkpoint,
    /// This goes up with each change.
    revision: u64,
    failure: Option<Error>,
}

struct DiskState {
    /// The revision that was last saved.
    revision: u64,
    /// Whether the folder's latest checkpoint is one to fall back on. If not, the previous one is kept in its place.
    is_latest_good: bool,
    /// The run has given up the folder.
    is_closed: bool,
}

impl Saver {
    /// A finished checkpoint is taken to be on the disk already.
    pub fn start(
        folder: PathBuf,
        checkpoint: Checkpoint,
        is_latest_good: bool,
        transcripts: ByTranscript<Option<File>>,
        cancel: CancelToken,
    ) -> Arc<Self> {
        let state = Mutex::new(SaverState { revision: u64::from(!checkpoint.finished), checkpoint, failure: None });
        let disk = Mutex::new(DiskState { revision: 0, is_latest_good, is_closed: false });
        let saver = Arc::new(Self { folder, transcripts, state, disk });
        let weak = Arc::downgrade(&saver);
        std::thread::spawn(move || Self::keep_saving(&weak, &cancel));
        saver
    }

    fn keep_saving(saver: &Weak<Self>, cancel: &CancelToken) {
        let mut due = Instant::now() + FIRST_SAVE;
        loop {
            std::thread::sleep(POLL);
            let Some(saver) = saver.upgrade() else { return };
            // The runner saves on an interrupt, unless it is stuck on a pipe that nobody reads.
            let is_due = cancel.is_cancelled() || Instant::now() >= due;
            // The first revision is the runner's to save, once it has shown that the bots can be built.
            if is_due && locked(&saver.state).revision > 1 {
                match saver.write(TIMED_DRAFT) {
                    Ok(effort) => due = Instant::now() + SAVE_EVERY.max(effort * PAUSE_OVER_EFFORT),
                    Err(error) => return locked(&saver.state).failure = Some(error),
                }
            }
        }
    }

    /// Returns the time that it took to put the text together.
    fn write(&self, draft: &str) -> Result<Duration, Error> {
        let start = Instant::now();
        let saved = locked(&self.disk).revision;
        let (revision, text) = match &*locked(&self.state) {
            SaverState { revision, checkpoint, .. } if *revision > saved => (*revision, checkpoint.to_text()),
            _ => return Ok(Duration::ZERO),
        };
        let effort = start.elapsed();
        self.store(draft, revision, &text)
            .map_err(|error| Error::writing(self.folder.join(LATEST).display(), &error))?;
        Ok(effort)
    }

    /// The games are on the disk before the checkpoint that counts them, and that is before it displaces another. The
    /// folder is changed only under the lock.
    fn store(&self, draft: &str, revision: u64, text: &str) -> io::Result<()> {
        self.transcripts.iter().flatten().try_for_each(File::sync_data)?;
        let [latest, previous] = [LATEST, PREVIOUS].map(|name| self.folder.join(name));
        let mut draft = match &*locked(&self.disk) {
            DiskState { is_closed: true, .. } => return Ok(()),
            _ => Draft::write_as(draft, &latest, text.as_bytes())?,
        };
        let synced = draft.sync();
        let mut disk = locked(&self.disk);
        if disk.is_closed {
            draft.disown();
            return Ok(());
        }
        if synced.is_err() || disk.revision >= revision {
            drop(draft);
            return synced;
        }
        if disk.is_latest_good {
            let made_way = rename(&latest, &previous);
            made_way.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
        }
        draft.publish()?;
        sync_folder_of(&latest);
        disk.revision = revision;
        disk.is_latest_good = true;
        Ok(())
    }

    fn change(&self, change: impl FnOnce(&mut Checkpoint)) {
        let mut state = locked(&self.state);
        state.checkpoint.finished = false;
        change(&mut state.checkpoint);
        state.revision = state.revision.max(1) + 1;
    }

    /// The results that were last written to the folder, and whether they are of all that has been played.
    pub fn files(&self) -> (Vec<String>, bool) {
        let checkpoint = &locked(&self.state).checkpoint;
        (checkpoint.files.clone(), checkpoint.finished)
    }

    /// Saves for the last time. A file may still hold more than is counted, if a killed run left that and none was cut.
    pub fn stop(&self) -> Result<(), Error> {
        if locked(&self.state).checkpoint.finished {
            return Ok(());
        }
        self.change(|checkpoint| {
            let ends = SavedStage::ends(&checkpoint.stages);
            let is_longer = |kind: TranscriptKind| {
                let has_ended = |file: &File| file.metadata().is_ok_and(|about| about.len() == ends[kind].bytes());
                !self.transcripts[kind].as_ref().is_none_or(has_ended)
            };
            checkpoint.is_writing = Some(TranscriptKind::BOTH.into_iter().any(is_longer));
        });
        self.save()
    }

    /// Records that these files are this run's, before they are written.
    pub fn expect(&self, files: Vec<String>) -> Result<(), Error> {
        self.change(|checkpoint| (checkpoint.is_writing, checkpoint.files) = (Some(false), files));
        self.save()
    }

    /// Records that the results have been written to these files.
    pub fn finish(&self, files: Vec<String>) -> Result<(), Error> {
        self.change(|checkpoint| (checkpoint.finished, checkpoint.files) = (true, files));
        self.save()
    }

    /// Gives up the folder without waiting for the disk. A timed save that is under way leaves no trace.
    pub fn close(&self) {
        let mut disk = locked(&self.disk);
        disk.is_closed = true;
        remove(&self.folder.join(TIMED_DRAFT));
    }

    /// Removes what this process saved, and saves no more.
    pub fn discard(&self) {
        let mut disk = locked(&self.disk);
        let has_saved = std::mem::replace(&mut disk.revision, u64::MAX) > 0;
        for name in [LATEST, PREVIOUS].iter().filter(|_| has_saved) {
            remove(&self.folder.join(name));
        }
    }
}

impl CheckpointStore for Saver {
    fn note(&self, stage: SavedStage) -> Result<(), Error> {
        self.change(|Checkpoint { stages, .. }| match stages.iter().rposition(|known| known.name == stage.name) {
            Some(place) => stages[place] = stage,
            None => stages.push(stage),
        });
        locked(&self.state).failure.clone().map_or(Ok(()), Err)
    }

    fn forget(&self, names: &[String]) {
        self.change(|checkpoint| checkpoint.stages.retain(|stage| !names.contains(&stage.name)));
    }

    fn save(&self) -> Result<(), Error> {
        self.write(".checkpoint.part").map(drop)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use shell_sprint_sim::Shard;

    use super::*;
    use crate::store::Plan;

    #[test]
    fn a_save_that_outlasts_its_run_leaves_no_trace() {
        let folder = tempfile::tempdir().unwrap();
        let plan = Plan {
            command: "run".into(),
            job: serde_json::Value::Null,
            seed: 1,
            bots: Vec::new(),
            scripts: Default::default(),
            answers: Default::default(),
            shard: Shard::WHOLE,
            command_line: Vec::new(),
        };
        let checkpoint = Checkpoint::new(plan, ByTranscript::default());
        let saver = Saver::start(folder.path().into(), checkpoint, false, ByTranscript::default(), CancelToken::new());
        saver.store(TIMED_DRAFT, 2, "in time").unwrap();
        Draft::write_as(TIMED_DRAFT, &folder.path().join(LATEST), b"waiting for the disk").unwrap().disown();

        saver.close();
        saver.store(TIMED_DRAFT, 3, "too late").unwrap();

        let names: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name()).collect();
        assert_eq!(names, [LATEST]);
        assert_eq!(fs::read_to_string(folder.path().join(LATEST)).unwrap(), "in time");
    }
}
