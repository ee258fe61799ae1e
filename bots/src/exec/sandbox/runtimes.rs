//! The user's own Python, Node and Java, which are often installed outside the system's folders.
//!
//! A confined bot gets the programs and libraries of each, so that it runs as it does unconfined. Nothing in a bot's
//! own folder has a say in this.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::settings::{SYSTEM_FOLDERS, Sandbox};
use crate::exec::host::Host;
use crate::exec::locating::{link_chain, locate, search_path};

const VENV_SETTINGS: &str = "pyvenv.cfg";

/// What the sandbox must hold for the runtimes to work.
#[derive(Default)]
pub struct Runtimes {
    /// The folders to put on the bot's `PATH`.
    pub(super) bins: Vec<PathBuf>,
    pub(super) files: Vec<PathBuf>,
    /// Each link, and the file that it leads to in the end.
    pub(super) links: Vec<(PathBuf, PathBuf)>,
}

impl Runtimes {
    /// The Python that each shared virtual environment was made from.
    pub(super) fn of_shared(sandbox: &Sandbox) -> Self {
        let mut runtimes = Self::default();
        sandbox.shared().for_each(|folder| runtimes.add_python(&folder.join("bin")));
        runtimes
    }

    /// The host's program and files. One that has files is a Python, and needs its libraries too.
    pub(super) fn of_host(host: &Host) -> Self {
        let mut runtimes = Self { files: host.files.clone(), ..Self::default() };
        match host.program.parent().filter(|_| !host.files.is_empty()) {
            Some(bin) => runtimes.add_python(bin),
            None => runtimes.files.push(host.program.clone()),
        }
        runtimes
    }

    /// The Pythons of the shared folders, and the runtimes on the user's `PATH`.
    pub fn find(sandbox: &Sandbox) -> Self {
        let mut runtimes = Self::of_shared(sandbox);
        let python = ask("python3", &["-I", "-c", "import sys; print(sys.executable)"], "");
        if let Some(bin) = python.as_deref().and_then(Path::parent) {
            runtimes.add_python(bin);
            runtimes.bins.push(bin.into());
        }
        if let Some(node) = ask("node", &["-p", "process.execPath"], "") {
            let prefix = node.ancestors().nth(2).filter(|prefix| prefix.join("conda-meta").is_dir());
            runtimes.files.extend(prefix.map(|prefix| prefix.join("lib")));
            runtimes.bins.extend(node.parent().map(Path::to_owned));
            runtimes.files.push(node);
        }
        if let Some(home) = ask("java", &["-XshowSettings:properties", "-version"], "java.home = ") {
            runtimes.bins.push(home.join("bin"));
            runtimes.files.push(home);
        }
        runtimes
    }

    /// Adds the interpreters in a `bin` folder, with the libraries of each installation that they lead through. The
    /// rest of that folder stays out, since people put secrets in `activate`.
    fn add_python(&mut self, bin: &Path) {
        let settings = fs::read_to_string(bin.with_file_name(VENV_SETTINGS)).unwrap_or_default();
        let base = settings.lines().find_map(|line| line.strip_prefix("home = ")).map(Path::new);
        let is_python = |name: &OsStr| {
            let version = name.to_str().and_then(|name| name.strip_prefix("python"));
            version.is_some_and(|version| version.chars().all(|it| it.is_ascii_digit() || it == '.'))
        };
        let entries = [bin].into_iter().chain(base).flat_map(fs::read_dir).flatten().flatten();
        for file in entries.filter(|entry| is_python(&entry.file_name())).flat_map(|entry| link_chain(&entry.path())) {
            let prefix = file.ancestors().nth(2).filter(|prefix| is_python_installation(prefix));
            self.files
                .extend(prefix.iter().flat_map(|prefix| ["lib", "lib64", VENV_SETTINGS].map(|name| prefix.join(name))));
            match file.canonicalize() {
                Ok(real) if real != file => self.links.push((file, real)),
                _ if prefix.is_some() => self.files.push(file),
                _ => {}
            }
        }
    }
}

fn is_python_installation(prefix: &Path) -> bool {
    let mut libraries = ["lib", "lib64"].iter().flat_map(|name| fs::read_dir(prefix.join(name))).flatten().flatten();
    prefix.join(VENV_SETTINGS).is_file() || libraries.any(|folder| folder.path().join("os.py").is_file())
}

/// Asks a runtime where it is installed, since what is on the `PATH` may be a version manager's script. The answer is
/// the line of its output that follows `label`. There is none for a runtime of the system's, which every sandbox has.
fn ask(name: &str, arguments: &[&str], label: &str) -> Option<PathBuf> {
    let is_the_systems = |program: &Path| {
        let mut chain = link_chain(program).into_iter().filter(|file| !file.starts_with("/etc/alternatives"));
        chain.all(|file| SYSTEM_FOLDERS.iter().any(|folder| file.starts_with(folder)))
    };
    let program = locate(name, "".as_ref(), &search_path()).filter(|program| !is_the_systems(program))?;
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    let text = String::from_utf8([output.stdout, output.stderr].concat()).ok()?;
    let answer = text.lines().find_map(|line| line.trim().strip_prefix(label)).map(PathBuf::from)?;
    (output.status.success() && answer.is_absolute() && !is_the_systems(&answer)).then_some(answer)
}
