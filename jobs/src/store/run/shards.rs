//! Reads the shards that are to be merged, and makes sure that they are one whole run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use shell_sprint_bots::{CancelToken, Monitor};
use shell_sprint_sim::{Error, FinishedShard, SavedStage, TranscriptKind};

use super::checkpoint::{Checkpoint, LATEST, PREVIOUS, Unusable};
use super::plan::{Discrepancy, Plan, shown};
use crate::RunOptions;
use crate::store::transcripts;

/// Every shard of a run, in their order.
pub struct Shards(Vec<(PathBuf, Checkpoint)>);

impl Shards {
    pub fn read(folders: &[PathBuf], same_bots: bool, monitor: &Monitor) -> Result<Self, Error> {
        if folders.is_empty() {
            refuse!("no shard was named. Give the folders that the shards had as --out.");
        }
        let mut shards = BTreeMap::<u64, (PathBuf, Checkpoint)>::new();
        let mut warned = Vec::new();
        for folder in folders {
            let checkpoint = read(folder)?;
            if let Some((first, known)) = shards.values().next() {
                refuse_other_runs([(first, &known.plan), (folder, &checkpoint.plan)], same_bots)?;
                for change in known.plan.changed_bots(&checkpoint.plan) {
                    if !warned.contains(&change.bot.name) {
                        warned.push(change.bot.name.clone());
                        change.warn(monitor);
                    }
                }
            }
            let shard = checkpoint.plan.shard;
            if let Some((twin, _)) = shards.insert(shard.index(), (folder.clone(), checkpoint)) {
                let (twin, folder) = (twin.display(), folder.display());
                refuse!("shard {shard} is given twice, as {twin} and as {folder}. Give each shard once.");
            }
        }
        let count = shards.values().next().map_or(1, |(_, first)| first.plan.shard.count());
        let missing: Vec<u64> = (0..count).filter(|index| !shards.contains_key(index)).collect();
        let unfinished = shards.iter().filter(|(_, (_, checkpoint))| !checkpoint.finished);
        let unfinished: Vec<u64> = unfinished.map(|(&index, _)| index).collect();
        let lacks = [
            (missing, "missing. Play what is missing with --shard, and give every shard's folder."),
            (unfinished, "not finished. Go on with --resume, then merge again."),
        ];
        let lacks = lacks.iter().filter(|(indices, _)| !indices.is_empty()).map(|(indices, lack)| {
            let (noun, verb) = if indices.len() == 1 { ("shard", "is") } else { ("shards", "are") };
            format!("{noun} {} of {count} {verb} {lack}", ranges(indices))
        });
        match lacks.collect::<Vec<_>>() {
            lacks if lacks.is_empty() => Ok(Self(shards.into_values().collect())),
            lacks => Err(Error::BadInput(lacks.join("\nAlso, "))),
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.0[0].1.plan
    }

    /// Every file that is a shard's own.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.0.iter().flat_map(|(folder, checkpoint)| {
            let names = checkpoint.files.iter().map(String::as_str).chain([LATEST, PREVIOUS]);
            names
                .map(|name| folder.join(name))
                .chain(checkpoint.transcripts.iter().flatten().map(|file| file.find(folder)))
        })
    }

    /// Finds and checks the logs and records that are to be joined.
    pub fn open(self, options: &RunOptions, cancel: &CancelToken) -> Result<Vec<FinishedShard>, Error> {
        let wanted = options.transcripts();
        let outputs = options.out.as_deref().into_iter().chain(wanted.into_iter().flatten());
        let outputs: Vec<PathBuf> = outputs.flat_map(Path::canonicalize).collect();
        let open = |(folder, checkpoint): (PathBuf, Checkpoint)| {
            let shard = checkpoint.plan.shard;
            let ends = SavedStage::ends(&checkpoint.stages);
            let files = checkpoint.transcripts.map(|file| file.map(|file| file.find(&folder)));
            let own = folder.canonicalize().ok();
            if let Some(input) = files.iter().chain([&own]).flatten().find(|input| outputs.contains(input)) {
                let input = input.display();
                refuse!("{input} is shard {shard}'s own. Write the merge elsewhere.");
            }
            for kind in TranscriptKind::BOTH.into_iter().filter(|&kind| wanted[kind].is_some()) {
                let flag = kind.flag();
                let fault = match &files[kind] {
                    Some(file) => {
                        transcripts::fault(file, ends[kind], cancel)?.map(|fault| format!("{} {fault}", file.display()))
                    }
                    None => Some(format!("{} was played with no file for {flag}", folder.display())),
                };
                if let Some(fault) = fault {
                    refuse!("{fault}. Play shard {shard} again with {flag} and --force, or merge without {flag}.");
                }
            }
            Ok(FinishedShard { shard, stages: checkpoint.stages, transcripts: files })
        };
        self.0.into_iter().map(open).collect()
    }
}

fn read(folder: &Path) -> Result<Checkpoint, Error> {
    let path = folder.join(LATEST);
    let place = folder.display();
    Checkpoint::read(&path).map_err(|problem| {
        Error::BadInput(match problem {
            _ if !folder.is_dir() => format!("{place} is not a folder. Give the folders that the shards had as --out."),
            Unusable::Missing if !folder.join(PREVIOUS).exists() => {
                format!("{place} holds no {LATEST}. Give the folders that the shards had as --out, once they are done.")
            }
            Unusable::Missing | Unusable::Damaged(_) => {
                format!("{} {problem}. Repeat that shard's command with --resume, then merge again.", path.display())
            }
            _ => format!("{} {problem}.", path.display()),
        })
    })
}

fn refuse_other_runs(shards: [(&PathBuf, &Plan); 2], same_bots: bool) -> Result<(), Error> {
    let plans @ [first, second] = shards.map(|(_, plan)| plan);
    let mut differences = first.differences(second);
    differences.extend(Discrepancy::of("games", plans.map(|plan| shown(plan.budget()))));
    differences.extend(Discrepancy::of("the number of shards", plans.map(|plan| plan.shard.count())));
    let changes = first.changed_bots(second).filter(|change| !change.is_harmless(same_bots));
    let [first, second] = shards.map(|(folder, _)| folder.display());
    let list = Discrepancy::list_with_bots(differences, changes, [&format!("in {first}"), &format!("in {second}")]);
    let Some(list) = list else { return Ok(()) };
    refuse!("{second} is from another run than {first}:\n{list}Give the shards of one run.")
}

/// Numbers as in `1, 2, 5-9`.
fn ranges(numbers: &[u64]) -> String {
    let range = |run: &[u64]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(u64::to_string).collect::<Vec<_>>().join(", "),
    };
    numbers.chunk_by(|number, next| number + 1 == *next).map(range).collect::<Vec<_>>().join(", ")
}
