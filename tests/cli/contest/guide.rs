//! The guide "Run a contest", followed step by step.

use crate::common::{Scratch, has_bubblewrap, project_file};

#[test]
fn the_steps_lead_to_a_table_to_publish() {
    let scratch = Scratch::new();
    let guide = std::fs::read_to_string(project_file("docs/leagues.md")).unwrap();
    let guide = guide.split("\n## ").find(|section| section.starts_with("Run a contest")).unwrap();
    for example in ["examples/rider.py", "examples/starter.py"] {
        scratch.write(example, std::fs::read(project_file(example)).unwrap());
    }
    let mut script: String = guide.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0).collect();
    if !has_bubblewrap() {
        script = script.replace("league class", "league class --no-sandbox");
    }
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_shell-sprint")).parent().unwrap();
    let output = std::process::Command::new("sh")
        .args(["-ec", &script.replace("--games 2k", "--games 40").replace("--games 10k", "--games 80")])
        .env("PATH", format!("{}:/usr/bin:{}", binary.display(), std::env::var("PATH").unwrap()))
        .current_dir(scratch.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(
        scratch.read("site/index.html").contains("carol") && scratch.read("final/entrants.csv").contains("alice,rated")
    );
}
