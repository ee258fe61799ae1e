//! Which changes to an outside bot make it another bot.

use std::os::unix::fs::PermissionsExt;

use super::FIRST_MOVE;
use crate::common::Scratch;

#[test]
fn a_patched_interpreter_strands_no_shard() {
    let scratch = Scratch::new();
    scratch.write("bot.py", FIRST_MOVE);
    for shard in 0..2 {
        scratch.write("python3", format!("#!/bin/sh\n# Build {shard}.\nexec sh \"$@\"\n"));
        std::fs::set_permissions(scratch.path("python3"), PermissionsExt::from_mode(0o755)).unwrap();
        scratch.ok(&format!("run greedy 'exec:./python3 bot.py' --seed 1 --games 8 --shard {shard}/2 --out s{shard}"));
    }
    assert_eq!(scratch.results("merge s0 s1")["games"], 8);
}

#[test]
fn an_edited_script_is_another_bot_unless_its_author_says_otherwise() {
    let scratch = Scratch::new();
    scratch.write("a/bot.sh", FIRST_MOVE);
    let command = "run greedy 'a=exec:env -C a sh bot.sh' --seed 1 --out out --resume";
    scratch.ok(&format!("{command} --games 4"));
    scratch.write("a/bot.sh", format!("# Edited.\n{FIRST_MOVE}"));
    scratch.fails(&format!("{command} --games 8"), 2, &["version of bot `a`", "--same-bots"]);
    assert_eq!(scratch.results(&format!("{command} --games 8 --same-bots"))["games"], 8);
}

#[test]
fn a_bot_whose_version_cannot_be_told_gets_a_warning() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", FIRST_MOVE);
    let output = scratch.output(r#"run greedy 'a=exec:sh -c ". ./bot.sh"' --games 2 --out out"#);
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("cannot be told"));
}
