//! `--resume`: finds the checkpoint to go on from, and makes sure that it is of this run.

use std::path::Path;

use shell_sprint_bots::Monitor;
use shell_sprint_reports::words::counted;
use shell_sprint_sim::{ByTranscript, Error, SavedStage, TranscriptKind};

use super::checkpoint::{Checkpoint, LATEST, PREVIOUS, Unusable};
use super::plan::{Discrepancy, Plan};
use super::saved_path::Relation;
use crate::RunOptions;
use crate::store::output::{Outputs, is_stream, unwritable};
use crate::store::transcripts;

const START_AGAIN: &str = "To start again, pass --force in place of --resume.";

pub struct Resumed {
    /// The checkpoint, with the budget that was asked for now. It is finished only if there is nothing to add.
    pub checkpoint: Checkpoint,
    /// Whether it is the folder's latest, and not the one before.
    pub is_latest: bool,
}

/// The run that is asked for now.
pub struct RunRequest<'a> {
    pub options: &'a RunOptions,
    pub plan: &'a Plan,
    /// The first lines of the log and the records.
    pub headers: ByTranscript<Vec<u8>>,
    /// Writes a saved job as this version would.
    pub respell: fn(&mut Plan),
    pub monitor: &'a Monitor,
}

/// The plan of the run that these options resume, if there is one.
pub fn resumed_plan(options: &RunOptions) -> Option<Plan> {
    saved_plan(options.out.as_deref().filter(|_| options.resume)?)
}

/// The plan of the run in a folder.
pub fn saved_plan(folder: &Path) -> Option<Plan> {
    Some(Checkpoint::in_folder(folder)?.plan)
}

impl RunRequest<'_> {
    /// The checkpoint to go on from, or `None` if nothing has been saved.
    pub fn find(&self, folder: &Path, outputs: &Outputs) -> Result<Option<Resumed>, Error> {
        let mut problems = Vec::new();
        let mut is_file_suspect = false;
        for (name, is_latest) in [(LATEST, true), (PREVIOUS, false)] {
            let path = folder.join(name);
            let mut checkpoint = match Checkpoint::read(&path) {
                Ok(checkpoint) => checkpoint,
                Err(Unusable::Missing) => continue,
                Err(problem @ Unusable::Damaged(_)) => {
                    problems.push(format!("{} {problem}.", path.display()));
                    continue;
                }
                Err(problem) => refuse!("{} {problem}.", path.display()),
            };
            let was_writing = checkpoint.is_writing.unwrap_or(!checkpoint.finished) || !is_latest;
            (self.respell)(&mut checkpoint.plan);
            self.adopt(&mut checkpoint, folder)?;
            if let Some(fault) = self.transcript_fault(&checkpoint, folder)? {
                is_file_suspect = true;
                problems.extend((!problems.contains(&fault)).then_some(fault));
                continue;
            }
            // Every file agrees with a checkpoint that has no games, and would be emptied.
            if is_file_suspect && checkpoint.games() == 0 {
                continue;
            }
            checkpoint.finished &= is_latest;
            if !checkpoint.finished {
                self.refuse_others_files(&checkpoint, was_writing, outputs, folder)?;
            }
            if let Some(problem) = problems.first() {
                let games = counted(checkpoint.games(), "game");
                self.monitor.notify(&format!("warning: {problem}\nGoing on from the checkpoint before, at {games}."));
            }
            return Ok(Some(Resumed { checkpoint, is_latest }));
        }
        if problems.is_empty() {
            return Ok(None);
        }
        refuse!("{}\nPut back a good copy if you have one. {START_AGAIN}", problems.join("\n"))
    }

    /// Gives the checkpoint the plan's budget, if they agree in all else.
    fn adopt(&self, checkpoint: &mut Checkpoint, folder: &Path) -> Result<(), Error> {
        let (saved, plan) = (&checkpoint.plan, self.plan);
        let folder = folder.display();
        let has_nothing_to_add = checkpoint.finished && saved.budget() == plan.budget();
        let mut differences = saved.differences(plan);
        differences.extend(Discrepancy::of("--shard", [saved.shard, plan.shard]));
        // A newer program still shows the games of its older bots. Whoever edits a bot expects to see the new one's.
        let (upgrades, changes): (Vec<_>, Vec<_>) = saved.changed_bots(plan).partition(|change| change.is_upgrade);
        let bots = if upgrades.is_empty() { &plan.bots } else { &saved.bots }.clone();
        let changes = changes.into_iter().filter(|change| !has_nothing_to_add || change.bot.has_files());
        let (harmless, changes): (Vec<_>, Vec<_>) =
            changes.partition(|change| change.is_harmless(self.options.same_bots));
        if let Some(list) = Discrepancy::list_with_bots(differences, changes, ["then", "now"]) {
            refuse!(
                "cannot resume {folder}, which holds another run:\n{list}Go back to what it had, or choose another \
                 --out. {START_AGAIN}"
            );
        }
        harmless.iter().filter(|_| !has_nothing_to_add).for_each(|change| change.warn(self.monitor));
        let played = checkpoint.games().saturating_mul(saved.shard.count());
        if let Some(asked) = plan.budget().as_u64()
            && saved.budget().as_u64().is_none_or(|budget| asked < budget)
            && asked < played
        {
            let least = saved.budget().as_u64().map_or(played, |budget| budget.min(played));
            refuse!(
                "cannot resume {folder} with --games {asked}, since it has played more. Give --games {least} or more."
            );
        }
        if !has_nothing_to_add {
            checkpoint.plan = Plan { bots, answers: std::mem::take(&mut checkpoint.plan.answers), ..plan.clone() };
            checkpoint.finished = false;
        }
        Ok(())
    }

    /// Each file holds the saved games. Fails unless it is also this run's to add to, and to cut back if it holds more.
    fn refuse_others_files(
        &self,
        checkpoint: &Checkpoint,
        was_writing: bool,
        outputs: &Outputs,
        folder: &Path,
    ) -> Result<(), Error> {
        let ends = SavedStage::ends(&checkpoint.stages);
        for &(kind, ref file) in outputs.files.iter().filter(|(_, file)| file.real_path.is_some()) {
            let path = &file.path;
            if checkpoint.games() == 0 && transcripts::is_blank(path, &self.headers[kind]) {
                continue;
            }
            let Some(saved) = &checkpoint.transcripts[kind] else {
                file.refuse_to_replace()?;
                continue;
            };
            file.refuse_to_lose_peoples_games(ends[kind].bytes())?;
            let has_surplus = transcripts::has_surplus(path, ends[kind]).map_err(|error| unwritable(path, &error))?;
            let problem = match (saved.relation(path, folder), has_surplus) {
                _ if self.options.force => continue,
                (Relation::Same | Relation::Successor, false) if checkpoint.games() > 0 => continue,
                (Relation::Same, _) if was_writing => continue,
                (Relation::Other, _) => format!(
                    "is not the file that the run in {} wrote, which is {}",
                    folder.display(),
                    saved.find(folder).display()
                ),
                _ => format!("holds more than the run in {} wrote there", folder.display()),
            };
            refuse!(
                "{} {problem}. Give {} that run's own file. To cut this one back to the saved games and go on with it, \
             add --force.",
                path.display(),
                kind.flag()
            );
        }
        Ok(())
    }

    /// Fails if the run would end with a file that lacks some of its games. A fault is what an earlier checkpoint may
    /// mend.
    fn transcript_fault(&self, checkpoint: &Checkpoint, folder: &Path) -> Result<Option<String>, Error> {
        if checkpoint.games() == 0 {
            return Ok(None);
        }
        let games = counted(checkpoint.games(), "game");
        let place = folder.display();
        let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
        for kind in TranscriptKind::BOTH {
            let (flag, end) = (kind.flag(), SavedStage::ends(&checkpoint.stages)[kind]);
            match (self.options.transcripts()[kind], &checkpoint.transcripts[kind]) {
            (Some(path), _) if is_stream(path) => self.monitor.notify(&format!(
                "warning: {} is no file and cannot be cut back. It gets only what follows the {games} that are saved.",
                path.display()
            )),
            (Some(path), Some(_)) => {
                if let Some(fault) = transcripts::fault(path, end, self.monitor.cancel_token())? {
                    return Ok(Some(format!("{} {fault}.", path.display())));
                }
            }
            (Some(path), None) => {
                refuse!("the run in {place} has played {games} with no file for {flag}, so {} would lack them. \
                     Leave out {flag}. {START_AGAIN}",
                    path.display());
            }
            (None, Some(saved)) if !checkpoint.finished => {
                refuse!("the run in {place} was started with {flag} {}. Pass that again, or {flag} {nowhere} to go on \
                     without it.",
                    saved.find(folder).display());
            }
            (None, _) => {}
        }
        }
        Ok(None)
    }
}
