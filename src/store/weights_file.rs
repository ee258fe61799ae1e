//! The file that `train` writes.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use shell_sprint_bots::Weights;
use shell_sprint_sim::Error;

use super::inputs::Inputs;
use super::writing::{Draft, sync_folder_of, unwritable};

/// Far more than any file of weights, and little enough to read.
const MOST_BYTES: u64 = 50_000_000;

pub fn read_weights(path: &Path) -> Result<Weights, Error> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)).map_err(|error| {
        Error::BadInput(format!("cannot read {}: {error}. Name a file that `train` wrote.", path.display()))
    })?;
    Weights::read(&bytes).map_err(|problem| Error::BadInput(format!("{} {problem}", path.display())))
}

pub struct WeightsFile {
    path: PathBuf,
    /// What it holds, if that is to be resumed.
    pub saved: Option<Weights>,
    /// Whether it holds something that `--force` lets the first save replace.
    pub replaces: bool,
}

impl WeightsFile {
    /// Checks that the file may be written, and leaves it as it is.
    pub fn claim(path: &Path, resume: bool, force: bool, inputs: &Inputs) -> Result<Self, Error> {
        inputs.refuse(path, "--out")?;
        let bad = |problem: &str| Err(Error::BadInput(format!("{} {problem}", path.display())));
        let about = fs::metadata(path).ok();
        if path.file_name().is_none() || about.as_ref().is_some_and(|about| !about.is_file()) {
            return bad("is not an ordinary file. Give --out the name of one, such as house.weights.");
        }
        let is_taken = about.is_some_and(|about| about.len() > 0);
        let saved = (is_taken && resume).then(|| read_weights(path)).transpose()?;
        if is_taken && !resume {
            let mut start = Vec::new();
            drop(File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)));
            if !Weights::begin(&start) {
                return bad("exists already, and holds something other than weights. Choose another --out.");
            }
            if !force {
                return bad(
                    "exists already. Pass --resume to go on with it, --force to replace it, or choose another --out.",
                );
            }
        }
        // A link is followed, so that the file that it names is the one replaced.
        let file = Self { path: path.canonicalize().unwrap_or(path.into()), saved, replaces: is_taken && !resume };
        Draft::write(file.draft_path(), &[]).map_err(|error| unwritable(path, &error))?;
        Ok(file)
    }

    fn draft_path(&self) -> PathBuf {
        self.path.with_file_name(format!(".weights-{:016x}.part", rand::random::<u64>()))
    }

    pub fn save(&self, weights: &Weights) -> Result<(), Error> {
        let save = || {
            let (draft, file) = Draft::write(self.draft_path(), &weights.to_bytes())?;
            file.sync_all()?;
            draft.publish(&self.path).inspect(|()| sync_folder_of(&self.path))
        };
        save().map_err(|error| Error::writing(self.path.display(), &error))
    }
}
