//! Running a process, and measuring what it takes.

use std::fmt;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::inputs;

/// A ratio is the median of this many, or of as many as were begun in this time.
const ROUNDS: usize = 5;
const TIME_FOR_A_ROW: Duration = Duration::from_secs(60);

pub struct Timing {
    /// What it printed, if that was JSON.
    pub results: Value,
    pub seconds: f64,
    /// The CPU time of the whole machine meanwhile, since that of a sandbox is not passed on to its parent. Linux only.
    pub cpu_seconds: f64,
    /// Its peak memory. Linux only.
    pub megabytes: f64,
}

impl Timing {
    pub fn games_a_second(&self) -> f64 {
        self.results["games"].as_f64().unwrap_or(f64::NAN) / self.seconds
    }
}

/// Runs a command among the inputs, with an empty cache and nothing left of the last one's files.
pub fn run(mut command: Command) -> Timing {
    let (output, errors) = (inputs::empty_out().join("stdout"), inputs::folder().join("stderr"));
    let [to_output, to_errors] = [&output, &errors].map(|path| File::create(path).expect("the folder is ours"));
    command.current_dir(inputs::folder()).env("SHELL_SPRINT_CACHE", "out/cache");
    let (start, cpu_before) = (Instant::now(), cpu_seconds());
    let mut child = command.stdin(Stdio::null()).stdout(to_output).stderr(to_errors).spawn().expect("it starts");
    let (status_file, (ended, has_ended)) = (format!("/proc/{}/status", child.id()), mpsc::channel::<()>());
    let watcher = std::thread::spawn(move || {
        let mut peak = f64::NAN;
        while has_ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
            peak = peak.max(numbers_after(status_file.as_ref(), "VmHWM:").first().map_or(f64::NAN, |it| it / 1e3));
        }
        peak
    });
    let status = child.wait().expect("it can be waited for");
    let (seconds, cpu_seconds) = (start.elapsed().as_secs_f64(), cpu_seconds() - cpu_before);
    drop(ended);
    assert!(status.success(), "{command:?} failed: {}", fs::read_to_string(errors).unwrap_or_default());
    let results = serde_json::from_slice(&fs::read(output).expect("it was written")).unwrap_or_default();
    Timing { results, seconds, cpu_seconds, megabytes: watcher.join().expect("it only reads") }
}

fn numbers_after(file: &Path, label: &str) -> Vec<f64> {
    let text = fs::read_to_string(file).unwrap_or_default();
    let line = text.lines().find_map(|line| line.strip_prefix(label)).unwrap_or_default();
    line.split_whitespace().flat_map(str::parse).collect()
}

fn cpu_seconds() -> f64 {
    match numbers_after("/proc/stat".as_ref(), "cpu ")[..] {
        [user, nice, system, _idle, _waiting, interrupts, soft_interrupts, ..] => {
            (user + nice + system + interrupts + soft_interrupts) / 100.0
        }
        _ => f64::NAN,
    }
}

/// Several measurements of one ratio. It is shown as three cells: the median, the range, and how many there were.
pub struct Ratio<T> {
    pub median: f64,
    range: [f64; 2],
    rounds: usize,
    /// What else was found in the median's round.
    pub found: T,
}

impl<T> Ratio<T> {
    pub fn of(mut measure: impl FnMut() -> (f64, T)) -> Self {
        let (start, mut all) = (Instant::now(), Vec::new());
        while all.len() < ROUNDS && start.elapsed() < TIME_FOR_A_ROW {
            all.push(measure());
        }
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (rounds, range) = (all.len(), [all[0].0, all[all.len() - 1].0]);
        let (median, found) = all.swap_remove((rounds - 1) / 2);
        Self { median, range, rounds, found }
    }
}

impl<T> fmt::Display for Ratio<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { median, range: [least, most], rounds, .. } = self;
        let decimals = if *median < 10.0 { 2 } else { usize::from(*median < 100.0) };
        write!(f, "{median:.decimals$} | {least:.decimals$} to {most:.decimals$} | {rounds}")
    }
}

pub fn print_heading(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
