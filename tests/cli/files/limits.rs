//! Past a limit, the refusal is clear and needs little memory.

use std::process::Command;

use crate::common::Scratch;

/// Checks a refusal under a cap of 1 GB on the address space.
#[track_caller]
fn refused(scratch: &Scratch, line: &str, status: i32, phrase: &str) {
    let mut capped = Command::new("sh");
    capped.args(["-c", "ulimit -v 1000000 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_shell-sprint")]);
    let output = capped.args(line.split(' ')).current_dir(scratch.path("")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{line}: {message}");
    assert!(message.contains(phrase) && message.len() < 1000, "{line}: {message}");
}

#[test]
fn endless_files_are_refused() {
    let scratch = Scratch::new();
    refused(&scratch, "run random --rules /dev/zero", 2, "larger than 1 MB");
    refused(&scratch, "run random --deck /dev/zero", 2, "larger than 1 MB");
    refused(&scratch, "verify /dev/zero", 1, "line 1: it is longer than");
}

#[test]
fn deep_and_long_files_are_refused() {
    let scratch = Scratch::new();
    let many = |piece: &str| piece.repeat(50_000);
    for (text, phrase) in [
        (format!("points = {}", many("[")), "line 1"),
        (format!("points = {}1{}", many("["), many("]")), "line 1"),
        (format!("deck = {}", many("{a = ")), "line 1"),
        (format!("[{}b]", many("a.")), "line 1"),
        (format!("stones = \"{}\"", many("9")), "from 1 to 24"),
        (format!("card,count\n{}+,1", many("red")), "there is no card"),
        (many("a\n"), "over 10000 lines"),
    ] {
        scratch.write("file", text);
        refused(&scratch, "run random --rules file", 2, phrase);
    }
    for start in ["{\"format\": 1, \"seed\": ", "{\"format\": 1, \"rules\": {\"x\": ", "{\"format\": 1}\n{\"x\": "] {
        scratch.write("log", format!("{start}{}", many("[{\"x\":")));
        refused(&scratch, "verify log", 1, "it is not a");
    }
    scratch.write("log", format!("{{\"format\": 1, \"seed\": [{}0]}}\nx", "[0],".repeat(4_000_000)));
    refused(&scratch, "verify log", 1, "line 2");
}

#[test]
fn numbers_past_a_limit_are_refused() {
    let scratch = Scratch::new();
    let bots: Vec<String> = (0..1000).map(|number| format!("{number}=random")).collect();
    refused(&scratch, &format!("run {}", bots.join(" ")), 2, "bots");
    for flags in ["--games 1e16", "--threads 1000000", "--series 1000000", "mc:rollouts=99999999999"] {
        refused(&scratch, &format!("run random {flags}"), 2, " to ");
    }
}
