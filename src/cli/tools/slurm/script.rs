//! The shell script that submits the jobs.

use shell_sprint_reports::words::shell_word;
use shell_sprint_sim::{Error, TranscriptKind};

use super::options::{CLUSTERS, take_dependency};

/// The folder in `--out` that holds a folder for each shard.
pub const SHARDS: &str = "shards";
/// The folder in `--out` for what the jobs print.
const OUTPUT: &str = "slurm";
/// The log and the records in a shard's folder.
const FILE_NAMES: [&str; 2] = ["games.jsonl", "records.csv"];

pub struct Submission {
    pub program: String,
    pub directory: String,
    pub command: String,
    /// The command's arguments, with its seed and without its outputs.
    pub words: Vec<String>,
    /// The flags among the words that `merge` takes too.
    pub merge_flags: Vec<String>,
    pub seed: u64,
    pub out: String,
    /// Where the merge writes the log and the records.
    pub transcripts: [Option<String>; 2],
    pub shards: u64,
    pub at_once: Option<u64>,
    pub sbatch: Vec<String>,
    pub merge_sbatch: Vec<String>,
}

fn quoted(text: &str) -> String {
    shell_word(text).into()
}

fn all_quoted<'a>(words: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    words.into_iter().map(|word| quoted(word)).collect()
}

/// A command on lines of about 80 columns.
fn wrapped(words: &[String], indent: &str) -> String {
    let mut lines = vec![format!("{indent}{}", words[0])];
    for word in &words[1..] {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 77 => *line += &format!(" {word}"),
            _ => lines.push(format!("{indent}  {word}")),
        }
    }
    lines.join(" \\\n")
}

impl Submission {
    /// The folder of `--out`, in a form that no program takes for an option.
    fn out(&self) -> String {
        format!("{}{}", if self.out.starts_with('-') { "./" } else { "" }, self.out.trim_end_matches('/'))
    }

    fn absolute_out(&self) -> String {
        std::path::Path::new(&self.directory).join(self.out()).to_string_lossy().into_owned()
    }

    pub fn shards_folder(&self) -> String {
        format!("{}/{SHARDS}", self.out())
    }

    /// The flags that make the command a shard's.
    pub fn shard_flags(&self, index: &str, shards_folder: &str) -> Vec<String> {
        let folder = format!("{shards_folder}/{index}");
        let wanted = TranscriptKind::BOTH.into_iter().filter(|&kind| self.transcripts[kind as usize].is_some());
        let files = wanted.map(|kind| format!("{}={folder}/{}", kind.flag(), FILE_NAMES[kind as usize]));
        let flags = [format!("--shard={index}/{}", self.shards), format!("--out={folder}"), "--resume".into()];
        flags.into_iter().chain(files).collect()
    }

    /// The flags that name the outputs of the whole run.
    pub fn outputs(&self) -> Vec<String> {
        let files = TranscriptKind::BOTH.iter().zip(&self.transcripts);
        let files = files.filter_map(|(kind, path)| Some(format!("{}={}", kind.flag(), path.as_ref()?)));
        [format!("--out={}", self.out())].into_iter().chain(files).collect()
    }

    fn merge_command(&self) -> Vec<String> {
        let flags = [self.outputs(), vec!["--resume".into()], self.merge_flags.clone()].concat();
        let shards = format!("{}/*/", quoted(&self.shards_folder()));
        [vec!["merge".into(), shards], all_quoted(&flags)].concat()
    }

    /// A call of sbatch that is given its job on standard input. The user's options come last, so that they count.
    fn job(&self, name: &str, output: &str, own: &[String], users: &[&String], command: Vec<String>) -> String {
        // Slurm reads `%` in a file's name as the start of a pattern, and a relative one from the folder of `--chdir`.
        let out = self.absolute_out().replace('%', "%%");
        let output = quoted(&format!("--output={out}/{OUTPUT}/{output}.out"));
        let options = ["sbatch", "--parsable", "--requeue", "--open-mode=append"].map(String::from);
        let options = [&options[..], &[format!("--job-name={name}"), output], own, &all_quoted(users.iter().copied())];
        let sbatch = wrapped(&options.concat(), "  ");
        let directory = quoted(&self.directory);
        let command = wrapped(&[vec!["exec".into(), quoted(&self.program)], command].concat(), "");
        format!("{sbatch} <<'JOB'\n#!/bin/sh\ncd {directory} || exit\n{command}\nJOB")
    }

    pub fn script(&self) -> Result<String, Error> {
        // A line of the user's own could end the job's text, or be read as a directive to Slurm.
        let texts = [&self.program, &self.directory, &self.out].into_iter().chain(self.transcripts.iter().flatten());
        let mut texts = texts.chain(&self.words).chain(&self.sbatch).chain(&self.merge_sbatch);
        if let Some(text) = texts.find(|text| text.contains(char::is_control)) {
            return Err(Error::BadInput(format!("{text:?} cannot stand in a job script. Write it on one line.")));
        }
        if cfg!(unix) && self.absolute_out().contains('\\') {
            return Err(Error::BadInput("Slurm cannot write to a folder with `\\` in its name. Change --out.".into()));
        }

        let name = format!("shell-sprint-{}", self.command);
        let out = self.out();
        let shards = quoted(&self.shards_folder());
        let limit = self.at_once.map(|limit| format!("%{limit}")).unwrap_or_default();
        let array = self.job(
            &name,
            "shard-%a",
            &[format!("--array=0-{}{limit}", self.shards - 1)],
            &Vec::from_iter(&self.sbatch),
            [
                vec![self.command.clone()],
                self.shard_flags("\"$SLURM_ARRAY_TASK_ID\"", &shards),
                all_quoted(&self.words),
            ]
            .concat(),
        );
        let mut options = [&self.sbatch[..], &self.merge_sbatch].concat();
        // The shards' cluster is the one that sbatch chose among the user's.
        options.retain(|option| !CLUSTERS.is(option));
        let also =
            take_dependency(&mut options, &self.sbatch)?.map(|list| quoted(&format!(",{list}"))).unwrap_or_default();
        let own = [format!("--dependency=afterany:\"$1\"{also}"), "${2:+\"--clusters=$2\"}".into()];
        let merge = self.job(&format!("{name}-merge"), "merge", &own, &Vec::from_iter(&options), self.merge_command());
        let directory = quoted(&self.directory);
        let output = quoted(&format!("{out}/{OUTPUT}"));
        let out = quoted(&out);
        let Self { shards: count, seed, .. } = self;
        Ok(format!(
            r#"#!/bin/sh
# Submits {count} shards and their merge. Run it with sh, not with sbatch.
# Run again, it goes on from what the shards have saved.
set -eu
cd {directory}
mkdir -p {output}

submit_shards() {{
{array}
}}

# It starts however the shards ended, and names any that did not finish.
submit_merge() {{
{merge}
}}

# sbatch prints ID, or ID;CLUSTER.
answer=$(submit_shards) || {{
  most=$(scontrol show config 2>/dev/null | sed -n 's/^MaxArraySize *= *//p')
  if [ "${{most:-1001}}" -lt {count} ]; then
    echo "Slurm's MaxArraySize is ${{most:-usually 1001}}. Give no more --shards than that." >&2
  fi
  exit 1
}}
array=${{answer%%;*}}
cluster=${{answer#"$array"}}
cluster=${{cluster#;}}
case $array in '' | *[!0-9]*)
  echo "sbatch printed no job ID, so the merge was not submitted. See squeue." >&2
  exit 1
esac
merge=$(submit_merge "$array" "$cluster") || {{
  scancel ${{cluster:+"--clusters=$cluster"}} "$array"
  exit 1
}}
mkdir -p {shards}
echo "Submitted job $array: {count} shards, with seed {seed}."
echo "Submitted job ${{merge%%;*}}: their merge."
printf 'The results will be in %s, and what the jobs print in %s.\n' \
  {out} {output}
"#
        ))
    }
}
