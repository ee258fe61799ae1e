//! No process outlives the run, however the run ends.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::{scratch, unruly};
use crate::common::Scratch;

/// Children that leave the bot's process group can be traced on Linux alone.
const FAMILY: &str = if cfg!(target_os = "linux") { "children detached" } else { "children" };

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A zombie has ended: it only waits for whoever adopted it.
fn is_running(pid: &str) -> bool {
    if cfg!(target_os = "linux") {
        return std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
    }
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    !state.trim_ascii().is_empty() && !state.contains(&b'Z')
}

#[track_caller]
fn assert_none_is_left(scratch: &Scratch) {
    let pids = scratch.read("pids");
    assert!(pids.lines().count() >= 2, "the bot had children");
    wait_until("every process has ended", || !pids.lines().any(is_running));
}

/// Signals the command while its bot is asleep in a turn, and gives the exit status and standard output.
fn signalled(line: &str, scratch: &Scratch, signal: Signal) -> (Option<i32>, String) {
    let child = scratch.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the bot is asleep", || scratch.path("asleep").exists());
    assert!(scratch.read("pids").lines().any(is_running));
    kill_process(Pid::from_child(&child), signal).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_none_is_left(scratch);
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn none_is_left_after_a_whole_run() {
    for habits in [FAMILY, "children linger"] {
        let scratch = scratch();
        scratch.ok(&format!("run {} greedy --games 4 --threads 2", unruly(habits)));
        assert_none_is_left(&scratch);
    }
}

#[test]
fn none_is_left_after_a_fault() {
    for (habit, on_fault, status) in [("exit", "stop", 1), ("illegal", "forfeit", 0)] {
        let scratch = scratch();
        let bot = unruly(&format!("{FAMILY} {habit}"));
        let output = scratch.output(&format!("run {bot} greedy --games 2 --on-fault {on_fault}"));
        assert_eq!(output.status.code(), Some(status));
        assert_none_is_left(&scratch);
    }
}

#[test]
fn none_is_left_when_another_bot_does_not_start() {
    let scratch = scratch();
    scratch.fails(&format!("run {} exec:false", unruly(FAMILY)), 2, &["`exec:false` could not be started"]);
    assert_none_is_left(&scratch);
}

/// Results are printed only if the run winds up by itself, which it must do within two seconds.
#[test]
fn a_signal_during_a_very_slow_bot_winds_up_the_run() {
    for signal in [Signal::INT, Signal::TERM] {
        let line = format!("run {} greedy --move-time 1h --threads 2", unruly(&format!("{FAMILY} sleep")));
        let (status, results) = signalled(&line, &scratch(), signal);
        assert!(status == Some(130) && results.contains("PARTIAL"), "{status:?}: {results}");
    }
}

#[test]
fn none_is_left_after_kill_9() {
    let line = format!("run {} greedy --move-time 1h --threads 1", unruly("children sleep"));
    assert_eq!(signalled(&line, &scratch(), Signal::KILL).0, None);
}

#[test]
fn an_interrupted_replay_shows_what_the_stuck_bot_said() {
    let scratch = scratch();
    scratch.ok("run greedy random --games 2 --log log");
    let line = format!("replay log --seat 0 --bot {}", unruly("children sleep"));
    let (status, shown) = signalled(&line, &scratch, Signal::INT);
    assert!(status == Some(130) && shown.contains("\n! seed "), "{status:?}: {shown}");
}

#[test]
fn an_interrupted_check_leaves_none() {
    let line = format!("check-bot {} --move-time 1h", unruly("children sleep"));
    assert_eq!(signalled(&line, &scratch(), Signal::INT), (Some(130), String::new()));
}
