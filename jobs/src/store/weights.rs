//! The file that `train` writes.

use std::path::Path;

use shell_sprint_bots::{Monitor, Weights};
use shell_sprint_sim::Error;

use super::output::{FileKind, InputFiles, OutputFile, is_stream, read_up_to};
use crate::RunOptions;

/// This is far more than any file of weights holds, and little enough to read.
const MOST_BYTES: u64 = 50_000_000;

pub fn read_weights(path: &Path) -> Result<Weights, Error> {
    let bytes = read_up_to(path, MOST_BYTES).map_err(|error| {
        Error::BadInput(format!("cannot read {}: {error}. Name a file that `train` wrote.", path.display()))
    })?;
    Weights::read(&bytes).map_err(|problem| Error::BadInput(format!("{} {problem}", path.display())))
}

pub struct WeightsFile {
    file: OutputFile,
    /// What it holds, if that is to be resumed.
    pub saved: Option<Weights>,
    /// Whether it holds something that `--force` lets the first save replace.
    pub replaces: bool,
}

impl WeightsFile {
    /// Locks the file, and leaves it as it is.
    pub fn claim(path: &Path, inputs: &InputFiles, options: &RunOptions, monitor: &Monitor) -> Result<Self, Error> {
        let bad = |problem: &str| Err(Error::BadInput(format!("{} {problem}", path.display())));
        if path.file_name().is_none() || path.is_dir() || is_stream(path) {
            return bad("is not an ordinary file. Give --out the name of one, such as house.weights.");
        }
        let file = OutputFile::claim(path, "--out", inputs, options.force, monitor)?;
        match file.kind() {
            FileKind::Nothing => Ok(Self { file, saved: None, replaces: false }),
            _ if options.resume => Ok(Self { file, saved: Some(read_weights(path)?), replaces: false }),
            FileKind::Weights if options.force => Ok(Self { file, saved: None, replaces: true }),
            FileKind::Weights => {
                bad("exists already. Pass --resume to go on with it, --force to replace it, or choose another --out.")
            }
            _ => bad("exists already, and holds something other than weights. Choose another --out."),
        }
    }

    pub fn save(&mut self, weights: &Weights) -> Result<(), Error> {
        let name = self.file.name();
        self.file.replace(|file| file.write_all(&weights.to_bytes()).map_err(|error| Error::writing(name, &error)))
    }
}
