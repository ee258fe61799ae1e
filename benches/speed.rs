//! Times whole runs of the binary against the plain baseline, in turn, and prints the ratios.
//!
//! `cargo bench --bench speed` takes a few minutes. Add `-- memory` for the long runs that check memory, or other
//! words to time only the rows whose names contain one.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_shell-sprint");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
/// Each ratio is the median of this many pairs of runs.
const ROUNDS: usize = 5;

const RANDOM: Run = Run::Product("random --players 5 --games 10M");
const GREEDY: Run = Run::Product("greedy --players 5 --games 5M");
const SERIES: Run = Run::Product("random --players 5 --games 10M --series 5");
const PLAIN_RANDOM: Run = Run::Baseline("5 100000 random");
const PLAIN_AT_FOUR: Run = Run::Baseline("4 100000 random");
const PLAIN_RIDER: Run = Run::Baseline("5 25000 rider");

#[derive(Clone, Copy)]
enum Run {
    /// The arguments of `shell-sprint run`. It has one thread unless they say otherwise.
    Product(&'static str),
    Baseline(&'static str),
    /// Whichever of these is the slowest.
    Slowest(&'static [Run]),
}

#[derive(Clone, Copy)]
enum Measure {
    Games,
    Moves,
    /// How many of the other's games one game takes as long as. Less is better.
    Cost,
}

/// Its name, what is timed, against what, by which measure, and the target.
type Row = (&'static str, Run, Run, Measure, f64);

const ROWS: [Row; 18] = [
    ("random", RANDOM, PLAIN_RANDOM, Measure::Games, 200.0),
    (
        "random, --simd avx2",
        Run::Product("random --players 5 --games 10M --simd avx2"),
        PLAIN_RANDOM,
        Measure::Games,
        90.0,
    ),
    ("greedy", GREEDY, PLAIN_RIDER, Measure::Games, 150.0),
    ("learned, with training", Run::Product("learned --players 5 --games 8M"), PLAIN_RIDER, Measure::Games, 100.0),
    (
        "three bots at one table",
        Run::Product("random greedy learned --players 5 --games 8M"),
        Run::Slowest(&[RANDOM, GREEDY, Run::Product("learned --players 5 --games 8M")]),
        Measure::Games,
        0.5,
    ),
    ("mc and three greedy", Run::Product("mc greedy greedy greedy --games 10k"), PLAIN_AT_FOUR, Measure::Cost, 60.0),
    ("classic", Run::Product("random --players 5 --games 10M --rules classic"), RANDOM, Measure::Moves, 0.5),
    ("stones=12", Run::Product("random --players 5 --games 7M --set stones=12"), RANDOM, Measure::Moves, 0.5),
    ("hand=3", Run::Product("random --players 5 --games 10M --set hand=3"), RANDOM, Measure::Moves, 0.5),
    (
        "+++ and --",
        Run::Product("random --players 5 --games 10M --set deck.colour+++=1 --set deck.colour--=1"),
        RANDOM,
        Measure::Moves,
        0.5,
    ),
    ("--series 5", SERIES, RANDOM, Measure::Moves, 0.5),
    ("2 players", Run::Product("random --players 2 --games 10M"), RANDOM, Measure::Moves, 0.5),
    (
        "--log to a file",
        Run::Product("random --players 5 --games 200k --log games.jsonl --force"),
        PLAIN_RANDOM,
        Measure::Games,
        1.0,
    ),
    (
        "--log /dev/null",
        Run::Product("random --players 5 --games 1M --log /dev/null"),
        PLAIN_RANDOM,
        Measure::Games,
        10.0,
    ),
    (
        "--records /dev/null",
        Run::Product("random --players 5 --games 4M --records /dev/null"),
        PLAIN_RANDOM,
        Measure::Games,
        25.0,
    ),
    ("--series 1000", Run::Product("random --players 5 --games 10M --series 1000"), SERIES, Measure::Games, 0.5),
    ("neural in four seats", Run::Product("neural --players 4 --games 20k"), PLAIN_AT_FOUR, Measure::Cost, 2.0),
    (
        "two threads",
        Run::Product("random --players 5 --games 30M --threads 2"),
        Run::Product("random --players 5 --games 30M"),
        Measure::Games,
        1.85,
    ),
];

struct Speed {
    games: f64,
    moves: f64,
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if words == ["memory"] {
        return memory();
    }
    let baseline = build_baseline();
    let simd = timed(product("random --games 10"))
        .map(|(results, _)| results["run"]["simd"].clone())
        .expect("the binary runs");
    println!("CPU: {}, using {}\n", cpu_name(), simd.as_str().unwrap_or_default());
    println!("| Run | Games a second | ns a move | Ratio | Range | Target |\n|---|---|---|---|---|---|");
    let is_wanted = |row: &Row| words.is_empty() || words.iter().any(|word| row.0.contains(word));
    for (name, run, against, measure, target) in ROWS.into_iter().filter(is_wanted) {
        let pair = |_| {
            let theirs = speed(against, &baseline)?;
            let ours = speed(run, &baseline)?;
            let ratio = match measure {
                Measure::Games => ours.games / theirs.games,
                Measure::Moves => ours.moves / theirs.moves,
                Measure::Cost => theirs.games / ours.games,
            };
            Some((ratio, ours))
        };
        let Some(mut pairs) = (0..ROUNDS).map(pair).collect::<Option<Vec<_>>>() else {
            println!("| {name} | cannot run on this machine | | | | {target} |");
            continue;
        };
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (ratio, ours) = &pairs[ROUNDS / 2];
        let decimals = if target < 10.0 { 2 } else { 0 };
        let least = pairs[0].0;
        let most = pairs[ROUNDS - 1].0;
        let bound = if matches!(measure, Measure::Cost) { "at most " } else { "" };
        println!(
            "| {name} | {:.0} | {:.1} | {ratio:.decimals$} | {least:.decimals$} to {most:.decimals$} | {bound}{target} |",
            ours.games,
            1e9 / ours.moves
        );
    }
    let _ = std::fs::remove_file(Path::new(SCRATCH).join("games.jsonl"));
    let mut short_runs: Vec<f64> =
        (0..21).filter_map(|_| Some(timed(product("random greedy --games 1000"))?.1)).collect();
    short_runs.sort_by(f64::total_cmp);
    println!(
        "\n1,000 games of random and greedy, start to end: {:.0} ms (target: 50)",
        1e3 * short_runs[short_runs.len() / 2]
    );
}

fn build_baseline() -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baseline/plain.rs");
    let program = Path::new(SCRATCH).join("plain");
    let built = Command::new("rustc").args(["-O", "--edition", "2021", "-o"]).args([&program, &source]).status();
    assert!(built.is_ok_and(|status| status.success()), "rustc must be on PATH, to build the baseline");
    program
}

fn product(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(SCRATCH).arg("run").args(arguments.split(' ')).args(["--seed", "1", "--format", "json"]);
    if !arguments.contains("--threads") {
        command.args(["--threads", "1"]);
    }
    command
}

/// A command's JSON, and its seconds from start to end. `None` if it fails.
fn timed(mut command: Command) -> Option<(Value, f64)> {
    let start = Instant::now();
    let output = command.stderr(Stdio::inherit()).output().ok().filter(|output| output.status.success())?;
    let seconds = start.elapsed().as_secs_f64();
    Some((serde_json::from_slice(&output.stdout).ok()?, seconds))
}

fn speed(run: Run, baseline: &Path) -> Option<Speed> {
    let (results, seconds) = match run {
        Run::Product(arguments) => timed(product(arguments))?,
        Run::Baseline(arguments) => {
            let mut command = Command::new(baseline);
            command.args(arguments.split(' '));
            timed(command)?
        }
        Run::Slowest(runs) => {
            return runs.iter().filter_map(|&run| speed(run, baseline)).min_by(|a, b| a.games.total_cmp(&b.games));
        }
    };
    let games = results["games"].as_f64()? / seconds;
    Some(Speed { games, moves: games * results["mean_turns"].as_f64()? })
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
    for arguments in ["--games 10M", "--games 100M", "--games 1000M", "--games 10M --log /dev/null"] {
        let start = Instant::now();
        let mut child = product(&format!("random --players 5 --threads 2 {arguments}"))
            .stdout(Stdio::null())
            .spawn()
            .expect("the binary runs");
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
}
