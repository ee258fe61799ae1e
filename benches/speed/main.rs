//! Times whole runs of the binary against the plain baseline, in turn, and prints the ratios.
//!
//! `cargo bench --bench speed` takes up to a quarter of an hour. Add `-- memory` for the long runs that check memory, or other
//! words to time only the rows whose names contain one.

#![allow(clippy::disallowed_methods, reason = "tests and benchmarks set up files of their own")]

mod plug_ins;
mod rows;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use self::rows::{Measure, ROWS, Row, Run};

const BINARY: &str = env!("CARGO_BIN_EXE_shell-sprint");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
/// Each ratio is the median of this many pairs of runs.
const ROUNDS: usize = 5;

struct Timing {
    seconds: f64,
    /// Each a second.
    games: f64,
    moves: f64,
    /// How precise a study is.
    margins: String,
}

fn main() -> ExitCode {
    if std::env::var_os(plug_ins::VARIABLE).is_some() {
        return plug_ins::command_line();
    }
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if words == ["memory"] {
        memory();
        return ExitCode::SUCCESS;
    }
    let baseline = build_baseline();
    std::fs::write(Path::new(SCRATCH).join("six-cards.toml"), include_str!("six-cards.toml"))
        .expect("the folder is ours");
    let (results, _) = timed(product(BINARY, "run random --games 10")).expect("the binary runs");
    println!("CPU: {}, using {}\n", cpu_name(), results["run"]["simd"].as_str().unwrap_or_default());
    println!("| Run | Speed | Ratio | Range | Target |\n|---|---|---|---|---|");
    let is_wanted = |row: &&Row| words.is_empty() || words.iter().any(|word| row.0.contains(word));
    ROWS.iter().filter(is_wanted).for_each(|row| print_row(row, &baseline));
    let _ = std::fs::remove_file(Path::new(SCRATCH).join("games.jsonl"));
    println!();
    for (bots, target) in [("random greedy", 50), ("neural", 100)] {
        let command = || product(BINARY, &format!("run {bots} --games 1000"));
        let mut times: Vec<f64> = (0..21).map(|_| timed(command()).expect("the binary runs").1).collect();
        times.sort_by(f64::total_cmp);
        println!("1,000 games of {bots}, start to end: {:.0} ms (target: {target})", 1e3 * times[times.len() / 2]);
    }
    ExitCode::SUCCESS
}

fn print_row(&(name, run, against, measure, target): &Row, baseline: &Path) {
    let pair = |_| {
        let theirs = timing(against, baseline);
        let ours = timing(run, baseline);
        let ratio = match measure {
            Measure::Games => ours.games / theirs.games,
            Measure::Moves => ours.moves / theirs.moves,
            Measure::Cost => theirs.games / ours.games,
            Measure::WholeCost => theirs.games * ours.seconds,
        };
        (ratio, ours)
    };
    let mut pairs: Vec<_> = (0..ROUNDS).map(pair).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (ratio, ours) = &pairs[ROUNDS / 2];
    let (least, most) = (pairs[0].0, pairs[ROUNDS - 1].0);
    let decimals = if target <= 10.0 { 2 } else { 0 };
    let bound = if matches!(measure, Measure::Cost | Measure::WholeCost) { "at most " } else { "" };
    let speed = match measure {
        Measure::WholeCost => format!("{:.1} s, {}", ours.seconds, ours.margins),
        _ => format!("{:.0} games a second", ours.games),
    };
    println!("| {name} | {speed} | {ratio:.decimals$} | {least:.decimals$} to {most:.decimals$} | {bound}{target} |");
}

fn build_baseline() -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baseline/plain.rs");
    let program = Path::new(SCRATCH).join("plain");
    let built = Command::new("rustc").args(["-O", "--edition", "2021", "-o"]).args([&program, &source]).status();
    assert!(built.is_ok_and(|status| status.success()), "rustc must be on PATH, to build the baseline");
    program
}

fn product(binary: impl AsRef<Path>, arguments: &str) -> Command {
    let cache = Path::new(SCRATCH).join("cache");
    let _ = std::fs::remove_dir_all(&cache);
    let mut command = Command::new(binary.as_ref());
    command.current_dir(SCRATCH).env("SHELL_SPRINT_CACHE", cache).env(plug_ins::VARIABLE, "1");
    command.args(arguments.split(" ")).args(["--seed", "1", "--format", "json"]);
    if !arguments.contains("--threads") {
        command.args(["--threads", "1"]);
    }
    command
}

/// A command's JSON, and its seconds from start to end. If it fails, what it said.
fn timed(mut command: Command) -> Result<(Value, f64), String> {
    let start = Instant::now();
    let output = command.output().map_err(|error| error.to_string())?;
    let seconds = start.elapsed().as_secs_f64();
    let results = serde_json::from_slice(&output.stdout).ok().filter(|_| output.status.success());
    Ok((results.ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())?, seconds))
}

fn timing(run: Run, baseline: &Path) -> Timing {
    let command = match run {
        Run::Product(arguments) => product(BINARY, arguments),
        Run::PlugIn(arguments) => product(std::env::current_exe().expect("the benchmark has a path"), arguments),
        Run::Baseline(arguments) => {
            let mut command = Command::new(baseline);
            command.args(arguments.split(' '));
            command
        }
        Run::Slowest(runs) => {
            let timings = runs.iter().map(|&run| timing(run, baseline));
            return timings.min_by(|a, b| a.games.total_cmp(&b.games)).expect("there are runs");
        }
    };
    let (results, seconds) = timed(command).expect("the command runs");
    let games = results["games"].as_f64().unwrap_or(f64::NAN) / seconds;
    let moves = games * results["mean_turns"].as_f64().unwrap_or(f64::NAN);
    let study = results["variants"].get(0).unwrap_or(&results);
    let seats = 100.0 * widest_margin(&study["seats"], "win_rate");
    let margins =
        format!("seats to ±{seats:.2} percentage points, cards to ±{:.3}", widest_margin(&study["cards"], "value"));
    Timing { seconds, games, moves, margins }
}

fn widest_margin(rows: &Value, figure: &str) -> f64 {
    let margin = |row: &Value| Some((row[figure]["high"].as_f64()? - row[figure]["low"].as_f64()?) / 2.0);
    rows.as_array().into_iter().flatten().filter_map(margin).fold(f64::NAN, f64::max)
}

fn cpu_name() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| Some(info.lines().find(|line| line.starts_with(name))?.split_once(": ")?.1.to_owned());
    let on_linux =
        || Some(format!("{} (family {}, model {})", field("model name")?, field("cpu family")?, field("model\t")?));
    let on_mac = || {
        let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    on_linux()
        .or_else(on_mac)
        .or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok())
        .unwrap_or(std::env::consts::ARCH.into())
}

/// Peak memory, as Linux reports it, and time, of runs of growing length.
fn memory() {
    println!("| Run | Seconds | Peak memory |\n|---|---|---|");
    let runs =
        ["10M", "100M", "1000M", "10M --log /dev/null", "1k --log few.jsonl --force", "1M --log many.jsonl --force"];
    let runs = runs.map(|games| format!("run random --players 5 --threads 2 --games {games}"));
    let playtests = ["few", "many"].map(|log| format!("balance --from {log}.jsonl --bot random"));
    for arguments in runs.iter().chain(&playtests) {
        let start = Instant::now();
        let mut child = product(BINARY, arguments).stdout(Stdio::null()).spawn().expect("the binary runs");
        let mut peak = "unknown".to_owned();
        while child.try_wait().expect("the run can be waited for").is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            if let Some(line) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
                line.trim().clone_into(&mut peak);
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        assert!(child.wait().is_ok_and(|status| status.success()));
        println!("| {arguments} | {:.1} | {peak} |", start.elapsed().as_secs_f64());
    }
    std::fs::remove_file(Path::new(SCRATCH).join("many.jsonl")).expect("the log was written");
}
