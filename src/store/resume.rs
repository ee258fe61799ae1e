//! `--resume`: finds the checkpoint to go on from, and makes sure that it is of this run.

use std::path::Path;

use shell_sprint_bots::Monitor;
use shell_sprint_reports::words::counted;
use shell_sprint_sim::{Error, SavedStage};

use super::checkpoint::{Checkpoint, LATEST, PREVIOUS, Unusable};
use super::plan::{Discrepancy, Plan};
use super::saver::Latest;
use super::transcripts::{self, TranscriptKind};

const START_AGAIN: &str = "To start again, pass --force in place of --resume.";

pub struct Resumed {
    /// With the budget that was asked for now. It is finished only if there is nothing to add.
    pub checkpoint: Checkpoint,
    pub latest: Latest,
}

/// The plan of the run in a folder.
pub fn saved_plan(folder: &Path) -> Option<Plan> {
    [LATEST, PREVIOUS].iter().find_map(|name| Some(Checkpoint::read(&folder.join(name)).ok()?.plan))
}

/// Nothing if nothing has been saved. `respell` writes a saved job as this version would.
pub fn find(
    folder: &Path,
    plan: &Plan,
    paths: [Option<&Path>; 2],
    respell: fn(&mut Plan),
    monitor: &Monitor,
) -> Result<Option<Resumed>, Error> {
    let mut problems = Vec::new();
    for (name, latest) in [(LATEST, Latest::Good), (PREVIOUS, Latest::Unusable)] {
        let path = folder.join(name);
        let mut checkpoint = match Checkpoint::read(&path) {
            Ok(checkpoint) => checkpoint,
            Err(Unusable::Missing) => continue,
            Err(problem @ Unusable::Damaged(_)) => {
                problems.push(format!("{} {problem}.", path.display()));
                continue;
            }
            Err(problem) => return Err(Error::BadInput(format!("{} {problem}.", path.display()))),
        };
        respell(&mut checkpoint.plan);
        adopt(&mut checkpoint, plan, folder)?;
        // Going back to an empty checkpoint would empty whatever file was named by mistake.
        let is_mistake = checkpoint.games() == 0 && !problems.is_empty() && !is_as_saved(&checkpoint, paths, folder);
        match transcript_fault(&checkpoint, paths, folder, monitor)? {
            Some(fault) if !problems.contains(&fault) => problems.push(fault),
            None if !is_mistake => {
                if !problems.is_empty() {
                    let games = counted(checkpoint.games(), "game");
                    monitor
                        .notify(&format!("warning: {}\nGoing on from the checkpoint before, at {games}.", problems[0]));
                }
                checkpoint.finished &= latest == Latest::Good;
                return Ok(Some(Resumed { checkpoint, latest }));
            }
            _ => {}
        }
    }
    if problems.is_empty() {
        return Ok(None);
    }
    Err(Error::BadInput(format!("{}\nPut back a good copy if you have one. {START_AGAIN}", problems.join("\n"))))
}

/// Gives the checkpoint the plan's budget, if they agree in all else.
fn adopt(checkpoint: &mut Checkpoint, plan: &Plan, folder: &Path) -> Result<(), Error> {
    let saved = &checkpoint.plan;
    let folder = folder.display();
    let has_nothing_to_add = checkpoint.finished && saved.budget() == plan.budget();
    let mut differences = saved.differences(plan);
    differences.extend(Discrepancy::of("--shard", [saved.shard, plan.shard]));
    // A newer program still shows the results of its older bots. Whoever edits a bot expects to see the new one's.
    let changed = saved.changed_bots(&plan.bots).filter(|(bot, _)| !has_nothing_to_add || bot.has_files());
    differences.extend(changed.map(|(_, difference)| difference));
    if !differences.is_empty() {
        return Err(Error::BadInput(format!(
            "cannot resume {folder}, which holds another run:\n{}Go back to what it had, or choose another --out. \
             {START_AGAIN}",
            Discrepancy::list(&differences, ["then", "now"])
        )));
    }
    let played = checkpoint.games().saturating_mul(saved.shard.count());
    if let Some(asked) = plan.budget().as_u64()
        && saved.budget().as_u64().is_none_or(|budget| asked < budget)
        && asked < played
    {
        let least = saved.budget().as_u64().map_or(played, |budget| budget.min(played));
        return Err(Error::BadInput(format!(
            "cannot resume {folder} with --games {asked}, since it has played more. Give --games {least} or more."
        )));
    }
    if !has_nothing_to_add {
        checkpoint.plan = plan.clone();
        checkpoint.finished = false;
    }
    Ok(())
}

/// Whether every file is the one that the checkpoint names.
pub fn is_as_saved(checkpoint: &Checkpoint, paths: [Option<&Path>; 2], folder: &Path) -> bool {
    paths.into_iter().zip(&checkpoint.transcripts).all(|(path, saved)| {
        let Some(path) = path.filter(|path| path.is_file()) else { return true };
        saved.as_ref().map(|saved| saved.find(folder)) == path.canonicalize().ok()
    })
}

/// Fails if the run would end with a file that lacks some of its games. A fault is what an earlier checkpoint may mend.
fn transcript_fault(
    checkpoint: &Checkpoint,
    paths: [Option<&Path>; 2],
    folder: &Path,
    monitor: &Monitor,
) -> Result<Option<String>, Error> {
    if checkpoint.games() == 0 {
        return Ok(None);
    }
    let games = counted(checkpoint.games(), "game");
    let place = folder.display();
    let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
    for (kind, end) in TranscriptKind::BOTH.into_iter().zip(SavedStage::ends(&checkpoint.stages)) {
        let flag = kind.flag();
        match (paths[kind as usize], &checkpoint.transcripts[kind as usize]) {
            (Some(path), _) if transcripts::is_stream(path) => monitor.notify(&format!(
                "warning: {} is no file and cannot be cut back. It gets only what follows the {games} that are saved.",
                path.display()
            )),
            (Some(path), Some(_)) => {
                if let Some(fault) = transcripts::fault(path, end, monitor.cancel_token())? {
                    return Ok(Some(format!("{} {fault}.", path.display())));
                }
            }
            (Some(path), None) => {
                return Err(Error::BadInput(format!(
                    "the run in {place} has played {games} with no file for {flag}, so {} would lack them. \
                     Leave out {flag}. {START_AGAIN}",
                    path.display()
                )));
            }
            (None, Some(saved)) if !checkpoint.finished => {
                return Err(Error::BadInput(format!(
                    "the run in {place} was started with {flag} {}. Pass that again, or {flag} {nowhere} to go on \
                     without it.",
                    saved.find(folder).display()
                )));
            }
            (None, _) => {}
        }
    }
    Ok(None)
}
