//! `--sandbox`, tried on files and a listener that each test sets up.

use std::net::TcpListener;

use serde_json::{Value, json};

use super::entrant;
use crate::common::{Scratch, lines_of_json, python};

/// Says on standard error what it could do, and then plays.
const PROBE: &str = r#"
import json, os, socket, sys
secret, neighbour, port = sys.argv[1:]
def works(deed):
    try:
        deed()
        return True
    except (OSError, KeyError, MemoryError):
        return False
print(json.dumps({
    "own": works(lambda: open("rider.py").read()),
    "scratch": works(lambda: open(os.path.join(os.environ["TMPDIR"], "notes"), "w").write("x")),
    "write": works(lambda: open(".new", "w").write("x")),
    "secret": works(lambda: open(secret).read()),
    "neighbour": works(lambda: open(neighbour).read()),
    "variable": works(lambda: os.environ["MARKING_KEY"]),
    "network": works(lambda: socket.create_connection(("127.0.0.1", int(port)), 5).close()),
    "memory": works(lambda: bytearray(300_000_000)),
}), file=sys.stderr, flush=True)
exec(open("rider.py").read())
"#;

fn has_bubblewrap() -> bool {
    let found = std::process::Command::new("bwrap").arg("--version").output().is_ok();
    assert!(found || std::env::var_os("CI").is_none(), "CI must have bubblewrap");
    found
}

#[test]
fn an_entrant_has_its_own_folder_and_a_scratch_one_and_no_more() {
    if !has_bubblewrap() {
        return;
    }
    let scratch = Scratch::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    scratch.enter("class/probe", "0");
    scratch.enter("class/neighbour", "0");
    scratch.write("marks.txt", "secret");
    scratch.write("class/probe/probe.py", PROBE);
    let port = listener.local_addr().unwrap().port().to_string();
    let command =
        json!([python(), "probe.py", scratch.path("marks.txt"), scratch.path("class/neighbour/rider.py"), port]);
    scratch.write("class/probe/bot.toml", format!("command = {command}"));
    let abilities = |flags: &str| {
        let line = format!("league class --games 2 --players 2 --threads 1 --out table --force {flags}");
        let output =
            scratch.command(&line).env("MARKING_KEY", "secret").env("TMPDIR", scratch.path("")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let told: Value = lines_of_json(scratch.read("table/stderr/probe.txt").split_once('\n').unwrap().1).remove(0);
        told.as_object()
            .unwrap()
            .iter()
            .filter(|(_, works)| **works == true)
            .map(|(deed, _)| deed.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(abilities("--sandbox --memory 200MB"), ["own", "scratch"]);
    assert_eq!(abilities(""), ["own", "scratch", "write", "secret", "neighbour", "variable", "network", "memory"]);
    let shared = format!("--sandbox --memory 200MB --sandbox-path '{}'", scratch.path("").display());
    assert_eq!(abilities(&shared), ["own", "scratch", "secret"]);
}

#[test]
fn memory_is_counted_over_all_that_an_entrant_starts() {
    if !has_bubblewrap() {
        return;
    }
    let scratch = Scratch::new();
    scratch
        .write("class/hog/bot.py", "import os, time\nos.fork(); os.fork()\nheld = b'x' * 80_000_000\ntime.sleep(60)");
    let results = scratch.results("league class --with greedy --with random --games 4 --sandbox --memory 200MB");
    assert!(entrant(&results, "hog")["reason"].as_str().unwrap().contains("over 200 MB"), "{results}");
}

#[test]
fn without_bubblewrap_no_bot_is_run() {
    let scratch = Scratch::new();
    scratch.enter("class/mine", "0 counted");
    std::fs::create_dir(scratch.path("alive")).unwrap();
    for line in ["league class --with greedy", "run dir:class/mine greedy", "check-bot dir:class/mine"] {
        let output = scratch.command(&format!("{line} --sandbox")).env("PATH", scratch.path("")).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains("needs bubblewrap"), "{line}");
    }
    if has_bubblewrap() {
        scratch.fails(&format!("run 'exec:{} class/mine/rider.py' greedy --sandbox", python()), 2, &["dir:FOLDER"]);
    }
    assert_eq!(std::fs::read_dir(scratch.path("alive")).unwrap().count(), 0);
}
