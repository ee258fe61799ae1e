//! `dir:` bots.

use shell_sprint::Registry;

use crate::common::{Scratch, python};

const RIDER: &str = include_str!("../../../examples/rider.py");

#[test]
fn a_bot_runs_in_its_folder_and_is_named_for_it() {
    let scratch = Scratch::new();
    scratch.write("bots/my bot/bot.py", "exec(open('rider.txt').read())");
    scratch.write("bots/my bot/rider.txt", RIDER);
    let results = scratch.results("run 'dir:bots/my bot/' random --games 20 --seed 1");
    assert_eq!(results["strategies"][0]["name"], "my bot");
}

#[test]
fn the_version_covers_every_file_but_clutter_and_what_is_ignored() {
    let scratch = Scratch::new();
    let version_with = |file: &str| {
        scratch.write(&format!("mine/{file}"), file);
        Registry::builtin().spec(&format!("dir:{}", scratch.path("mine").display())).unwrap().identity().version
    };
    scratch.write("mine/bot.toml", "ignore = ['*.log', 'notes/']");
    let mut version = version_with("bot.py");
    for file in [".hidden", ".git/HEAD", "lib/__pycache__/a.pyc", "lib/run.log", "notes/a.txt", "bot.py~"] {
        assert_eq!(version_with(file), version, "{file}");
    }
    for file in ["lib/helper.py", "weights.bin"] {
        assert_ne!(std::mem::replace(&mut version, version_with(file)), version, "{file}");
    }
}

#[test]
fn settings_are_read_as_editors_save_them() {
    let scratch = Scratch::new();
    scratch.write("mine/main file.py", RIDER);
    let text = format!("# Mine\r\nCommand = ['{}', 'main file.py']\r\nauthor = 'Ж'\r\n", python());
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), wide] {
        scratch.write("mine/bot.toml", bytes);
        scratch.ok("run dir:mine random --games 2");
    }
}

#[test]
fn an_odd_folder_is_refused_with_its_remedy() {
    let scratch = Scratch::new();
    for (file, text, phrase) in [
        ("a/main.py", "", "Rename `main.py`"),
        ("b/.keep", "", "It is empty"),
        ("c/bot.toml", "comand = 'x'", "`command`"),
        ("d/bot.toml", "\ncommand = python3 x.py", "line 2"),
        ("e/bot.toml", "command = 3", "no whole command"),
        ("f/bot.toml", "command = 'no-such-program'", "no program `no-such-program`"),
        ("g/bot.toml", "ignore = 3", "list of names"),
        ("h", "", "is a file"),
    ] {
        scratch.write(file, text);
        scratch.fails(&format!("run dir:{} greedy", &file[..1]), 2, &[phrase]);
    }
    scratch.fails("run dir:nowhere greedy", 2, &["cannot open the folder `nowhere`"]);
    scratch.fails("run dir: greedy", 2, &["give its folder"]);
}
