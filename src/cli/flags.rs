//! The names and the help of the flags that several commands share.
//!
//! Clap checks only which flags are there. Their values go to a job as text, so that Python gets the same defaults and
//! messages. A default that is stated here is for the help alone, and a test compares it with the job's.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use shell_sprint_jobs::Arguments;

use super::console;

/// A command, with the one line that describes it and the text that ends its help.
pub fn command(name: &'static str, about: &'static str, examples: impl Into<String>) -> Command {
    Command::new(name).about(about).after_help(examples.into()).allow_negative_numbers(true)
}

/// An argument without a flag. It must be given.
pub fn unnamed(value: &'static str, help: &'static str) -> Arg {
    let hint = match value {
        "DIR" | "FOLDER" => ValueHint::DirPath,
        _ if value.contains("FILE") || value == "LOG" => ValueHint::AnyPath,
        _ => ValueHint::Other,
    };
    Arg::new(value).value_name(value).help(help).value_hint(hint).value_parser(value_parser!(OsString)).required(true)
}

/// One or more arguments without a flag.
pub fn several(value: &'static str, help: &'static str) -> Arg {
    unnamed(value, help).action(ArgAction::Append)
}

/// A flag with a value. The job decides whether it may be repeated.
pub fn flag(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    several(value, help).id(name).long(name).required(false)
}

/// A flag without a value.
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

/// Flags that the help lists under one heading.
pub fn group(heading: &'static str, flags: impl IntoIterator<Item = Arg>) -> Vec<Arg> {
    flags.into_iter().map(|flag| flag.help_heading(heading)).collect()
}

/// The name of the command and its arguments. `words` begin with the program's name.
pub fn parse(
    mut program: Command,
    words: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> Result<(String, Arguments), clap::Error> {
    let matches = program.try_get_matches_from_mut(words)?;
    let (name, matches) = matches.subcommand().expect("clap insists on one");
    let mut given = typed(program.find_subcommand(name).expect("clap has found it"), matches);
    given.monitor = console::notices();
    Ok((name.to_owned(), given))
}

/// What was typed after a command's name, in that order.
fn typed(command: &Command, matches: &ArgMatches) -> Arguments {
    let mut given = Vec::new();
    for flag in command.get_arguments() {
        let id = flag.get_id().as_str();
        if matches.try_contains_id(id).is_ok() && matches.value_source(id) == Some(ValueSource::CommandLine) {
            let name = flag.get_long().unwrap_or(Arguments::UNNAMED);
            let values = matches.get_raw(id).into_iter().flatten();
            let values = values.map(|value| (name, flag.get_action().takes_values().then_some(value)));
            given.extend(matches.indices_of(id).into_iter().flatten().zip(values));
        }
    }
    given.sort();
    let mut arguments = Arguments::default();
    given.into_iter().for_each(|(_, (name, value))| arguments.add(name, value));
    arguments
}

pub fn log_to_read() -> Arg {
    unnamed("LOG", "A log from this program or any other. `-` is standard input")
}

pub fn seed() -> Arg {
    flag("seed", "N", "The seed of every deal. Without it, one is drawn and printed")
}

pub fn format(help: &'static str) -> Arg {
    flag("format", "FORMAT", help).value_parser(["table", "json", "csv"]).default_value("table")
}

pub fn rules() -> Vec<Arg> {
    let flags = [
        flag("rules", "FILE|PRESET", "A rules file, or the preset `sprint` (the default) or `classic`"),
        flag(
            "deck",
            "FILE",
            "The whole deck: a CSV file with the columns `card,count`, a grid, a list, or an .xlsx or .ods workbook",
        ),
        flag("set", "KEY=VALUE", "Change one key, as in `--set stones=10 --set deck.red++=3 --set stone.4.steps=-1`"),
    ];
    group("Rules", flags)
}

/// What outside bots are allowed.
pub fn outside_bots() -> Vec<Arg> {
    let flags = [
        flag("move-time", "TIME", "How long an outside bot may take over a move").default_value("5s"),
        flag("start-time", "TIME", "How long it may take to start. The default is 30s, or 5s more than --move-time"),
        flag("game-time", "TIME", "How long it may think in a whole game. By default there is no limit"),
        switch(
            "sandbox",
            "Confine each dir: bot to its own folder and the system's programs, with no network. Needs \
                           bubblewrap. A league does so by default",
        ),
        switch("no-sandbox", "Let dir: bots do whatever you can, even in a league"),
        flag("memory", "SIZE", "The memory of a bot in the sandbox. The default is 1GB. It implies --sandbox"),
        flag(
            "sandbox-path",
            "DIR",
            "One more folder that bots in the sandbox may read, such as a Python environment. Its \
                                     `bin` leads their PATH. It implies --sandbox",
        ),
    ];
    group("Outside bots", flags)
}

/// What changes the speed, and nothing else.
pub fn speed() -> Vec<Arg> {
    let flags = [
        flag("threads", "N", "The default is every CPU that the process may use, or that Slurm gave it"),
        flag("simd", "SET", "The vector instructions to use: auto, avx512, avx2, neon or off").default_value("auto"),
    ];
    group("Speed", flags)
}

/// What is written of each game.
pub fn transcripts() -> Vec<Arg> {
    let flags = [
        flag(
            "log",
            "FILE",
            "Write every game, move by move, as JSON Lines. With `-`, it has standard output to itself",
        ),
        flag("records", "FILE", "Write a CSV row for each seat of each game. `-` is as for --log"),
    ];
    group("Output", flags)
}

/// The flags of every command that has checkpoints.
pub fn resumable() -> Vec<Arg> {
    let output = [
        format("The form of standard output. CSV is the main table alone"),
        flag(
            "out",
            "DIR",
            "Write results.json, a CSV for each table and report.html to this folder, and save progress there",
        ),
        switch("force", "Replace outputs that exist already"),
    ];
    let long_runs = [
        switch("resume", "Go on with the run in --out, or start it. With a larger --games, extend it"),
        switch("same-bots", "Resume or merge though an outside bot's files differ, since it plays as it did"),
        flag("shard", "I/N", "Play part I (from 0) of N, for `merge`. For run, balance, sweep and series, with --seed"),
        switch("dry-run", "Check the command and its files, and play nothing"),
    ];
    let on_fault = flag("on-fault", "stop|forfeit", "What a bot's fault does: stop the run, or forfeit that game")
        .default_value("stop");
    [
        group("Games", [seed()]),
        group("Output", output),
        group("Long runs", long_runs),
        outside_bots(),
        group("Outside bots", [on_fault]),
        speed(),
    ]
    .concat()
}
