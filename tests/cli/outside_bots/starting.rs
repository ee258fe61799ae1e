//! Commands: which program they name, and what happens when it does not start.

use shell_sprint::Registry;

use super::{PYTHON, scratch, unruly};

#[test]
fn a_missing_program_is_bad_input_and_makes_no_files() {
    let scratch = scratch();
    for (command, phrase) in [
        ("no-such-file", "no program `no-such-file`"),
        ("./no/such/file", "no program `./no/such/file`"),
        ("", "give the command"),
        ("rider.py", "not executable"),
        (".", "is a folder"),
        ("A=1 bot", "env A=1"),
        (&format!("{PYTHON} no-such-file.py"), "no file `no-such-file.py`"),
        (&format!("{PYTHON} \"rider.py"), "not closed"),
    ] {
        scratch.fails(&format!("run 'exec:{command}' greedy --on-fault forfeit --out out --log log"), 2, &[phrase]);
        assert!(!scratch.path("out").exists() && !scratch.path("log").exists());
    }
    scratch.fails("run 'python3 rider.py' greedy", 2, &["write 'exec:python3 rider.py'"]);
}

#[test]
fn a_bot_that_never_greets_scores_nothing_even_under_forfeit() {
    let scratch = scratch();
    scratch.write("broken.py", "import no_such_module");
    scratch.write("banner.py", "print('Welcome!')");
    for (script, phrase) in [("broken.py", "No module named 'no_such_module'"), ("banner.py", "It answered: Welcome!")]
    {
        let line = format!("run 'mine=exec:{PYTHON} {script}' greedy --on-fault forfeit --out out");
        scratch.fails(&line, 2, &["bot `mine` could not be started", r#""type":"hello""#, phrase]);
        assert!(!scratch.path("out/results.json").exists());
    }
}

#[test]
fn a_bot_that_never_reads_is_named() {
    scratch().fails(&format!("run {} greedy --start-time 1ms", unruly("deaf")), 2, &["bot `u`", "no answer within"]);
}

#[test]
fn a_space_in_a_path_runs_that_bot_and_no_shell_reads_the_command() {
    let scratch = scratch();
    scratch.write("my bots/a.py", include_str!("unruly.py"));
    scratch.write("my", "raise SystemExit('the wrong program')");
    let bot = format!(r#"exec:{PYTHON} "my bots/a.py" arguments $HOME * #1 --w=2 ; > stolen"#);
    let results = scratch.results(&format!("run '{bot}' greedy --games 2 --threads 1 --vouch"));
    assert!(results["strategies"].as_array().unwrap().iter().any(|row| row["name"] == bot));
    assert_eq!(
        scratch.read("arguments.json").trim(),
        r##"["arguments", "$HOME", "*", "#1", "--w=2", ";", ">", "stolen"]"##
    );
    assert!(!scratch.path("stolen").exists());
}

#[test]
fn the_version_follows_the_contents_of_the_files() {
    let scratch = scratch();
    let version = |name: &str, text: &str| {
        scratch.write(name, text);
        let bot = format!("exec:{PYTHON} '{}' --depth 2", scratch.path(name).display());
        Registry::builtin().spec(&bot).unwrap().identity().version
    };
    assert_eq!(version("a.py", "x = 1"), version("b.py", "x = 1"));
    assert_ne!(version("c.py", "x = 1"), version("d.py", "x = 2"));
}
