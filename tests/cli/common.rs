//! Running the binary in a scratch folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub struct Scratch(tempfile::TempDir);

/// A file of the repository.
pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The system's own Python where there is one, since a version manager's starts slowly.
pub fn python() -> &'static str {
    match Path::new("/usr/bin/python3").exists() {
        true => "/usr/bin/python3",
        false if cfg!(windows) => "python",
        false => "python3",
    }
}

/// Tests of the sandbox skip themselves on a machine that has none, but not in CI.
pub fn has_bubblewrap() -> bool {
    let found = Command::new("bwrap").arg("--version").output().is_ok();
    assert!(found || std::env::var_os("CI").is_none(), "CI must have bubblewrap");
    found
}

pub fn lines_of_json(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One `end` of the interval of a bot's points, or its mean, in the results of `run`.
pub fn points_of(results: &Value, name: &str, end: &str) -> f64 {
    let row = results["strategies"].as_array().unwrap().iter().find(|row| row["name"] == name);
    row.unwrap()["points"][end].as_f64().unwrap()
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// Makes a folder with `entrant.py` in it, to be run with these arguments.
    pub fn enter(&self, folder: &str, arguments: &str) {
        self.write(&format!("{folder}/entrant.py"), include_str!("contest/entrant.py"));
        self.write(&format!("{folder}/rider.py"), include_str!("../../examples/rider.py"));
        self.write(&format!("{folder}/bot.toml"), format!("command = '{} entrant.py {arguments}'", python()));
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file below a folder, with its bytes.
    pub fn snapshot(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in std::fs::read_dir(self.path(folder)).into_iter().flatten().map(Result::unwrap) {
            let name = format!("{folder}/{}", entry.file_name().to_string_lossy());
            files.extend(self.snapshot(&name));
            files.extend(std::fs::read(entry.path()).map(|bytes| (name, bytes)));
        }
        files
    }

    /// A report's page, without the markup that keeps the words of a command whole.
    pub fn read_page(&self, name: &str) -> String {
        self.read(name).replace("<span class=\"word\">", "").replace("</span>", "")
    }

    /// The binary with these arguments, which are split and unquoted as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shell-sprint"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env("SHELL_SPRINT_CACHE", "off");
        command.env("SHELL_SPRINT_DATA", "off");
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// Standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let output = self.output(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The results as JSON, without `run`.
    #[track_caller]
    pub fn results(&self, line: &str) -> Value {
        let mut results: Value = serde_json::from_str(&self.ok(&format!("{line} --format json"))).unwrap();
        assert!(results.as_object_mut().unwrap().remove("run").is_some());
        results
    }

    /// Checks that a command fails with this status, prints no results, and says all of these things.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, phrases: &[&str]) {
        let output = self.output(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{line}: {message}");
        assert!(output.stdout.is_empty(), "{line} printed results");
        for phrase in phrases {
            assert!(message.contains(phrase), "{line}: no `{phrase}` in: {message}");
        }
    }
}
