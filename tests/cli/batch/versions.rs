//! Which changes to an outside bot make it another bot.

use std::os::unix::fs::PermissionsExt;

use super::FIRST_MOVE;
use crate::common::{Scratch, python};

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

/// A bot whose way of playing is in a module that its command does not name.
const IMPORTER: &str = r#"
import json, random, sys, style
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] != "end":
        print(json.dumps(style.choose(message["legal"]) if "legal" in message else {}), flush=True)
"#;

fn with_style(scratch: &Scratch, choice: &str) {
    scratch.write("bot.py", IMPORTER);
    scratch.write("style.py", format!("import random\ndef choose(legal): return {choice}\n"));
}

#[test]
fn a_bot_whose_module_plays_otherwise_is_another_bot() {
    let scratch = Scratch::new();
    let bot = format!("'a=exec:{} -B bot.py'", python());
    let run = format!("run greedy {bot} --seed 1 --out out --resume");
    let shard =
        |number: u32| scratch.ok(&format!("run greedy {bot} --seed 1 --games 8 --shard {number}/2 --out s{number}"));
    let train = format!("train --against {bot} --players 2 --set stones=2 --out w --resume");
    with_style(&scratch, "legal[0]");
    scratch.ok(&format!("{run} --games 4"));
    scratch.ok(&format!("{train} --games 1"));
    shard(0);
    with_style(&scratch, "list(legal)[0]");
    scratch.ok(&format!("{run} --games 8"));

    with_style(&scratch, "legal[-1]");
    let before = scratch.snapshot("out");
    for games in [8, 16] {
        scratch.fails(&format!("{run} --games {games}"), 2, &["how bot `a` plays", "--same-bots"]);
    }
    assert!(scratch.snapshot("out") == before);
    scratch.fails(&format!("{train} --games 2"), 2, &["plays otherwise"]);
    shard(1);
    scratch.fails("merge s0 s1", 2, &["how bot `a` plays"]);
    scratch.ok(&format!("{run} --games 16 --same-bots"));
    scratch.ok(&format!("{run} --games 32"));
}

#[test]
fn a_bot_that_never_repeats_itself_is_still_one_bot_until_it_changes() {
    let scratch = Scratch::new();
    let run = format!("run greedy 'a=exec:{} -B bot.py' --seed 1 --out out --resume", python());
    with_style(&scratch, "random.choice(legal[:2])");
    for games in [4, 8, 12] {
        scratch.ok(&format!("{run} --games {games}"));
    }
    with_style(&scratch, "random.choice(legal[-2:])");
    scratch.fails(&format!("{run} --games 16"), 2, &["how bot `a` plays"]);
}
