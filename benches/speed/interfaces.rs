//! One command as a process: of the command line, of a Rust program, or of Python.

use std::path::Path;
use std::process::{Command, ExitCode};

use serde_json::{Map, Value, json};
use shell_sprint::{Monitor, Registry};
use shell_sprint_jobs::{Arguments, Request};

use crate::inputs::{self, BINARY};

/// The benchmark starts itself as a user's program, which this variable names.
pub const ROLE: &str = "SHELL_SPRINT_BENCH_ROLE";
pub const COMMAND_LINE: &str = "command line";

/// The words of a command, with one thread and a seed if it takes them. The files that it names are made.
fn words(line: &str, binary: &Path) -> Vec<String> {
    let mut words = shlex::split(line).expect("its quotes are closed");
    words.iter().for_each(|word| inputs::provide(word, binary));
    let usual = match &*words[0] {
        "verify" | "replay" | "merge" => &[][..],
        "review" | "export" => &[["--threads", "1"]],
        "check-bot" => &[["--seed", "1"]],
        _ => &[["--threads", "1"], ["--seed", "1"]],
    };
    words.extend(usual.iter().filter(|[flag, _]| !line.contains(flag)).flatten().map(|&word| word.to_owned()));
    words
}

pub fn command_line(line: &str) -> Command {
    command_line_of(BINARY.as_ref(), line)
}

pub fn command_line_of(binary: &Path, line: &str) -> Command {
    let mut command = Command::new(inputs::fresh_copy(binary));
    command.args(words(line, binary));
    if !["verify", "replay", "export"].iter().any(|name| line.starts_with(name)) {
        command.args(["--format", "json"]);
    }
    command
}

/// The command line of a crate that has bots of its own.
pub fn with_plug_ins(line: &str) -> Command {
    let mut command = command_line_of(&std::env::current_exe().expect("the benchmark has a path"), line);
    command.env(ROLE, COMMAND_LINE);
    command
}

pub fn baseline(arguments: &str) -> Command {
    let mut command = Command::new(inputs::folder().join("plain"));
    command.args(arguments.split(' '));
    command
}

/// A program that runs the command's job, or `None` if it has no job.
pub fn rust(line: &str) -> Option<Command> {
    let mut command = Command::new(inputs::fresh_copy(&std::env::current_exe().expect("the benchmark has a path")));
    command.args(words(line, BINARY.as_ref())).env(ROLE, "job");
    (!line.starts_with("replay")).then_some(command)
}

/// Each value with its flag, which is empty for one that has none. A switch has no value.
fn flags(words: &[String]) -> Vec<(&str, Option<&str>)> {
    let (mut words, mut flags) = (words.iter().map(String::as_str).peekable(), Vec::new());
    while let Some(word) = words.next() {
        flags.push(match word.strip_prefix("--") {
            Some(flag) => (flag, words.next_if(|next| !next.starts_with("--"))),
            None => (Arguments::UNNAMED, Some(word)),
        });
    }
    flags
}

/// The main function of [`rust`].
pub fn run_job() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if words[0] == "verify" {
        shell_sprint::jobs::verify(&words[1..]).expect("the log is sound");
    } else {
        let mut arguments = Arguments::default();
        flags(&words[1..]).into_iter().for_each(|(flag, value)| arguments.add(flag, value));
        let request = Request::new(&words[0], arguments, &Registry::builtin()).expect("the flags are valid");
        request.run(Monitor::new()).expect("the job runs");
    }
    ExitCode::SUCCESS
}

/// A call of the command's function, or `None` if the package is not installed or has no such function.
pub fn python(line: &str) -> Option<Command> {
    let words = words(line, BINARY.as_ref());
    let mut given = Map::new();
    for (flag, value) in flags(&words[1..]) {
        let name = if flag == "from" { "from_".into() } else { flag.replace('-', "_") };
        let value = value.map_or(Value::Bool(true), |text| text.parse::<u64>().map_or(json!(text), Value::from));
        given.entry(name).or_insert(json!([])).as_array_mut()?.push(value);
    }
    let function = format!("import shell_sprint; function = shell_sprint.{}", words[0].replace('-', "_"));
    let call = "import json, sys; given = json.loads(sys.argv[1]); \
                function(*given.pop('', []), **{name: it if it[1:] else it[0] for name, it in given.items()})";
    let exists = Command::new("python3").args(["-c", &function]).output().is_ok_and(|it| it.status.success());
    let mut command = Command::new("python3");
    command.args(["-c", &format!("{function}; {call}"), &Value::Object(given).to_string()]);
    exists.then_some(command)
}
