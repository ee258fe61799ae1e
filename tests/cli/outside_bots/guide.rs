//! The guide "Write a bot", followed step by step.

use std::process::Command;

use super::PYTHON;
use super::rust_bot::climber;
use crate::common::{Scratch, project_file};

fn read(path: &str) -> String {
    std::fs::read_to_string(project_file(path)).unwrap()
}

/// The code blocks of one section: each one's language and text.
fn blocks(section: &str) -> Vec<(String, String)> {
    let guide = read("docs/write-a-bot.md");
    let section = guide.split("\n## ").find(|text| text.starts_with(section)).unwrap();
    let blocks = section.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    blocks.map(|(language, text)| (language.to_owned(), text.replace("\\\n", ""))).collect()
}

#[test]
fn the_python_steps_lead_to_the_verdict_shown() {
    let scratch = Scratch::new();
    let mut shown = String::new();
    for (language, text) in blocks("In Python") {
        match &*language {
            "python" if text.starts_with("def value") => {
                let bot = scratch.read("bot.py");
                let start = bot.find("def value").unwrap();
                let end = bot.find("\n\nfor line").unwrap();
                scratch.write("bot.py", [&bot[..start], &text, &bot[end..]].concat());
            }
            "python" => {
                assert!(read("examples/starter.py").ends_with(&text));
                scratch.write("bot.py", text);
            }
            "sh" if text == "cp bot.py old.py\n" => scratch.write("old.py", scratch.read("bot.py")),
            "sh" => {
                for line in text.lines() {
                    let line = line.strip_prefix("shell-sprint ").unwrap().replace("python3", PYTHON);
                    // One thread starts the fewest processes.
                    shown = scratch.ok(&if line.starts_with("compare") { line + " --threads 1" } else { line });
                }
            }
            _ => {
                for verdict in text.lines().map(|line| line.split(['+', '-']).next().unwrap().trim()) {
                    assert!(shown.contains(verdict), "the guide shows `{verdict}`, but the command prints\n{shown}");
                }
            }
        }
    }
    assert!(shown.contains("new played as in the log"), "{shown}");
}

#[test]
fn the_rust_steps_run_the_example() {
    let blocks = blocks("In Rust");
    let climber = climber();
    let block = |language| &blocks.iter().find(|(known, _)| known == language).unwrap().1;
    assert_eq!(*block("rust"), read("examples/climber.rs"));
    let mut shown = String::new();
    for line in block("sh").lines().map(|line| line.strip_prefix("cargo run --release -- ").unwrap()) {
        let cap = (!line.starts_with("check-bot")).then_some("--games=1000");
        let output = Command::new(&climber).args(line.split(' ')).args(cap).arg("--seed=1").output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        shown += &String::from_utf8(output.stdout).unwrap();
    }
    assert!(shown.contains("No fault") && shown.contains("climber is better than climber:height=0"), "{shown}");
}
