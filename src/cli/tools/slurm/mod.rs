//! `shell-sprint slurm`

mod options;
mod script;

use std::path::{Path, PathBuf};
use std::process::{self, Stdio};

use clap::Command;
use shell_sprint_bots::Registry;
use shell_sprint_engine::suggestion;
use shell_sprint_jobs::limits::{Limit, SEED};
use shell_sprint_jobs::{Arguments, Merge, draw_seed, store};
use shell_sprint_sim::{Error, MAX_SHARDS};

use self::script::{SHARDS, Submission};
use crate::cli::flags::{command, flag, parse, several, switch};
use crate::cli::{console, showing};

const GO_ON: &str = "Add --resume to go on with that submission, or choose another place.";

pub fn definition() -> Command {
    let examples = "Examples:
  shell-sprint slurm --shards 100 run mc greedy --games 1G --out results
  shell-sprint slurm --shards 20 --sbatch=--cpus-per-task=16 \\
      --sbatch=--time=2:00:00 sweep --vary stones=6..12 --out stones
  shell-sprint slurm --shards 8 --print balance --out deck > submit.sh";
    let submitted = "A run, balance, sweep or series as you would type it, with an --out that every node can reach. With \
                     --resume, it goes on with an earlier submission or extends it";
    command("slurm", "Submit a run to Slurm, as a job array of shards and a merge that follows them", examples)
        .arg(flag("shards", "N", "The number of tasks in the array").required(true))
        .arg(
            flag("sbatch", "OPTION", "An option for sbatch, for the shards and the merge. Repeat it for more")
                .allow_hyphen_values(true),
        )
        .arg(flag("merge-sbatch", "OPTION", "An option for sbatch, for the merge alone").allow_hyphen_values(true))
        .arg(flag("at-once", "N", "Run at most this many shards at a time"))
        .arg(switch("print", "Print the script that submits the jobs, and submit nothing"))
        .arg(several("COMMAND", submitted).num_args(1..).trailing_var_arg(true))
}

/// `script` is the file that starts this program, if that is not the process's own.
pub fn execute(
    mut own: Arguments,
    registry: &Registry,
    program: &Command,
    script: Option<PathBuf>,
) -> Result<(), Error> {
    let is_only_printed = own.switch("print")?;
    let script = check(own, registry, program, script)?.script()?;
    if is_only_printed { console::print(&script) } else { submit(&script) }
}

/// The command that is to be submitted.
fn submitted(program: &Command, words: &[String]) -> Result<(String, Arguments), Error> {
    if !Merge::COMMANDS.contains(&&*words[0]) {
        let remedy = suggestion(&words[0], Merge::COMMANDS);
        return Err(Error::BadInput(format!("`{}` cannot be split into shards. {remedy}", words[0])));
    }
    let (command, given) = parse(program.clone(), ["shell-sprint".into()].iter().chain(words)).map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        let message = error.to_string();
        let message = message.trim_start_matches("error: ").trim_end();
        Error::BadInput(format!("{message}\nThe options of `slurm` itself go before `{}`.", words[0]))
    })?;
    let refused = [
        ("shard", "--shards does that"),
        ("force", "Remove the old results yourself, or choose another --out"),
        ("dry-run", "Put --print before the command"),
    ];
    match refused.into_iter().find(|(name, _)| given.has(name)) {
        Some((name, remedy)) => Err(Error::BadInput(format!("`slurm` takes no --{name}. {remedy}."))),
        None => Ok((command, given)),
    }
}

/// Finds here whatever would make every task fail after its wait in the queue.
fn check(
    mut own: Arguments,
    registry: &Registry,
    program: &Command,
    script: Option<PathBuf>,
) -> Result<Submission, Error> {
    let shards = own.number(Limit::whole("shards", 1..=MAX_SHARDS))?.expect("clap insists on it");
    let at_once = own.number(Limit::whole("at-once", 1..=MAX_SHARDS))?;
    let (sbatch, merge_sbatch) = (own.values("sbatch")?, own.values("merge-sbatch")?);
    options::check(&sbatch, &merge_sbatch)?;
    let (command, mut given) = submitted(program, &own.values(Arguments::UNNAMED)?)?;
    let out: String = given
        .value("out")?
        .ok_or_else(|| Error::BadInput("the command needs --out, with a folder that every node can reach.".into()))?;
    let (resume, seed) = (given.switch("resume")?, given.number(SEED)?);
    let transcripts = [given.value("log")?, given.value("records")?];
    let folder = Path::new(&out).join(SHARDS);
    if !resume && folder.exists() {
        return Err(Error::BadInput(format!("{} exists already. {GO_ON}", folder.display())));
    }
    // These are read off the definition of `merge`, so that no flag can be forgotten.
    let merge = program.find_subcommand("merge").expect("there is such a command");
    let merge_flags = given.only(|name| merge.get_arguments().any(|flag| flag.get_long() == Some(name))).words();
    // The first shard that has saved anything stands for all.
    let saved = (0..shards).find_map(|index| Some((index, store::saved_plan(&folder.join(index.to_string()))?)));
    let seed = seed.or(saved.as_ref().map(|(_, plan)| plan.seed)).unwrap_or_else(draw_seed);
    // A shard that has saved nothing must have the bot of the others, though the default may have changed.
    if let Some(bot) = saved.as_ref().and_then(|(_, plan)| plan.study_bot()).filter(|_| !given.has("bot")) {
        given.add("bot", Some(bot));
    }
    given.add("seed", Some(seed.to_string()));

    let submission = Submission {
        program: text(script.map_or_else(std::env::current_exe, std::path::absolute), "this program")?,
        directory: text(std::env::current_dir(), "the current folder")?,
        command,
        words: given.words(),
        merge_flags,
        seed,
        out,
        transcripts,
        shards,
        at_once,
        sbatch,
        merge_sbatch,
    };
    let dry_run = |flags: Vec<String>| {
        let start = ["shell-sprint", &submission.command, "--dry-run"].map(String::from);
        let (command, given) = parse(program.clone(), [&start[..], &flags, &submission.words].concat())
            .expect("clap has taken these words");
        showing::carry_out(&command, given, registry)
    };
    dry_run(submission.shard_flags(&saved.map_or(0, |(index, _)| index).to_string(), &submission.shards_folder()))?;
    if !resume {
        // The usual advice is --force, which `slurm` does not take.
        dry_run(submission.outputs()).map_err(|error| match error.to_string().split_once(" exists already") {
            Some((path, _)) => Error::BadInput(format!("{path} exists already. {GO_ON}")),
            None => error,
        })?;
    }
    Ok(submission)
}

fn text(path: std::io::Result<PathBuf>, what: &str) -> Result<String, Error> {
    let path = path.map_err(|error| Error::Failed(format!("cannot find {what}: {error}")))?;
    path.into_os_string()
        .into_string()
        .map_err(|_| Error::BadInput(format!("the path of {what} is not Unicode. Move it to one that is.")))
}

/// Runs the very script that `--print` shows.
fn submit(script: &str) -> Result<(), Error> {
    let paths = std::env::var_os("PATH").unwrap_or_default();
    if !std::env::split_paths(&paths).any(|folder| folder.join("sbatch").is_file()) {
        return Err(Error::BadInput(
            "there is no `sbatch` here. Run this on the cluster, or pass --print to see the script.".into(),
        ));
    }
    match process::Command::new("/bin/sh").arg("-c").arg(script).stdin(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(Error::Failed("the jobs were not submitted. The message above says why.".into())),
        Err(error) => Err(Error::Failed(format!("cannot start /bin/sh: {error}. Pass --print to see the script."))),
    }
}
