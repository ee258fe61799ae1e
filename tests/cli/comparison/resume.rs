use crate::common::Scratch;

#[test]
fn a_comparison_whose_cap_is_raised_ends_as_an_unbroken_one() {
    let scratch = Scratch::new();
    let line = "compare greedy random --alpha 1e-4 --seed 1";
    let unbroken = scratch.results(&format!("{line} --log unbroken.jsonl"));
    let saved = "--out out --log games.jsonl";
    assert_eq!(scratch.results(&format!("{line} {saved} --games 50"))["verdict"], "undecided");
    // Just short of the stop the verdict may show already, but no look is due there.
    scratch.ok(&format!("{line} {saved} --resume --games {}", super::count(&unbroken["games"]) - 8));
    for _ in 0..2 {
        assert_eq!(scratch.results(&format!("{line} {saved} --resume")), unbroken);
        assert!(scratch.read("games.jsonl") == scratch.read("unbroken.jsonl"));
    }
}

#[test]
fn a_race_whose_budget_is_raised_ends_as_an_unbroken_one() {
    let scratch = Scratch::new();
    let line = "tune learned --vary hide=0..2.5:0.25 --players 2 --set stones=3 --seed 2";
    scratch.ok(&format!("{line} --out out --games 300"));
    assert_eq!(scratch.results(&format!("{line} --out out --resume")), scratch.results(line));
}

/// Plays its first legal move. If there is a file `hang`, it hangs after as many messages as that says.
#[cfg(unix)]
const HANGER: &str = r#"
import json, pathlib, sys, time
hang = pathlib.Path("hang")
limit = int(hang.read_text()) if hang.exists() else None
for count, line in enumerate(sys.stdin):
    message = json.loads(line)
    if count == limit:
        pathlib.Path("hanging").touch()
        time.sleep(60)
    if message["type"] != "end":
        print(json.dumps(message["legal"][0] if "legal" in message else {"name": "hanger"}), flush=True)
"#;

#[cfg(unix)]
#[test]
fn an_interrupt_gives_partial_results_and_a_resume_the_whole() {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let compare = "compare 'exec:python3 hanger.py' greedy --players all --games 80";
    let tune = "tune 'exec:python3 hanger.py {w}' --vary w=1,2 --players 2 --games 40";
    for (line, messages) in [(compare, "1"), (compare, "60"), (tune, "1")] {
        let scratch = Scratch::new();
        let line = format!("{line} --set stones=3 --seed 3 --threads 1 --move-time 1m");
        scratch.write("hanger.py", HANGER);
        let unbroken = scratch.results(&line);
        scratch.write("hang", messages);
        let mut child =
            scratch.command(&format!("{line} --out out")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        while !scratch.path("hanging").exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(130), "{line}");
        assert!(text.contains("PARTIAL") && !text.contains("NaN") && !text.contains("inf"), "{text}");
        std::fs::remove_file(scratch.path("hang")).unwrap();
        assert_eq!(scratch.results(&format!("{line} --out out --resume")), unbroken);
    }
}
