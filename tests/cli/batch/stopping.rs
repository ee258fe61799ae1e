//! Signals and full disks.

use std::process::{Command, Output, Stdio};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use serde_json::Value;

use super::{BALANCE, COMPARE, FIRST_MOVE, RUN, SEARCH, SWEEP};
use crate::common::Scratch;
use crate::running::{Running, wait_until};

const FILES: &str = "--out out --log log --records rows";

impl Scratch {
    fn size(&self, name: &str) -> u64 {
        std::fs::metadata(self.path(name)).map_or(0, |file| file.len())
    }

    fn saved_games(&self) -> u64 {
        let text = std::fs::read_to_string(self.path("out/checkpoint.json")).unwrap_or("{}".into());
        let checkpoint: Value = serde_json::from_str(&text).unwrap();
        let stages = checkpoint["checkpoint"]["stages"].as_array().into_iter().flatten();
        stages.map(|stage| stage["games"].as_u64().unwrap()).sum()
    }

    /// The folder of a command that was resumed on its way. On a machine that stalls, one try may end in a single go.
    fn harassed(command: &str) -> Self {
        let was_resumed = |scratch: &Self| {
            scratch.harass(command);
            scratch.json("out/results.json")["run"]["resumed_games"] != 0
        };
        std::iter::repeat_with(Self::new).take(4).find(was_resumed).expect("no game was ever resumed")
    }

    /// Stops and resumes a command until it ends by itself. The runs grow, so the stops fall all over it at any speed.
    fn harass(&self, command: &str) {
        let mut rng = StdRng::seed_from_u64(1);
        let mut seconds = 0.01;
        for signal in [Signal::KILL, Signal::INT, Signal::KILL, Signal::TERM].into_iter().cycle() {
            let threads = rng.random_range(1..=3);
            let running = Running::start(self, &format!("{command} --resume --threads {threads}"));
            std::thread::sleep(Duration::from_secs_f64(seconds * rng.random_range(0.5..1.5)));
            let status = running.stop(signal).status.code();
            assert!(!self.read("errors").contains("warning"), "{}", self.read("errors"));
            match status {
                Some(0) => break,
                None | Some(130) => seconds *= 1.15,
                Some(status) => panic!("status {status}: {}", self.read("errors")),
            }
        }
    }

    /// As if the disk were full once a file has this many blocks.
    fn with_little_room(&self, blocks: u32, line: &str) -> Output {
        let script = format!("ulimit -f {blocks}; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_shell-sprint")]).current_dir(self.path(".")).output().unwrap()
    }
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_as_an_unbroken_one() {
    let command = format!("{RUN} --series 2 --games 6000");
    Scratch::harassed(&format!("{command} {FILES}")).assert_as_if_unbroken(&command);
}

#[test]
fn so_do_a_comparison_and_a_balance_study() {
    for command in [format!("{COMPARE} --games 4800"), format!("{BALANCE} --games 3000")] {
        Scratch::harassed(&format!("{command} {FILES}")).assert_as_if_unbroken(&command);
    }
}

#[test]
fn so_do_the_commands_with_many_stages() {
    for command in [SWEEP, SEARCH] {
        let command = format!("{command} --games 6000");
        let scratch = Scratch::harassed(&format!("{command} --out out"));
        assert_eq!(scratch.saved_results("out"), scratch.results(&command));
    }
}

#[test]
fn progress_is_saved_as_it_goes_and_the_folder_is_locked() {
    let scratch = Scratch::new();
    let running = Running::start(&scratch, &format!("{RUN} --games 1T --out out --threads 1"));
    wait_until(|| scratch.saved_games() > 0);
    for flag in ["--resume", "--force"] {
        scratch.fails(&format!("{RUN} --out out {flag}"), 2, &["another process"]);
    }
    running.stop(Signal::KILL);

    let saved = scratch.saved_games();
    let command = format!("{RUN} --games {}", saved + 300);
    assert_eq!(scratch.results(&format!("{command} --out out --resume")), scratch.results(&command));
    assert_eq!(scratch.json("out/results.json")["run"]["resumed_games"], saved);
}

#[test]
fn an_interrupt_shows_the_games_so_far() {
    for (signal, out) in [(Signal::INT, ""), (Signal::TERM, "--out out")] {
        let scratch = Scratch::new();
        let running = Running::start(&scratch, &format!("{RUN} --games 1T --log log --format json {out}"));
        wait_until(|| scratch.size("log") > 50_000);
        let output = running.stop(signal);
        assert_eq!(output.status.code(), Some(130));
        let mut partial: Value = serde_json::from_slice(&output.stdout).unwrap();
        let games = partial["games"].as_u64().unwrap();
        assert_eq!(partial["partial"], true);
        assert_eq!(scratch.read("log").lines().count() as u64, games + 1);
        assert_eq!(scratch.saved_games(), if out.is_empty() { 0 } else { games });
        assert_eq!(partial["strategies"].take(), scratch.results(&format!("{RUN} --games {games}"))["strategies"]);
        assert!(!scratch.path("out/results.json").exists());
    }
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let scratch = Scratch::new();
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_shell-sprint")).args(["run", "random", "--games", "1T", "--out", "out"]);
    nohup.current_dir(scratch.path(".")).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut running = Running(Some(nohup.spawn().unwrap()));
    wait_until(|| scratch.path("out/checkpoint.json").exists());
    running.signal(Signal::HUP);
    wait_until(|| scratch.saved_games() > 0);
    std::thread::sleep(Duration::from_millis(300));
    assert!(running.0.as_mut().unwrap().try_wait().unwrap().is_none());
}

#[test]
fn a_bot_that_hangs_does_not_hold_up_an_interrupt() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", FIRST_MOVE);
    let command = "run greedy 'exec:sh bot.sh' --seed 1 --move-time 1h";
    let running = Running::start(&scratch, &format!("{command} --games 1M --threads 1 {FILES}"));
    wait_until(|| scratch.size("log") > 5000);
    scratch.write("hang", "");
    wait_until(|| scratch.path("hanging").exists());
    let output = running.stop(Signal::INT);
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stdout).contains("PARTIAL"));

    std::fs::remove_file(scratch.path("hang")).unwrap();
    let command = format!("{command} --games {}", scratch.saved_games() + 2);
    scratch.ok(&format!("{command} {FILES} --resume"));
    assert_ne!(scratch.json("out/results.json")["run"]["resumed_games"], 0);
    scratch.assert_as_if_unbroken(&command);
}

#[test]
fn a_bot_that_gets_the_jobs_sigterm_first_forfeits_nothing() {
    // Java, and any bot with a handler, exits with 143.
    for end in ["kill $$", "exit 143"] {
        let scratch = Scratch::new();
        scratch.write("bot.sh", FIRST_MOVE.replace(": >hanging; sleep 60", &format!("rm hang; {end}")));
        scratch.write("hang", "");
        let command = "run greedy 'exec:sh bot.sh' --set stones=2 --on-fault forfeit --games 1M --threads 1 --log log";
        let running = Running::start(&scratch, command);
        wait_until(|| !scratch.path("hang").exists());
        std::thread::sleep(Duration::from_millis(200));
        assert_eq!(running.stop(Signal::TERM).status.code(), Some(130));
        assert!(!scratch.read("log").contains("forfeits"));
    }
}

#[test]
fn a_pipe_that_nobody_reads_does_not_hold_up_an_interrupt() {
    let scratch = Scratch::new();
    let mut running = Running::start(&scratch, &format!("{RUN} --games 1T --out out --log /dev/stdout"));
    let mut pipe = running.0.as_mut().unwrap().stdout.take().unwrap();
    wait_until(|| {
        std::io::Read::read_exact(&mut pipe, &mut [0; 1 << 16]).unwrap();
        scratch.saved_games() > 0
    });
    assert_eq!(running.stop(Signal::TERM).status.code(), Some(130));
    assert!(scratch.saved_games() > 0);
}

#[test]
fn a_full_disk_is_named_and_the_run_goes_on_later() {
    let scratch = Scratch::new();
    let command = format!("{RUN} --games 900");
    let output = scratch.with_little_room(1000, &format!("{command} {FILES}"));
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("cannot write to log") && message.contains("--resume"), "{message}");
    let saved = scratch.saved_games();
    assert!(saved > 0);
    assert_eq!(scratch.read("log").lines().count() as u64, saved + 1);

    scratch.ok(&format!("{command} {FILES} --resume"));
    assert_eq!(scratch.json("out/results.json")["run"]["resumed_games"], saved);
    scratch.assert_as_if_unbroken(&command);
}

#[test]
fn a_checkpoint_that_cannot_be_saved_stops_the_run() {
    // There is room for the first, which has no tally yet.
    let output = Scratch::new().with_little_room(2, &format!("{RUN} --games 1T --out out --threads 1"));
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write to out/checkpoint.json"));
}

#[test]
fn a_disk_too_full_for_checkpoints_or_results_keeps_the_old_ones() {
    for (blocks, games, file) in [(1, "1T", "checkpoint.json"), (12, "180", "")] {
        let scratch = Scratch::new();
        let results = scratch.results(&format!("{RUN} --games 90 --out out"));
        let names = scratch.listing("out");
        let output = scratch.with_little_room(blocks, &format!("{RUN} --games {games} --out out --resume"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains(&format!("cannot write to out/{file}")), "{message}");
        assert_eq!((scratch.saved_results("out"), scratch.listing("out")), (results, names));

        let command = format!("{RUN} --games 180");
        assert_eq!(scratch.results(&format!("{command} --out out --resume")), scratch.results(&command));
        assert_ne!(scratch.json("out/results.json")["run"]["resumed_games"], 0);
    }
}

#[test]
fn two_runs_cannot_share_a_log() {
    let scratch = Scratch::new();
    let _running = Running::start(&scratch, &format!("{RUN} --games 1T --out out --log log --threads 1"));
    wait_until(|| scratch.size("log") > 0);
    for flag in ["--resume", "--force"] {
        scratch.fails(&format!("{RUN} --out other --log log {flag}"), 2, &["another process is writing to log"]);
    }
}

#[test]
fn a_forced_run_that_is_interrupted_leaves_no_old_results() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 30 --out out"));
    let running = Running::start(&scratch, "run random --games 1T --out out --force --threads 1");
    wait_until(|| scratch.saved_games() > 30);
    running.stop(Signal::INT);
    assert!(scratch.listing("out").iter().all(|name| name.contains("checkpoint")), "{:?}", scratch.listing("out"));
}

#[test]
fn time_in_which_the_job_was_suspended_is_not_charged() {
    let scratch = Scratch::new();
    // The bot stops the harness, and answers only after the harness has gone on, well past its time.
    let pause = "rm hang; kill -STOP $PPID; sleep 3; kill -CONT $PPID; sleep 0.1";
    scratch.write("bot.sh", FIRST_MOVE.replace(": >hanging; sleep 60", pause));
    scratch.write("hang", "");
    scratch.ok("run greedy 'exec:sh bot.sh' --games 2 --threads 1 --move-time 2s");
    assert!(!scratch.path("hang").exists());
}

#[test]
fn ctrl_c_at_a_terminal_saves_and_then_ends_a_shells_loop() {
    let scratch = Scratch::new();
    scratch.write("typist.py", include_str!("typist.py"));
    let script = "for s in 1 2; do \"$0\" run random --games 1T --seed $s --out out$s; done; : >went-on";
    let mut typist = Command::new("python3");
    typist.args(["typist.py", "out1/checkpoint.json", "bash", "-c", script, env!("CARGO_BIN_EXE_shell-sprint")]);
    let shown = String::from_utf8(typist.current_dir(scratch.path(".")).output().unwrap().stdout).unwrap();
    assert!(shown.contains("Interrupted") && shown.ends_with("signal 2\n"), "{shown}");
    assert!(!scratch.path("out2").exists() && !scratch.path("went-on").exists());
}
