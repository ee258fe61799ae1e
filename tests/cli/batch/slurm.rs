//! `slurm`, with a stand-in for sbatch that runs each job at once. `tests/slurm` has the test against the real one.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use super::RUN;
use crate::common::{Scratch, has_bubblewrap};

const SBATCH: &str = r#"#!/bin/sh
job=$(cat)
last=0
for option; do
  printf '%s\n' "$option" >>options
  case $option in
    --array=0-*) last=${option#--array=0-} ;;
    --refuse) echo 'sbatch: no such option' >&2; exit 1 ;;
  esac
done
task=0
while [ "$task" -le "${last%\%*}" ]; do
  SLURM_ARRAY_TASK_ID=$task sh -c "$job" >/dev/null || exit
  task=$((task + 1))
done
echo '41;cluster'
"#;

fn cluster() -> Scratch {
    let scratch = Scratch::new();
    for (name, script) in [("bin/sbatch", SBATCH), ("bin/scancel", "#!/bin/sh\necho \"$*\" >cancelled\n")] {
        scratch.write(name, script);
        std::fs::set_permissions(scratch.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    scratch
}

fn on_cluster(scratch: &Scratch, command: &mut Command) -> Output {
    let path = format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
    command.env("PATH", path).current_dir(scratch.path(".")).output().unwrap()
}

#[track_caller]
fn submit(scratch: &Scratch, line: &str) -> String {
    let output = on_cluster(scratch, &mut scratch.command(&format!("slurm {line}")));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_submission_equals_the_whole_run_and_extends() {
    let scratch = cluster();
    let options = "--shards 3 --at-once 2 --sbatch --time=5 --merge-sbatch=-c1";
    let files = "--log log --records rows";
    let said = submit(&scratch, &format!("{options} run random greedy --games 100 --out out {files}"));
    let seed = scratch.json("out/results.json")["seed"].take();
    assert!(said.contains(&format!("job 41: 3 shards, with seed {seed}.")), "{said}");
    scratch.assert_as_if_unbroken(&format!("run random greedy --games 100 --seed {seed}"));
    let given = scratch.read("options");
    assert!(given.contains("--array=0-2%2\n--time=5\n--parsable"), "{given}");
    assert!(given.ends_with("--dependency=afterany:41\n--clusters=cluster\n--time=5\n-c1\n"), "{given}");

    scratch.fails("slurm --shards 3 --print run random greedy --out out", 2, &["exists already", "--resume"]);
    scratch.fails(&format!("slurm --shards 4 --print run random greedy --out out --resume {files}"), 2, &["0/4"]);
    submit(&scratch, &format!("{options} run random greedy --games 200 --out out {files} --resume"));
    scratch.assert_as_if_unbroken(&format!("run random greedy --games 200 --seed {seed}"));
}

#[test]
fn the_printed_script_keeps_text_as_text() {
    let scratch = cluster();
    let text = "it's \"$(touch x)\" `touch x`; * %a JOB";
    let [bot, out, comment] = [format!("{text}=greedy"), format!("-{text}"), format!("--comment={text}")]
        .map(|word| shlex::try_quote(&word).unwrap().into_owned());
    let command = |flags: &str| format!("run --seed 1 --games 40 {flags} -- random {bot}");
    let submission = command(&format!("--out={out}"));
    let script = scratch.ok(&format!("slurm --shards 2 --print --sbatch={comment} {submission}"));
    assert_eq!(scratch.listing("."), ["bin"]);

    assert!(on_cluster(&scratch, Command::new("sh").args(["-c", &script])).status.success());
    assert_eq!(scratch.listing("."), [&format!("-{text}"), "bin", "options"]);
    assert!(scratch.read("options").contains(&format!("\n--comment={text}\n")));
    let whole: serde_json::Value = serde_json::from_str(&scratch.ok(&command("--format json"))).unwrap();
    assert_eq!(scratch.saved_results(&format!("-{text}"))["strategies"], whole["strategies"]);
}

#[test]
fn mistakes_are_found_before_anything_is_submitted() {
    let scratch = Scratch::new();
    for (line, phrase) in [
        ("run random gredy --out out".into(), "greedy"),
        ("run random --set stones=0 --out out".into(), "stones"),
        ("compare random greedy --out out".into(), "cannot be split"),
        (RUN.into(), "needs --out"),
        (format!("{RUN} --out out --shard 0/2"), "takes no --shard"),
        (format!("{RUN} --out out --force"), "takes no --force"),
        (format!("{RUN} --out out --sbatch=-c4"), "go before `run`"),
        (format!("--sbatch time=5 {RUN} --out out"), "not an option of sbatch"),
        (format!("--sbatch=--quiet {RUN} --out out"), "hides the job's ID"),
        (format!("--sbatch=--test-only {RUN} --out out"), "submits no job"),
        (format!("--merge-sbatch=-a1-3 {RUN} --out out"), "the shards are the array"),
        (format!("{RUN} --out 'two\nlines'"), "one line"),
    ] {
        scratch.fails(&format!("slurm --shards 2 --print {line}"), 2, &[phrase]);
    }
    let output = scratch.command(&format!("slurm --shards 2 {RUN} --out out")).env("PATH", "").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no `sbatch` here"));
    assert_eq!(scratch.listing("."), [""; 0]);
}

#[test]
fn a_refusal_by_sbatch_leaves_no_job_behind() {
    let scratch = cluster();
    let status = |option: &str| {
        let mut command = scratch.command(&format!("slurm --shards 2 {option}=--refuse {RUN} --games 30 --out out"));
        on_cluster(&scratch, &mut command).status.code()
    };
    assert_eq!(status("--sbatch"), Some(1));
    assert!(!scratch.path("cancelled").exists());
    assert_eq!(status("--merge-sbatch"), Some(1));
    assert_eq!(scratch.read("cancelled"), "--clusters=cluster 41\n");
}

#[test]
fn a_users_dependency_is_joined_to_the_merges_own() {
    let scratch = cluster();
    submit(&scratch, &format!("--shards 2 --sbatch=--dependency=afterok:77 {RUN} --games 30 --out out"));
    let given = scratch.read("options");
    let dependencies: Vec<_> = given.lines().filter_map(|option| option.strip_prefix("--dependency=")).collect();
    assert_eq!(dependencies, ["afterok:77", "afterany:41,afterok:77"]);
}

#[test]
fn the_merge_gets_every_option_that_it_takes() {
    let scratch = Scratch::new();
    let mut flags = vec!["--start-time=9s", "--game-time=1m", "--same-bots", "--on-fault=forfeit", "--threads=1"];
    if has_bubblewrap() {
        flags.extend(["--sandbox", "--memory=300MB", "--sandbox-path=/usr", "--sandbox-path=/etc"]);
    }
    let script = scratch.ok(&format!("slurm --shards 2 --print {RUN} --out out {}", flags.join(" ").replace('=', " ")));
    let words = script.split_once("submit_merge() {").unwrap().1.split_whitespace().filter(|word| *word != "\\");
    let merge = words.collect::<Vec<_>>().join("=");
    assert!(flags.iter().all(|flag| merge.contains(flag)) && !merge.contains("--players"), "{script}");
}

#[test]
fn what_the_jobs_print_has_a_whole_path_and_too_many_shards_name_the_limit() {
    let scratch = cluster();
    submit(&scratch, &format!("--shards 1 --sbatch=--chdir=/ {RUN} --games 30 --out out"));
    let output = format!("--output={}/out/slurm/merge.out", scratch.path("").canonicalize().unwrap().display());
    assert!(scratch.read("options").contains(&output));
    let mut command = scratch.command(&format!("slurm --shards 2000 --sbatch=--refuse {RUN} --out many"));
    assert!(String::from_utf8(on_cluster(&scratch, &mut command).stderr).unwrap().contains("MaxArraySize"));
}
