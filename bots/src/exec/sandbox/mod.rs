//! Confining a `dir:` bot with bubblewrap, so that it has no other files, no network and limited memory.

mod bubblewrap;
#[cfg(target_os = "linux")]
mod descriptors;
mod mounts;
mod runtimes;
mod settings;

use std::path::{Path, PathBuf};
use std::process::Stdio;

use self::bubblewrap::Confined;
pub(super) use self::bubblewrap::READY;
#[cfg(unix)]
pub(super) use self::bubblewrap::{MOST_TASKS, SCRATCH_FOLDERS, scratch_bytes};
use self::mounts::{Mounts, OWN_FOLDER};
pub(super) use self::runtimes::Runtimes;
pub use self::settings::Sandbox;
use super::host::Host;
use super::locating::{link_chain, locate, search_path, why_not_found};
use crate::BadBot;

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

impl Sandbox {
    /// Fails unless programs run in it on this machine, the Python of each shared folder among them.
    pub fn check(&self) -> Result<(), BadBot> {
        let refusal = |cause: String| BadBot::new(format!("the sandbox {cause}"));
        if !cfg!(target_os = "linux") {
            return Err(refusal("needs Linux. Use a Linux machine or a virtual one.".into()));
        }
        if let Some(missing) = self.shared.iter().find(|folder| !folder.is_dir()) {
            let missing = missing.display();
            return Err(refusal(format!("cannot share {missing}, which is not a folder. Check --sandbox-path.")));
        }
        if bubblewrap::program().is_none() {
            let remedy = "Install it, as with `apt install bubblewrap`.";
            return Err(refusal(format!("needs bubblewrap, and there is no `bwrap` on the PATH. {remedy}")));
        }
        self.try_out("true".into(), Vec::new()).map_err(|problem| {
            refusal(format!(
                "does not work here: {problem}\nIt needs bubblewrap 0.8 or later, and a system that lets it make user \
                 namespaces. On Ubuntu 24.04 and later AppArmor forbids that, until `bwrap` has a profile with the rule \
                 `userns,`. docs/leagues.md has the steps."
            ))
        })?;
        let pythons = self.shared().map(|folder| folder.join("bin/python3"));
        for python in pythons.filter(|python| python.symlink_metadata().is_ok()) {
            self.try_out(python.clone(), vec!["-c".into(), String::new()]).map_err(|problem| {
                let remedy = "Make that environment again, or check --sandbox-path.";
                refusal(format!("cannot run {}: {problem}\n{remedy}", python.display()))
            })?;
        }
        Ok(())
    }

    /// Runs a program in the sandbox. The error is what went wrong.
    fn try_out(&self, program: PathBuf, arguments: Vec<String>) -> Result<(), String> {
        let mounts = Mounts::new(self, None, &Runtimes::of_shared(self));
        let path = SYSTEM_PATH.map(PathBuf::from).into();
        let command = Confined { memory: self.memory, mounts, path, program, arguments }.command();
        let output = command.and_then(|mut it| it.stdin(Stdio::null()).output()).map_err(|error| error.to_string())?;
        if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).trim().into()) }
    }

    /// Works out how the host is run on the model in `folder`.
    pub(super) fn confine_host(&self, folder: &Path, host: Host) -> Confined {
        let mounts = Mounts::new(self, Some(folder), &Runtimes::of_host(&host));
        let path = SYSTEM_PATH.map(PathBuf::from).into();
        Confined { memory: self.memory, mounts, path, program: host.program, arguments: host.arguments }
    }

    /// Works out how the bot in `folder` is run. The error names the cause and the remedy.
    pub(super) fn confine(&self, folder: &Path, words: &[String], runtimes: &Runtimes) -> Result<Confined, String> {
        let shared = self.shared().map(|folder| folder.join("bin"));
        let path: Vec<PathBuf> = shared.chain(runtimes.bins.clone()).chain(SYSTEM_PATH.map(PathBuf::from)).collect();
        let mounts = Mounts::new(self, Some(folder), runtimes);
        let name = &words[0];
        let places = [&path[..], &[folder.to_owned()], &search_path()].concat();
        let program = locate(name, folder, &places).ok_or_else(|| why_not_found(name, folder))?;
        let is_missing = |file: &&PathBuf| !file.starts_with(folder) && !mounts.shows(file);
        if let Some(missing) = link_chain(&program).iter().find(is_missing) {
            return Err(format!(
                "`{name}` is {}, which is not in the sandbox. Share the folder that it was installed in with \
                 --sandbox-path.",
                missing.display()
            ));
        }
        let program = program.strip_prefix(folder).map_or(program.clone(), |rest| Path::new(OWN_FOLDER).join(rest));
        Ok(Confined { memory: self.memory, mounts, path, program, arguments: words[1..].to_vec() })
    }
}
