//! The `--out` of a command that keeps no checkpoints.

use std::path::Path;

use serde_json::Value;
use shell_sprint_bots::Monitor;
use shell_sprint_sim::Error;

use super::folder::{self, Folder, REPORT, RESULTS};
use super::inputs::Inputs;
use super::writing::refuse_to_replace;

pub struct ReportFolder {
    folder: Folder,
    /// Of every file that the command may write there.
    names: Vec<String>,
}

impl ReportFolder {
    /// `names` are the files that the command writes besides `results.json` and `report.html`.
    pub fn lock(path: &Path, names: &[&str], inputs: &Inputs, monitor: &Monitor) -> Result<Self, Error> {
        if folder::holds_a_run(path) {
            return Err(Error::BadInput(format!(
                "{} holds a run of another command. Choose another --out.",
                path.display()
            )));
        }
        let names: Vec<String> = names.iter().chain(&[RESULTS, REPORT]).map(|&name| name.to_owned()).collect();
        names.iter().try_for_each(|name| inputs.refuse(&path.join(name), "--out"))?;
        Ok(Self { folder: Folder::lock(path, monitor)?, names })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Fails if it holds a file that the command would replace.
    pub fn refuse_to_replace(&self) -> Result<(), Error> {
        self.names.iter().try_for_each(|name| refuse_to_replace(&self.path().join(name)))
    }

    /// Fails if `path` is one that the command writes too.
    pub fn refuse_overlap(&self, path: &Path) -> Result<(), Error> {
        let folder = std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
        let is_named =
            path.file_name().is_some_and(|file| self.names.iter().any(|name| file.eq_ignore_ascii_case(name)));
        if is_named && folder == self.path().canonicalize().ok() {
            return Err(Error::BadInput(format!(
                "two outputs would both go to {}. Give each a file of its own.",
                path.display()
            )));
        }
        Ok(())
    }

    /// Writes these files, each a name and a text, and last `results.json`.
    pub fn write(&self, mut files: Vec<(String, String)>, results: &Value) -> Result<(), Error> {
        files.push((RESULTS.into(), format!("{results:#}\n")));
        self.folder.write(&files, &[])
    }
}
