//! The sandbox, tried on files and a listener that each test sets up.

use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use serde_json::{Value, json};

use super::entrant;
use crate::common::{Scratch, has_bubblewrap, lines_of_json, python};

const RIDER: &str = include_str!("../../../examples/rider.py");
const FEW_GAMES: &str = "league class --with greedy --players 2 --games 2 --set stones=3";

/// Says on standard error what it could do, and then plays.
const PROBE: &str = r#"
import json, os, socket, sys
secret, neighbour, port = sys.argv[1:]
def works(deed):
    try:
        deed()
        return True
    except (OSError, KeyError, ValueError):
        return False
print(json.dumps({
    "own": works(lambda: open("rider.py").read()),
    "scratch": works(lambda: open(os.path.join(os.environ["TMPDIR"], "notes"), "w").write("x")),
    "write": works(lambda: open(".new", "w").write("x")),
    "secret": works(lambda: open(secret).read()),
    "neighbour": works(lambda: open(neighbour).read()),
    "variable": works(lambda: os.environ["MARKING_KEY"]),
    "network": works(lambda: socket.create_connection(("127.0.0.1", int(port)), 5).close()),
    "descriptor": works(lambda: os.listdir(7)),
    "path": works(lambda: "".join(open(f"/proc/{pid}/environ").read() for pid in (os.getppid(), "self")).index("/marked")),
}), file=sys.stderr, flush=True)
exec(open("rider.py").read())
"#;

/// A shell that runs this script, in which `shell-sprint` is the binary.
fn in_a_shell(scratch: &Scratch, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &script.replace("shell-sprint", "\"$0\""), env!("CARGO_BIN_EXE_shell-sprint")]);
    shell.current_dir(scratch.path(""));
    shell
}

/// Makes an entrant that runs this Python before it plays.
fn enter_with(scratch: &Scratch, name: &str, setup: &str) {
    scratch.write(&format!("class/{name}/bot.py"), format!("{setup}\n{RIDER}"));
}

#[track_caller]
fn assert_all_are_rated(results: &Value) {
    for entrant in results["entrants"].as_array().unwrap() {
        assert!(entrant["status"] == "rated" && entrant["faults"] == 0, "{entrant}");
    }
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
        let mut shell = in_a_shell(&scratch, &format!("PATH=$PATH:/marked shell-sprint {line} 7<."));
        let output = shell.env("MARKING_KEY", "secret").env("TMPDIR", scratch.path("")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let told: Value = lines_of_json(scratch.read("table/stderr/probe.txt").split_once('\n').unwrap().1).remove(0);
        told.as_object()
            .unwrap()
            .iter()
            .filter(|(_, works)| **works == true)
            .map(|(deed, _)| deed.clone())
            .collect::<Vec<_>>()
    };
    for flags in ["", "--sandbox", "--sandbox-path class"] {
        assert_eq!(abilities(flags), ["own", "scratch"], "{flags}");
    }
    assert_eq!(abilities("--sandbox-path ."), ["own", "scratch", "secret"]);
    assert_eq!(abilities("--no-sandbox"), ["own", "scratch", "write", "secret", "neighbour", "network", "path"]);
    scratch.fails("league class --sandbox-path class/neighbour", 2, &["would show the entrant `neighbour`"]);
}

#[test]
fn memory_is_counted_wherever_an_entrant_keeps_it() {
    if !has_bubblewrap() {
        return;
    }
    let scratch = Scratch::new();
    let hogs = [
        ("forks", "os.fork(); os.fork(); held = b'x' * 40_000_000; time.sleep(60)"),
        ("memfd", "file = os.memfd_create('x')\nfor _ in range(200): os.write(file, bytes(1_000_000))"),
        (
            "files",
            "for name in ('/tmp/x', '/dev/shm/x'):\n    for _ in range(70): open(name, 'ab').write(bytes(1_000_000))",
        ),
        ("shared", "held = mmap.mmap(-1, 200_000_000)\nfor _ in range(200): held.write(bytes(1_000_000))"),
    ];
    for (name, setup) in hogs {
        enter_with(&scratch, name, &format!("import mmap, os, time\n{setup}"));
    }
    enter_with(
        &scratch,
        "threads",
        "import threading, time\nfor _ in range(300): threading.Thread(target=time.sleep, args=[60]).start()",
    );
    let results = scratch.results(&format!("{FEW_GAMES} --memory 100MB"));
    for (name, reason) in hogs.map(|(name, _)| (name, "over 100 MB")).into_iter().chain([("threads", "over 256")]) {
        assert!(entrant(&results, name)["reason"].as_str().unwrap().contains(reason), "{}", entrant(&results, name));
    }
}

#[test]
fn an_entrant_that_computes_between_its_turns_is_paused() {
    if !has_bubblewrap() {
        return;
    }
    let scratch = Scratch::new();
    let setup = "import os, signal, sys\nif not os.fork():\n    while True: pass\nsignal.signal(signal.SIGCONT, lambda *_: os.write(2, b'woken'))";
    enter_with(&scratch, "hog", setup);
    scratch.enter("class/thinker", "0 ponder");
    assert_all_are_rated(&scratch.results("league class --players 2 --games 8 --threads 1 --seed 1 --out table"));
    assert!(scratch.read("table/stderr/hog.txt").contains("woken"));
}

#[test]
fn ordinary_bots_just_work() {
    if !has_bubblewrap() {
        return;
    }
    let scratch = Scratch::new();
    enter_with(&scratch, "user", "import getpass, os, pwd\ngetpass.getuser(), pwd.getpwuid(os.getuid())");
    enter_with(
        &scratch,
        "threads",
        "import threading, time\nfor _ in range(200): threading.Thread(target=time.sleep, args=[600], daemon=True).start()",
    );
    enter_with(
        &scratch,
        "workers",
        "import os, time\ntable = b'x' * 60_000_000\nfor _ in range(3):\n    if not os.fork(): time.sleep(600)\ntime.sleep(0.3)",
    );
    enter_with(&scratch, "venv", "import sys\nassert sys.prefix == '/bot/.venv'");
    scratch.write("class/venv/bot.toml", "command = '.venv/bin/python bot.py'");
    scratch.write("class/node/bot.js", include_str!("languages/bot.js"));
    scratch.write("class/c/bot.c", include_str!("languages/bot.c"));
    scratch.write("class/java/Bot.java", include_str!("languages/Bot.java"));
    scratch.write("class/java/bot.toml", "command = 'java Bot'");
    for (name, build) in [
        ("venv", "python3 -m venv --without-pip .venv"),
        ("node", "node -v"),
        ("c", "cc -o bot bot.c"),
        ("java", "javac Bot.java"),
    ] {
        if !in_a_shell(&scratch, &format!("cd class/{name} && {build}")).output().unwrap().status.success() {
            assert!(std::env::var_os("CI").is_none(), "CI must be able to run `{build}`");
            std::fs::remove_dir_all(scratch.path(&format!("class/{name}"))).unwrap();
        }
    }
    assert_all_are_rated(&scratch.results(&format!("{FEW_GAMES} --memory 200MB")));
}

#[test]
fn a_virtual_environment_works_whether_it_is_shared_or_active_and_a_broken_one_is_named() {
    if !has_bubblewrap() {
        return;
    }
    let scratch = Scratch::new();
    enter_with(
        &scratch,
        "mine",
        "import os, sys, only_here\nassert 'shared' in sys.argv or not os.path.exists(sys.prefix + '/bin/activate')",
    );
    // Its Python is reached through a link in a folder that is not shared, as one from a version manager is.
    let script = r#"mkdir -p home/bin && ln -s "$(python3 -c 'import sys; print(sys.executable)')" home/bin/python3 &&
        home/bin/python3 -m venv --without-pip venv && cd venv/lib/python3*/site-packages && touch only_here.py"#;
    assert!(in_a_shell(&scratch, script).status().unwrap().success());
    let active =
        in_a_shell(&scratch, &format!(". venv/bin/activate && shell-sprint {FEW_GAMES} --format json")).output();
    assert_all_are_rated(&serde_json::from_slice(&active.unwrap().stdout).unwrap());
    scratch.write("class/mine/bot.toml", "command = 'python3 bot.py shared'");
    assert_all_are_rated(&scratch.results(&format!("{FEW_GAMES} --sandbox-path venv")));

    std::fs::remove_file(scratch.path("venv/bin/python3")).unwrap();
    symlink("/nowhere/python3", scratch.path("venv/bin/python3")).unwrap();
    scratch.fails(&format!("{FEW_GAMES} --sandbox-path venv"), 2, &["cannot run", "venv/bin/python3"]);
}

#[test]
fn a_machine_that_runs_short_is_not_an_entrants_fault_but_a_file_that_cannot_run_is() {
    let scratch = Scratch::new();
    (0..12).for_each(|number| scratch.enter(&format!("class/{number}"), "0"));
    for flags in ["--no-sandbox", "--sandbox"].into_iter().take(1 + usize::from(has_bubblewrap())) {
        let script = format!("ulimit -n 32; shell-sprint {FEW_GAMES} --out table {flags}");
        let output = in_a_shell(&scratch, &script).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && message.contains("ulimit"), "{message}");
        assert!(!scratch.path("table").exists());
    }
    scratch.write("odd/a/bot", [0xcf, 0xfa, 0xed, 0xfe, 0]);
    std::fs::set_permissions(scratch.path("odd/a/bot"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(entrant(&scratch.results("league odd --with greedy --no-sandbox"), "a")["status"], "broken");
}

#[test]
fn a_confined_bot_outlives_the_thread_that_started_it() {
    if !has_bubblewrap() {
        return;
    }
    let scratch = Scratch::new();
    scratch.enter("mine", "0");
    let rules = shell_sprint::Rules::sprint();
    let mut context = shell_sprint::BotContext::new(&rules, 2);
    context.sandbox = Some(Default::default());
    let spec = shell_sprint::Registry::builtin().spec(&format!("dir:{}", scratch.path("mine").display())).unwrap();
    let mut player = std::thread::spawn(move || spec.prepare(&context).unwrap()).join().unwrap().player();
    let key = shell_sprint::Key::from_seed(1);
    let mut game = shell_sprint::SteppedGame::new(shell_sprint::Game::deal(&rules, 2, key), key);
    while !game.is_over() {
        let play = game.choose(&mut player, |at| Err(at.fault)).unwrap();
        game.play(play).unwrap();
    }
}

#[test]
fn every_command_that_can_start_a_bot_takes_the_same_flags() {
    let scratch = Scratch::new();
    let help = scratch.ok("help");
    let commands = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let helps = commands.filter_map(|name| String::from_utf8(scratch.output(&format!("help {name}")).stdout).ok());
    let with_bots: Vec<String> =
        helps.filter(|help| ["BOT", "--move-time"].iter().any(|it| help.contains(it))).collect();
    assert!(with_bots.len() >= 14, "{}", with_bots.len());
    for help in with_bots {
        let flags = ["--move-time", "--start-time", "--game-time", "--sandbox-path", "--no-sandbox", "--memory"];
        assert!(flags.iter().all(|flag| help.contains(flag)), "{help}");
    }
    if has_bubblewrap() {
        enter_with(&scratch, "mine", "import os\nassert os.getcwd() == '/bot'");
        scratch.ok("run greedy random --games 2 --log log");
        scratch.ok("replay log --bot dir:class/mine --sandbox");
    }
}

#[test]
fn check_bot_confines_a_bot_under_every_rule_and_table_size() {
    if !has_bubblewrap() {
        return;
    }
    let scratch = Scratch::new();
    let trace = scratch.path("trace");
    enter_with(&scratch, "mine", &format!("try: open({trace:?}, 'w')\nexcept OSError: pass"));
    scratch.ok("check-bot dir:class/mine --games 1 --sandbox");
    assert!(!trace.exists());
    scratch.ok("check-bot dir:class/mine --games 1");
    assert!(trace.exists());
}

#[test]
fn without_bubblewrap_no_bot_is_run() {
    let scratch = Scratch::new();
    scratch.enter("class/mine", "0 counted");
    std::fs::create_dir(scratch.path("alive")).unwrap();
    for line in
        ["league class --with greedy", "run dir:class/mine greedy --sandbox", "check-bot dir:class/mine --sandbox"]
    {
        let output = scratch.command(line).env("PATH", scratch.path("")).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("needs bubblewrap") && message.contains("--no-sandbox") == line.starts_with("league"));
    }
    scratch.write("bwrap", "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1");
    std::fs::set_permissions(scratch.path("bwrap"), PermissionsExt::from_mode(0o755)).unwrap();
    let output = scratch.command("league class --with greedy").env("PATH", scratch.path("")).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(["Permission denied", "AppArmor", "--no-sandbox"].iter().all(|it| message.contains(it)), "{message}");
    if has_bubblewrap() {
        scratch.fails(&format!("run 'exec:{} class/mine/rider.py' greedy --sandbox", python()), 2, &["dir:FOLDER"]);
    }
    assert_eq!(std::fs::read_dir(scratch.path("alive")).unwrap().count(), 0);
}
