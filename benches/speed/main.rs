//! Times whole runs of the binary in turn with a yardstick, and prints the ratios. `docs/speed.md` has the method.
//!
//! `cargo bench --bench speed -- PART WORDS` runs one part, and only its rows whose names contain one of the words.

#![allow(clippy::disallowed_methods, reason = "tests and benchmarks set up files of their own")]

mod commands;
mod inputs;
mod interfaces;
mod play;
mod plug_ins;
mod release;
mod rows;
mod threads;
mod timing;

use std::process::{Command, ExitCode};

/// Says from a row's name whether it is to be timed.
type Filter<'a> = &'a dyn Fn(&str) -> bool;

/// A name, and what times and prints its table.
type Part = (&'static str, fn(Filter));

/// The first is the default.
const PARTS: [Part; 5] = [
    ("play", play::print),
    ("commands", commands::print),
    ("threads", threads::print),
    ("release", release::print),
    ("memory", commands::print_memory),
];

fn main() -> ExitCode {
    match std::env::var(interfaces::ROLE).as_deref() {
        Ok(interfaces::COMMAND_LINE) => return plug_ins::command_line(),
        Ok(_) => return interfaces::run_job(),
        Err(_) => {}
    }
    let mut words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let part = PARTS.iter().find(|(name, _)| words.first().is_some_and(|word| word == name));
    let (_, print) = part.inspect(|_| drop(words.remove(0))).unwrap_or(&PARTS[0]);
    let results = timing::run(interfaces::command_line("run random --games 10")).results;
    println!("CPU: {}, using {}\n", cpu_name(), results["run"]["simd"].as_str().unwrap_or_default());
    print(&|name| words.is_empty() || words.iter().any(|word| name.contains(word)));
    inputs::clear();
    ExitCode::SUCCESS
}

fn cpu_name() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| Some(info.lines().find(|line| line.starts_with(name))?.split_once(": ")?.1.to_owned());
    let on_linux =
        || Some(format!("{} (family {}, model {})", field("model name")?, field("cpu family")?, field("model\t")?));
    let on_mac = || {
        let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    on_linux()
        .or_else(on_mac)
        .or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok())
        .unwrap_or(std::env::consts::ARCH.into())
}
