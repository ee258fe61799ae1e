//! No command destroys what it reads, or cuts back what another run wrote.

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use super::{FIRST_MOVE, RUN, SEARCH};
use crate::common::Scratch;
use crate::running::{Running, wait_until};

#[test]
fn resuming_cuts_back_no_file_of_another_run() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 300 --out a --log log --records rows"));
    scratch.ok(&format!("{RUN} --games 30 --out twin --log twin.log"));
    let before = ["log", "rows"].map(|name| scratch.read(name));
    scratch.fails("run random --games 30 --seed 2 --out b --resume --records rows", 2, &["rows exists already"]);
    scratch.fails(&format!("{RUN} --games 30 --out b --resume --log log"), 2, &["log exists already"]);
    scratch.fails(&format!("{RUN} --games 60 --out twin --resume --log log"), 2, &["is not the file that"]);
    assert_eq!(["log", "rows"].map(|name| scratch.read(name)), before);
}

#[test]
fn no_flag_lets_a_command_destroy_what_it_reads() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{SEARCH} --games 200 --out found"));
    fs::copy(scratch.path("found/best-1.csv"), scratch.path("cards.csv")).unwrap();
    scratch.write("h.toml", "stones = 4\n");
    scratch.write("bot.sh", FIRST_MOVE);
    symlink("h.toml", scratch.path("soft")).unwrap();
    fs::hard_link(scratch.path("h.toml"), scratch.path("hard")).unwrap();
    let inputs = || ["cards.csv", "h.toml", "bot.sh", "found/best-1.toml"].map(|name| scratch.read(name));
    let before = inputs();
    for line in [
        "balance --bot greedy --deck cards.csv --out .",
        "balance --bot greedy --rules found/best-1.toml --out found",
        "balance --bot greedy --against h.toml --records h.toml",
        "sweep --bot greedy found/best-1.toml found/best-2.toml --out found",
        "run greedy random --rules h.toml --log h.toml",
        "run greedy random --rules h.toml --log soft",
        "run greedy random --rules soft --records hard",
        "run greedy 'exec:sh bot.sh' --log ./bot.sh",
        "compare greedy random --field 'exec:sh bot.sh' --records bot.sh",
    ] {
        scratch.fails(&format!("{line} --games 20 --force"), 2, &["this command reads"]);
    }
    assert_eq!(inputs(), before);
}

#[test]
fn a_log_on_standard_output_has_it_to_itself() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 30 --log log"));
    for name in ["-", "/dev/stdout"] {
        let mut command = scratch.command(&format!("{RUN} --games 30 --log {name}"));
        let output = command.stdout(File::create(scratch.path("caught")).unwrap()).output().unwrap();
        assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("win rate"));
        scratch.assert_same_file("caught", "log");
    }
    assert_eq!(scratch.listing("."), ["caught", "log"]);
}

#[test]
fn a_finished_run_remembers_its_log() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 30 --out out --log log --records rows"));
    fs::remove_file(scratch.path("out/report.html")).unwrap();
    scratch.ok(&format!("{RUN} --games 30 --out out --resume"));
    assert!(scratch.path("out/report.html").exists());
    scratch.ok(&format!("{RUN} --games 60 --out out --resume --log log --records rows"));
    scratch.assert_as_if_unbroken(&format!("{RUN} --games 60"));
}

/// Each copy is on the disk before it takes another's name, and the folder is synced after the last.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace; .ci/run runs it"]
fn every_save_outlasts_a_power_cut() {
    let scratch = Scratch::new();
    let mut strace = std::process::Command::new("strace");
    strace.args(["-f", "-y", "-o", "calls", "-e", "trace=fsync,fdatasync,rename,renameat,renameat2"]);
    strace.arg(env!("CARGO_BIN_EXE_shell-sprint")).args(format!("{RUN} --games 30 --out out --log log").split(' '));
    assert!(strace.current_dir(scratch.path(".")).output().unwrap().status.success());
    let calls = scratch.read("calls");
    let (mut synced, mut saves, mut is_folder_behind) = (Vec::new(), 0, false);
    for call in calls.lines() {
        if let Some((_, path)) = call.split_once("sync(") {
            let name = path.split('>').next().unwrap().rsplit('/').next().unwrap();
            is_folder_behind &= name != "out";
            synced.push(name);
        } else if let Some(draft) = call.split('"').nth(1).filter(|name| name.ends_with(".part")) {
            let place = synced.iter().position(|name| draft.ends_with(name));
            synced.remove(place.unwrap_or_else(|| panic!("{draft} was not synced:\n{calls}")));
            (saves, is_folder_behind) = (saves + 1, true);
        }
    }
    assert!(saves > 5 && synced.contains(&"log") && !is_folder_behind, "{calls}");
}

#[test]
fn a_log_that_comes_on_standard_input_is_an_input_too() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 3 --log log"));
    let games = scratch.read("log");
    scratch.write("out/results.json", &games);
    for (line, input) in [
        ("export - --decisions log", "log"),
        ("export /dev/stdin --decisions log", "log"),
        ("review - --out out", "out/results.json"),
        // Through a pipe, nothing shows where the games come from.
        ("export - --decisions log", "out/results.json"),
    ] {
        let mut command = scratch.command(&format!("{line} --force"));
        assert_eq!(command.stdin(File::open(scratch.path(input)).unwrap()).output().unwrap().status.code(), Some(2));
        assert!(scratch.read("log") == games && scratch.read("out/results.json") == games, "{line}");
    }
}

#[test]
fn an_export_follows_a_link_and_leaves_nothing_when_it_is_killed() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 3000 --log log"));
    scratch.write("data/real", "old");
    symlink("data/real", scratch.path("link")).unwrap();
    scratch.ok("export log --games 1 --decisions link --force");
    assert!(scratch.path("link").is_symlink() && scratch.read("data/real").contains("legal"));

    let before = scratch.snapshot("data");
    let mut command = scratch.command("export - --decisions link --force");
    let mut export = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
    // It cannot have finished, and has written what it made of all but the last pipeful.
    std::io::Write::write_all(export.stdin.as_mut().unwrap(), scratch.read("log").as_bytes()).unwrap();
    export.kill().and_then(|()| export.wait()).unwrap();
    assert!(!cfg!(target_os = "linux") || scratch.snapshot("data") == before);
}

#[test]
fn two_trainings_do_not_share_a_file() {
    let scratch = Scratch::new();
    let first = Running::start(&scratch, "train --players 2 --threads 1 --out w");
    wait_until(|| scratch.path("w").exists());
    for flag in ["", "--force", "--resume"] {
        scratch.fails(&format!("train --players 2 --games 10 --out w {flag}"), 2, &["another process is writing to w"]);
    }
    assert_eq!(first.stop(rustix::process::Signal::INT).status.code(), Some(130));
}
