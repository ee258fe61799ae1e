//! Commands, outputs and flags in any order over one folder: no input changes, and no finished run loses anything.

use std::collections::BTreeMap;
use std::fs;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::common::Scratch;

const INPUTS: [(&str, &str); 2] = [("rules.toml", "stones = 3\n"), ("a/cards.csv", "card,count\nrainbow+,30\n")];
const JOBS: [&str; 4] =
    ["run random greedy", "run greedy", "compare greedy random", "balance --bot greedy --no-card-values"];
const FOLDERS: [&str; 4] = ["a", "b", "c", "."];
const FILES: [&str; 8] = ["x", "y", "z", "b/x", "./b/../x", "b/results.json", "rules.toml", "a/cards.csv"];

/// A command, and the inputs that it reads.
fn command(rng: &mut StdRng) -> (String, Vec<&'static str>) {
    let mut words = Vec::new();
    let mut inputs = Vec::new();
    let is_merge = rng.random_ratio(1, 8);
    if is_merge {
        words.push(format!("merge {}", FOLDERS.sample(rng, 2).copied().collect::<Vec<_>>().join(" ")));
    } else {
        let job = JOBS[rng.random_range(0..8_usize).saturating_sub(4)];
        words.push(format!("{job} --players 2 --seed 1 --games {}", [8, 16, 40].choose(rng).unwrap()));
        for (flag, (name, _)) in ["--rules", "--deck"].into_iter().zip(INPUTS) {
            words.push(format!("{flag} {name}"));
            inputs.push(name);
        }
        words.extend(rng.random_ratio(1, 3).then(|| format!("--shard {}/2", rng.random_range(0..2))));
    }
    words.extend(rng.random_ratio(5, 6).then(|| format!("--out {}", FOLDERS.choose(rng).unwrap())));
    for flag in ["--log", "--records"] {
        words.extend(rng.random_ratio(1, 3).then(|| format!("{flag} {}", FILES.choose(rng).unwrap())));
    }
    words.extend((!is_merge && rng.random_ratio(3, 5)).then(|| "--resume".into()));
    words.extend(rng.random_ratio(1, 5).then(|| "--force".into()));
    (words.join(" "), inputs)
}

fn contents(scratch: &Scratch) -> BTreeMap<String, String> {
    let folders = FOLDERS.into_iter().filter(|folder| scratch.path(folder).is_dir());
    let names = folders.flat_map(|folder| scratch.listing(folder).into_iter().map(move |it| format!("{folder}/{it}")));
    names.filter_map(|name| Some((name.clone(), fs::read_to_string(scratch.path(&name)).ok()?))).collect()
}

/// Whether a run that resumed in `folder` has a right to what it did to a file.
fn is_extension(name: &str, old: &str, new: Option<&String>, folder: &str) -> bool {
    let is_transcript = old.starts_with("{\"format\":1,\"rules\"") || old.starts_with("game,");
    match new {
        Some(new) if is_transcript => new.starts_with(old),
        Some(_) => name.rsplit_once('/').unwrap().0 == folder && !INPUTS.iter().any(|(_, text)| *text == old),
        None => false,
    }
}

#[test]
fn no_input_changes_and_no_finished_run_is_damaged_without_force() {
    let (mut extensions, mut refusals) = (0, 0);
    for seed in 0..12 {
        let (scratch, rng) = (Scratch::new(), &mut StdRng::seed_from_u64(seed));
        let mut history = Vec::new();
        for _ in 0..50 {
            INPUTS.iter().for_each(|(name, text)| scratch.write(name, text));
            let (mut line, mut inputs) = command(rng);
            // Few random commands could go on with a saved run, so some repeat an earlier one with more games.
            if let Some((earlier, read)) = history.choose(rng).filter(|_| rng.random_ratio(1, 3)).cloned() {
                let earlier: String = earlier;
                let kept = earlier.replace(" --resume", "").replace(" --force", "");
                (line, inputs) = (kept.replace("--games ", "--games 1") + " --resume", read);
            }
            let before = contents(&scratch);
            let status = scratch.output(&line).status.code();
            let after = contents(&scratch);
            let story = format!("seed {seed}: `{line}` gave {status:?} after {history:#?}");
            assert!(matches!(status, Some(0 | 2)), "{story}");
            for (name, text) in INPUTS.iter().filter(|(name, _)| inputs.contains(name)) {
                assert_eq!(scratch.read(name), *text, "{story}");
            }
            if status != Some(0) {
                assert!(before == after, "a refusal changed a file, {story}");
                refusals += 1;
                continue;
            }
            let resumed =
                line.split(' ').skip_while(|word| *word != "--out").nth(1).filter(|_| line.contains("--resume"));
            for (name, old) in
                before.iter().filter(|(name, old)| !line.contains("--force") && after.get(*name) != Some(old))
            {
                assert!(
                    resumed.is_some_and(|folder| is_extension(name, old, after.get(name), folder)),
                    "{name}, {story}"
                );
                extensions += 1;
            }
            if line.len() < 200 && !line.contains("--games 11") {
                history.push((line, inputs));
            }
        }
    }
    assert!(extensions > 20 && refusals > 100, "{extensions} and {refusals}");
}
