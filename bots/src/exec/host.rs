//! The program that plays a folder's model. It is this one, in a process of its own, so that a stranger's model has the
//! limits of time and memory that any outside bot has.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::locating::{locate, search_path};

static HOST: OnceLock<Host> = OnceLock::new();

/// How the command line of shell-sprint is started.
#[derive(Clone, Debug)]
pub struct Host {
    /// The absolute path of the program, which may be a Python interpreter.
    pub program: PathBuf,
    /// The arguments that come before the command.
    pub arguments: Vec<String>,
    /// The other files that it reads, which a sandbox must show.
    pub files: Vec<PathBuf>,
}

impl Host {
    /// A program that is the command line itself.
    pub fn of_program(program: PathBuf) -> Self {
        Self { program, arguments: Vec::new(), files: Vec::new() }
    }

    /// Makes this the host for the whole process, unless it has one. The default is the `shell-sprint` on the `PATH`.
    pub fn install(self) {
        HOST.get_or_init(|| self);
    }

    /// The host, with these words after its own arguments. The error names the cause and the remedy.
    pub(super) fn running(words: &[String]) -> Result<Self, String> {
        let installed = || std::path::absolute(locate("shell-sprint", "".as_ref(), &search_path())?).ok();
        let host = HOST.get().cloned().or_else(|| installed().map(Self::of_program));
        let host =
            host.ok_or("its model is played by the command `shell-sprint`, which is not on the PATH. Install it.")?;
        Ok(Self { arguments: [&host.arguments, words].concat(), ..host })
    }
}
