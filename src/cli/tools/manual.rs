//! `shell-sprint manual`

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use shell_sprint_sim::Error;

use crate::cli::{console, flags};

const EXAMPLES: &str = "Examples:
  shell-sprint manual > shell-sprint.1 && man ./shell-sprint.1
  shell-sprint manual > ~/.local/share/man/man1/shell-sprint.1";

const STATUSES: [(&str, &str); 4] = [
    ("0", "Done, whatever the verdict."),
    ("1", "Failed while running."),
    ("2", "Bad input."),
    ("130", "Interrupted."),
];

pub fn definition() -> Command {
    flags::command("manual", "Print the manual page of all commands, for `man`", EXAMPLES)
}

pub fn execute(program: Command) -> Result<(), Error> {
    let mut page = Vec::new();
    write_page(program, &mut page).expect("memory takes any text");
    console::print(&String::from_utf8_lossy(&page))
}

/// One page, so that there is one file to install.
fn write_page(program: Command, page: &mut Vec<u8>) -> io::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let manual = Man::new(program.clone()).title("SHELL-SPRINT");
    manual.render_title(page)?;
    manual.render_name_section(page)?;
    write_usage(&program, page)?;
    for command in program.get_subcommands().filter(|command| !command.is_hide_set()) {
        let title = format!("SHELL-SPRINT {}", command.get_name().to_uppercase());
        let about = command.get_long_about().or(command.get_about()).map(ToString::to_string).unwrap_or_default();
        Roff::new().control("SH", [&*title]).text([roman(about)]).to_writer(page)?;
        let mut usage = Vec::new();
        write_usage(command, &mut usage)?;
        page.write_all(String::from_utf8_lossy(&usage).replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    let mut statuses = Roff::new();
    statuses.control("SH", ["EXIT STATUS"]);
    for (status, meaning) in STATUSES {
        statuses.control("TP", []).text([roman(status)]).text([roman(meaning)]);
    }
    statuses.to_writer(page)
}

fn write_usage(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let usage = command.clone().render_usage().to_string();
    Roff::new().control("SH", ["SYNOPSIS"]).text([roman(usage.trim_start_matches("Usage: "))]).to_writer(page)?;
    Man::new(command.clone()).render_options_section(page)?;
    let after = command.get_after_long_help().or(command.get_after_help()).map(ToString::to_string).unwrap_or_default();
    let examples = after.strip_prefix("Examples:\n").unwrap_or(&after);
    Roff::new().control("SH", ["EXAMPLES"]).control("nf", []).text([roman(examples)]).control("fi", []).to_writer(page)
}
