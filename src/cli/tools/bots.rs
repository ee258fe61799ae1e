//! `shell-sprint bots`

use clap::Command;
use serde_json::json;
use shell_sprint_bots::{BotKind, Registry};
use shell_sprint_jobs::Arguments;
use shell_sprint_reports::{Column, Format, Table, csv, terminal};
use shell_sprint_sim::Error;

use crate::cli::flags::{command, format};
use crate::cli::{console, showing};

const USAGE: &str = "Name a bot as [LABEL=]NAME[:KEY=VALUE,...], as in blind=mc:rollouts=512,infer=off. A program in any \
                     language is [LABEL=]exec:COMMAND, or dir:FOLDER to run it in a folder of its own. Cost is roughly the time that a seat takes, where random takes 1.";

pub fn definition() -> Command {
    let examples = "Examples:\n  shell-sprint bots\n  shell-sprint bots --format json";
    command("bots", "List the bots, with their options and relative cost", examples)
        .arg(format("The form of standard output"))
}

pub fn execute(mut given: Arguments, registry: &Registry) -> Result<(), Error> {
    let kinds = registry.kinds();
    console::print(&match &*showing::format(&mut given)? {
        "json" => format!("{:#}\n", json!({ "format": 1, "bots": kinds.iter().map(as_json).collect::<Vec<_>>() })),
        "csv" => csv::render(&table(kinds)),
        _ => kinds.iter().map(described).collect::<String>() + &terminal::wrapped(USAGE, 0),
    })
}

fn described(kind: &BotKind) -> String {
    let mut text = format!("{} (version {}, cost {})\n", kind.name(), kind.version, kind.cost);
    text += &terminal::wrapped(kind.summary, 2);
    for option in &kind.options {
        text +=
            &terminal::wrapped(&format!("{}: {}; default {}", option.name, option.values(), option.default_text()), 4);
        text += &terminal::wrapped(option.help, 6);
    }
    text + "\n"
}

fn as_json(kind: &BotKind) -> serde_json::Value {
    let options = kind.options.iter().map(|option| {
        json!({ "name": option.name, "default": option.default_text(), "values": option.values(), "help": option.help })
    });
    json!({
        "name": kind.name(),
        "version": kind.version.to_string(),
        "cost": kind.cost,
        "summary": kind.summary,
        "options": options.collect::<Vec<_>>(),
    })
}

fn table(kinds: &[BotKind]) -> Table {
    let row = |kind: &BotKind| {
        let defaults: Vec<String> =
            kind.options.iter().map(|option| format!("{}={}", option.name, option.default_text())).collect();
        vec![
            kind.name().into(),
            kind.version.to_string().into(),
            kind.cost.into(),
            defaults.join(",").into(),
            kind.summary.into(),
        ]
    };
    let columns = ["bot", "version", "cost", "options", "summary"].map(|key| Column::new(key, key, Format::Text));
    Table { rows: kinds.iter().map(row).collect(), ..Table::new("bots", "Bots", columns) }
}
