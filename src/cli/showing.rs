//! Carrying out a job in a terminal: its progress, Ctrl-C and its results.

use shell_sprint_bots::Registry;
use shell_sprint_jobs::store::is_standard_output;
use shell_sprint_jobs::{Arguments, JobError, Output, Request};
use shell_sprint_reports::words::counted;
use shell_sprint_sim::{Error, printable_json};

use super::{console, progress, signals};

/// Takes `--format`, whose value clap has checked.
pub fn format(given: &mut Arguments) -> Result<String, Error> {
    Ok(given.value("format")?.unwrap_or_default())
}

/// Carries out the job of a command, and prints its results.
pub fn carry_out(command: &str, mut given: Arguments, registry: &Registry) -> Result<(), Error> {
    let (format, is_dry_run) = (format(&mut given)?, given.switch("dry-run")?);
    let mut files = given.clone();
    let mut files = ["log", "records", "decisions"].into_iter().flat_map(|name| files.paths(name));
    let is_standard_output_taken = files.any(|path| is_standard_output(&path));
    let request = Request::new(command, given, registry)?;
    let monitor = console::notices().with_cancel(signals::watch());
    let monitor = match command {
        "check-bot" => monitor.with_progress(progress::spinner("Checking")),
        _ => monitor.with_progress(progress::bar()),
    };
    if is_dry_run {
        return request.dry_run(monitor);
    }
    let show = |output: &Output<()>| {
        // A CSV file has no place for a seed that was drawn. These commands draw none, or keep theirs secret.
        let draws_seed = request.options.seed.is_none() && !["league", "review", "export", "merge"].contains(&command);
        if format == "csv" && draws_seed {
            console::say(&format!("Repeat this run with --seed {}.", output.seed));
        }
        let text = match &*format {
            "json" => printable_json(&format!("{:#}\n", output.json)),
            "csv" => output.csv(),
            _ => output.text(),
        };
        if is_standard_output_taken {
            console::say(text.trim_end());
            return Ok(());
        }
        console::print(&text)
    };
    match request.run(monitor) {
        Ok(output) => show(&output).and_then(|()| match output.json["bot"].as_str() {
            Some(bot) if output.json["passed"] == false => Err(Error::Failed(format!("bot `{bot}` has faults."))),
            _ => Ok(()),
        }),
        Err(JobError { error, output }) => {
            // The error is the one to tell, even if the results cannot be shown either.
            drop(output.as_deref().map(show));
            if error == Error::Interrupted {
                console::say(&interruption(command, output.map(|output| output.games), &request));
            }
            Err(error)
        }
    }
}

fn interruption(command: &str, games: Option<u64>, request: &Request) -> String {
    let games = match games {
        None => return "Interrupted, with no results to show.".into(),
        Some(0) => return "Interrupted before any game was counted. To start again, repeat the command.".into(),
        Some(games) => counted(games, "game"),
    };
    let flag = if command == "league" { "" } else { " with --resume" };
    match &request.options.out {
        _ if ["review", "export"].contains(&command) => format!("Interrupted after {games}."),
        Some(out) => {
            format!("Interrupted, with {games} saved in {}.\nTo go on, repeat the command{flag}.", out.display())
        }
        None => format!("Interrupted after {games}. With --out, a run can be resumed."),
    }
}
