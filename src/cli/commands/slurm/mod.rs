//! `shell-sprint slurm`

mod options;
mod script;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use shell_sprint_engine::suggestion;
use shell_sprint_sim::{Error, MAX_SHARDS};

use self::script::{SHARDS, Submission};
use crate::cli::{command_line, console, values};
use crate::jobs::Merge;
use crate::jobs::options::draw_seed;
use crate::store::{self, TranscriptKind};

/// Submit a run to Slurm, as a job array of shards and a merge that follows them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of tasks in the array
    #[arg(long, value_name = "N", value_parser = shards)]
    shards: u64,

    /// An option for sbatch, for the shards and the merge. Repeat it for more
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    sbatch: Vec<String>,

    /// An option for sbatch, for the merge alone
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    merge_sbatch: Vec<String>,

    /// Run at most this many shards at a time
    #[arg(long, value_name = "N", value_parser = shards)]
    at_once: Option<u64>,

    /// Print the script that submits the jobs, and submit nothing
    #[arg(long)]
    print: bool,

    /// A run, balance or sweep as you would type it, with an --out that every node can reach. With --resume, it goes on
    /// with an earlier submission or extends it
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<String>,
}

const GO_ON: &str = "Add --resume to go on with that submission, or choose another place.";
const EXAMPLES: &str = "Examples:
  shell-sprint slurm --shards 100 run mc greedy --games 1G --out results
  shell-sprint slurm --shards 20 --sbatch=--cpus-per-task=16 \\
      --sbatch=--time=2:00:00 sweep --vary stones=6..12 --out stones
  shell-sprint slurm --shards 8 --print balance --out deck > submit.sh";

fn shards(text: &str) -> Result<u64, String> {
    values::within(text, 1, MAX_SHARDS)
}

impl Args {
    /// `parse` checks a command and gives those of its flags that `merge` takes too. `execute` carries a command out.
    pub fn execute(
        self,
        program: Option<&Path>,
        parse: impl Fn(&[String]) -> Result<Vec<String>, Error>,
        execute: impl Fn(&[String]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let print = self.print;
        let script = self.check(program, parse, execute)?.script()?;
        if print { console::print(&script) } else { submit(&script) }
    }

    /// Finds here whatever would make every task fail after its wait in the queue.
    fn check(
        self,
        program: Option<&Path>,
        parse: impl Fn(&[String]) -> Result<Vec<String>, Error>,
        execute: impl Fn(&[String]) -> Result<(), Error>,
    ) -> Result<Submission, Error> {
        let mut words = self.command;
        if !Merge::COMMANDS.contains(&&*words[0]) {
            let remedy = suggestion(&words[0], Merge::COMMANDS);
            return Err(Error::BadInput(format!("`{}` cannot be split into shards. {remedy}", words[0])));
        }
        options::check(&self.sbatch, &self.merge_sbatch)?;
        parse(&words)?;
        let mut take = |flag, has_value| command_line::take(&mut words, flag, has_value);
        for (flag, has_value, remedy) in [
            ("--shard", true, "--shards does that"),
            ("--force", false, "Remove the old results yourself, or choose another --out"),
            ("--dry-run", false, "Put --print before the command"),
        ] {
            if take(flag, has_value).is_some() {
                return Err(Error::BadInput(format!("`slurm` takes no {flag}. {remedy}.")));
            }
        }
        let out = take("--out", true).ok_or_else(|| {
            Error::BadInput("the command needs --out, with a folder that every node can reach.".into())
        })?;
        let resume = take("--resume", false).is_some();
        let transcripts = TranscriptKind::BOTH.map(|kind| take(kind.flag(), true));
        let seed = take("--seed", true);
        let shards = Path::new(&out).join(SHARDS);
        if !resume && shards.exists() {
            return Err(Error::BadInput(format!("{} exists already. {GO_ON}", shards.display())));
        }
        let merge_flags = parse(&words)?;
        // The first shard that has saved anything stands for all.
        let folder = |index: u64| shards.join(index.to_string());
        let saved = (0..self.shards).find_map(|index| Some((index, store::saved_plan(&folder(index))?)));
        let seed = seed.unwrap_or_else(|| saved.as_ref().map_or_else(draw_seed, |(_, plan)| plan.seed).to_string());
        // A shard that has saved nothing must have the bot of the others, though the default may have changed.
        if let Some(bot) = saved.as_ref().and_then(|(_, plan)| plan.study_bot()) {
            let bot = command_line::take(&mut words, "--bot", true).unwrap_or(bot.to_owned());
            command_line::add(&mut words, format!("--bot={bot}"));
        }
        command_line::add(&mut words, format!("--seed={seed}"));

        let submission = Submission {
            program: text(program.map_or_else(std::env::current_exe, std::path::absolute), "this program")?,
            directory: text(std::env::current_dir(), "the current folder")?,
            words,
            merge_flags,
            seed,
            out,
            transcripts,
            shards: self.shards,
            at_once: self.at_once,
            sbatch: self.sbatch,
            merge_sbatch: self.merge_sbatch,
        };
        let mut trial = submission.shard_words(saved.map_or(0, |(index, _)| index));
        command_line::add(&mut trial, "--dry-run".into());
        execute(&trial)?;
        if !resume {
            let mut whole = submission.words.clone();
            submission
                .outputs()
                .into_iter()
                .chain(["--dry-run".into()])
                .for_each(|flag| command_line::add(&mut whole, flag));
            // The usual advice is --force, which `slurm` does not take.
            execute(&whole).map_err(|error| match error.to_string().split_once(" exists already") {
                Some((path, _)) => Error::BadInput(format!("{path} exists already. {GO_ON}")),
                None => error,
            })?;
        }
        Ok(submission)
    }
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
    match Command::new("/bin/sh").arg("-c").arg(script).stdin(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(Error::Failed("the jobs were not submitted. The message above says why.".into())),
        Err(error) => Err(Error::Failed(format!("cannot start /bin/sh: {error}. Pass --print to see the script."))),
    }
}
