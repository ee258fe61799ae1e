//! Every command that writes, with any outputs and flags, in any order over one folder. Some are refused, some are
//! interrupted, and some run two at once. No input changes, no work is lost unasked, and no folder mixes two runs.

use std::collections::{BTreeMap, BTreeSet};
use std::process::{Child, Stdio};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::common::Scratch;
use crate::play::client::Server;

const INPUTS: [(&str, &str); 2] = [("rules.toml", "stones = 3\n"), ("a/cards.csv", "card,count\nrainbow+,30\n")];
const RULES: &str = "--rules rules.toml --deck a/cards.csv";
/// Each lacks its outputs, and is followed by the flags that it takes for them.
const COMMANDS: [(&str, &str); 14] = [
    ("run random greedy", "out log records shard resume"),
    ("run greedy", "out log records shard resume"),
    ("compare greedy random --margin 0", "out log records resume"),
    ("tune greedy --vary mistakes=0,0.01 --margin 0", "out resume"),
    ("balance --bot greedy --no-card-values", "out log records resume"),
    ("sweep --bot greedy --no-card-values --vary hand=2,3", "out resume"),
    ("search --bot greedy --goal turns=9 --vary hand=2,3 --best 1", "out resume"),
    ("series greedy random --longest 2", "out log records resume"),
    ("league class --with greedy --with random", "out log records"),
    ("train", "file resume"),
    ("merge", "out log records"),
    ("review", "out"),
    ("export", "decisions"),
    ("play", "log"),
];
const FOLDERS: [&str; 4] = ["a", "b", "c", "."];
const FILES: [&str; 12] = [
    "x",
    "w",
    "y",
    "z",
    "b/x",
    "./b/../x",
    "b/results.json",
    "b/league.jsonl",
    "b/lost-games.jsonl",
    "c/checkpoint.json",
    "rules.toml",
    "a/cards.csv",
];

type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Debug)]
struct Step {
    line: String,
    inputs: Vec<&'static str>,
    outputs: Vec<&'static str>,
}

impl Step {
    fn random(rng: &mut StdRng) -> Self {
        let &(command, flags) = COMMANDS.choose(rng).unwrap();
        let (file, games) =
            (if rng.random_ratio(2, 3) { "x" } else { *FILES.choose(rng).unwrap() }, [8, 16, 40].choose(rng).unwrap());
        let (arguments, inputs) = match command {
            "merge" if rng.random_ratio(2, 3) => ("s0 s1".into(), vec![]),
            "merge" => (FOLDERS.sample(rng, 2).copied().collect::<Vec<_>>().join(" "), vec![]),
            "review" => (format!("{file} --games 2 --judge mc:guide=table,rollouts=1"), vec![file]),
            "export" => (format!("{file} --games 2"), vec![file]),
            "play" => (RULES.into(), INPUTS.map(|(name, _)| name).into()),
            _ => {
                let seed = rng.random_range(1..3);
                (format!("--players 2 --seed {seed} --games {games} {RULES}"), INPUTS.map(|(name, _)| name).into())
            }
        };
        let mut step = Self { line: format!("{command} {arguments}"), inputs, outputs: Vec::new() };
        for flag in flags.split(' ') {
            match flag {
                "out" if rng.random_ratio(5, 6) => step.write("--out", FOLDERS.choose(rng).unwrap()),
                "file" => step.write("--out", FILES.choose(rng).unwrap()),
                "log" | "records" | "decisions" if !flags.contains(' ') || rng.random_ratio(1, 3) => {
                    step.write(&format!("--{flag}"), FILES.choose(rng).unwrap());
                }
                "shard" if rng.random_ratio(1, 2) => step.line += &format!(" --shard {}/2", rng.random_range(0..2)),
                "resume" if rng.random_ratio(1, 2) => step.line += " --resume",
                _ => {}
            }
        }
        step.line += if command != "play" && rng.random_ratio(1, 3) { " --force" } else { "" };
        step
    }

    fn write(&mut self, flag: &str, place: &'static str) {
        self.line += &format!(" {flag} {place}");
        self.outputs.push(place.trim_start_matches("./b/../"));
    }

    /// The same with more games, going on from what it saved.
    fn extended(&self) -> Self {
        let line = self.line.replace(" --resume", "").replace(" --force", "").replace("--games ", "--games 1");
        Self { line: line + " --resume", ..self.clone() }
    }

    fn goes_on(&self) -> bool {
        self.line.contains("--resume") || ["league", "play"].iter().any(|name| self.line.starts_with(name))
    }

    fn start(&self, scratch: &Scratch) -> Child {
        scratch.command(&self.line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// Whether a step without `--force` has a right to what it did to a file.
    fn may_change(&self, name: &str, old: &[u8], new: Option<&Vec<u8>>) -> bool {
        let (name, is_result) =
            (name.trim_start_matches("./"), name.contains("lost-games") || name.contains("endings"));
        let is_named = self.outputs.contains(&name);
        let is_in_its_folder = self.outputs.contains(&name.rsplit_once('/').map_or(".", |(folder, _)| folder));
        let is_transcript =
            !is_result && (old.starts_with(b"{\"format\":1,\"rules\"") || old.starts_with(b"game,deal"));
        let is_an_input = INPUTS.iter().any(|(_, text)| text.as_bytes() == old);
        self.goes_on()
            && match new {
                Some(new) if is_transcript => is_named && new.starts_with(old),
                Some(_) => (is_named || is_in_its_folder) && !is_an_input,
                None => is_in_its_folder && !is_transcript && !is_an_input,
            }
    }
}

/// Carries out the steps at once, and gives their exit statuses. A server is stopped after one game.
fn carry_out(scratch: &Scratch, steps: &[Step], interrupt_after: Option<Duration>) -> Vec<Option<i32>> {
    if let Some(arguments) = steps[0].line.strip_prefix("play ") {
        let Some(server) = Server::try_start(scratch, arguments) else { return vec![Some(2)] };
        server.finish(server.open(&["Ann", "random"], 1));
        return vec![Some(0)];
    }
    let children: Vec<Child> = steps.iter().map(|step| step.start(scratch)).collect();
    if let Some(time) = interrupt_after {
        std::thread::sleep(time);
        children.iter().for_each(|child| _ = kill_process(Pid::from_child(child), Signal::INT));
    }
    // A signal that comes before the handler is in place ends the process with no status.
    children.into_iter().map(|mut child| child.wait().unwrap().code().or(interrupt_after.map(|_| 130))).collect()
}

fn peoples_games(files: &Files) -> BTreeSet<&[u8]> {
    let lines = files.values().flat_map(|bytes| bytes.split(|&byte| byte == b'\n'));
    lines.filter(|line| String::from_utf8_lossy(line).contains("\"people\":[0]")).collect()
}

/// Whether the results in a folder are of the work that is saved there.
fn holds_one_run(files: &Files, folder: &str) -> bool {
    let file = |name: &str| files.get(&format!("./{folder}/{name}").replace("././", "./"));
    let json = |name: &str| file(name).and_then(|bytes| serde_json::from_slice::<Value>(bytes).ok());
    let has_ledger = file("league.jsonl").is_some_and(|bytes| bytes.starts_with(b"{\"format\":2"));
    let results = json("results.json").filter(|_| file("report.html").is_some());
    match (json("checkpoint.json"), results) {
        (Some(saved), results) => {
            let is_its =
                |results: Value| results["seed"] == saved["checkpoint"]["plan"]["seed"] && results["calls"].is_null();
            !has_ledger && file("review.csv").is_none() && results.is_none_or(is_its)
        }
        (None, results) => {
            !has_ledger || results.is_none_or(|it| it["calls"].is_array() && file("review.csv").is_none())
        }
    }
}

#[test]
fn no_input_changes_no_work_is_lost_unasked_and_no_folder_mixes_two_runs() {
    let mut seen = BTreeMap::<String, u32>::new();
    for seed in 0..30 {
        let (scratch, rng) = (Scratch::new(), &mut StdRng::seed_from_u64(seed));
        scratch.write("class/notes.txt", "");
        INPUTS.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch.ok(&format!("run greedy random --games 2 {RULES} --log x"));
        for (shard, out) in ["s0", "s1"].iter().enumerate() {
            scratch.ok(&format!("run greedy --seed 1 --games 8 --shard {shard}/2 --out {out}"));
        }
        let mut history: Vec<Step> = Vec::new();
        for _ in 0..20 {
            INPUTS.iter().for_each(|(name, text)| scratch.write(name, text));
            // Few random commands could go on with saved work, so some repeat an earlier one with more games.
            let earlier =
                history.choose(rng).filter(|it| it.line.contains("--seed") && !it.line.contains("--games 11"));
            let mut steps =
                vec![earlier.filter(|_| rng.random_ratio(1, 3)).map_or_else(|| Step::random(rng), Step::extended)];
            let is_served = steps[0].line.starts_with("play");
            let interrupt =
                (!is_served && rng.random_ratio(1, 6)).then(|| Duration::from_millis(rng.random_range(5..80)));
            if interrupt.is_some() {
                steps[0].line = steps[0].line.replace("--games ", "--games 99");
            } else if !is_served && rng.random_ratio(1, 5) {
                steps.push(steps[0].clone());
            }
            let before = scratch.snapshot(".");
            let statuses = carry_out(&scratch, &steps, interrupt);
            let (after, step) = (scratch.snapshot("."), &steps[0]);
            let story = format!("seed {seed}: `{}` gave {statuses:?} after {history:#?}", step.line);

            let reads_a_log = ["review", "export"].iter().any(|name| step.line.starts_with(name));
            assert!(
                statuses.iter().all(|it| matches!(it, Some(0 | 2 | 130)) || reads_a_log && *it == Some(1)),
                "{story}"
            );
            for name in step.inputs.iter().map(|name| format!("./{}", name.trim_start_matches("./b/../"))) {
                assert!(before.get(&name) == after.get(&name), "the input {name} changed, {story}");
            }
            assert!(peoples_games(&after).is_superset(&peoples_games(&before)), "a person's game was lost, {story}");
            assert!(FOLDERS.iter().all(|folder| holds_one_run(&after, folder)), "a folder is mixed, {story}");
            assert!(after.keys().all(|name| !name.contains("/.")), "a hidden file stays, {story}");
            let (done, is_forced) =
                (statuses.iter().filter(|&&it| it == Some(0)).count(), step.line.contains("--force"));
            assert!(done < 2 || is_forced || step.goes_on() || step.outputs.is_empty(), "one of two was lost, {story}");
            let is_refused = statuses.iter().all(|it| matches!(it, Some(1 | 2)));
            assert!(!is_refused || before == after, "a refusal changed a file, {story}");
            let changed =
                before.iter().filter(|(name, old)| !is_forced && !old.is_empty() && after.get(*name) != Some(old));
            for (name, old) in changed {
                assert!(step.may_change(name, old, after.get(name)), "{name} was damaged, {story}");
                *seen.entry("extended".into()).or_default() += 1;
            }

            let kind = match (&statuses[..], done) {
                ([Some(130)], _) => "interrupted",
                ([_, _], 1) => "one of two refused",
                (_, 0) => "refused",
                _ => step.line.split(' ').next().unwrap(),
            };
            *seen.entry(kind.into()).or_default() += 1;
            history.extend((!is_refused && interrupt.is_none()).then(|| step.clone()));
        }
    }
    let commands = COMMANDS.map(|(command, _)| command.split(' ').next().unwrap());
    let kinds = commands.into_iter().chain(["interrupted", "one of two refused", "refused", "extended"]);
    assert!(kinds.into_iter().all(|kind| seen.get(kind) >= Some(&2)), "{seen:?}");
}
