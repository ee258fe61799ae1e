//! Finds each applicant of an update in the ledger, or adds it.

use rayon::ThreadPool;
use rayon::prelude::*;
use shell_sprint_bots::{Answers, BadBot, BotContext, BotSpec, Fault, Identity, Monitor, Probe};

use super::ledger::{EntrantRecord, Ledger};
use super::line::LedgerLine;
use super::setup::{Applicant, LeagueSetup, Participant};
use super::writer::LedgerWriter;
use crate::Error;
use crate::playing::bot_table::check_cancelled;

enum Admission {
    /// It is this entrant. It comes with its answers if the ledger has none.
    Returning(usize, Option<Answers>),
    /// It has no games that count. `notice` says why, if it had some before.
    New { identity: Identity, answers: Option<Answers>, notice: Option<&'static str> },
}

/// Probes the applicants side by side, and then writes the new ones to the ledger in their order.
pub(super) fn admit_all<'a>(
    setup: &'a LeagueSetup,
    writer: &mut LedgerWriter,
    threads: &ThreadPool,
) -> Result<Vec<Participant<'a>>, Error> {
    let ledger = &writer.ledger;
    let try_one = |applicant: &Applicant| {
        let context = &Probe::context(setup.context_of(applicant));
        let admission = applicant.bot.as_ref().map(|bot| admit(ledger, bot, context));
        check_cancelled(context)?;
        Ok(match admission {
            Err(reason) => Err(Fault::new(reason)),
            Ok(Ok(admission)) => Ok(admission),
            Ok(Err(error)) => {
                setup.entrant_context.activities.copy_errors(&applicant.name, &context.activities);
                Err(applicant.breakage(error)?)
            }
        })
    };
    let admissions: Result<Vec<_>, Error> =
        threads.install(|| setup.applicants.par_iter().with_max_len(1).map(try_one).collect());
    let monitor = setup.entrant_context.monitor();
    let participant = |(applicant, admission): (&'a Applicant, Result<Admission, Fault>)| {
        let breakage = admission.as_ref().err().cloned();
        let entrant = admission.ok().map(|admission| register(admission, writer, monitor)).transpose()?;
        Ok(Participant { applicant, entrant, breakage })
    };
    setup.applicants.iter().zip(admissions?).map(participant).collect()
}

/// Returns the entrant's place in the ledger.
fn register(admission: Admission, writer: &mut LedgerWriter, monitor: &Monitor) -> Result<usize, Error> {
    let (entrant, answers) = match admission {
        Admission::Returning(entrant, answers) => (entrant, answers),
        Admission::New { identity, answers, notice } => {
            if let Some(notice) = notice {
                monitor.notify(&format!("`{}` {notice}, so it begins again.", identity.name));
            }
            writer.write(LedgerLine::Entrant(identity))?;
            (writer.ledger.entrants.len() - 1, answers)
        }
    };
    answers.map_or(Ok(()), |answers| writer.write(LedgerLine::Answers(entrant, answers)))?;
    Ok(entrant)
}

/// Starts the bot in the context of a [`Probe`], and looks for an entrant with its name, its files and its play.
fn admit(ledger: &Ledger, bot: &BotSpec, context: &BotContext) -> Result<Admission, BadBot> {
    let mut probe = Probe::new(bot, context)?;
    let mut identity = bot.identity();
    let namesakes: Vec<(usize, &EntrantRecord)> =
        ledger.entrants.iter().enumerate().rev().filter(|(_, it)| has_same_files(&it.identity, &identity)).collect();
    let mut notice = None;
    for &(entrant, record) in &namesakes {
        if probe.as_mut().zip(record.answers.as_ref()).is_some_and(|(probe, saved)| !probe.plays_as(saved)) {
            continue;
        }
        identity.version.clone_from(&record.identity.version);
        if !ledger.limits.iter().all(|limits| record.holds_under(limits)) {
            notice = Some("played under other limits");
        } else if record.is_ejected() && !record.passes_probe && probe.as_ref().is_some_and(|it| !it.has_faults()) {
            // Something that it needs has come back.
            notice = Some("no longer faults");
            break;
        } else {
            let answers = probe.as_mut().filter(|_| record.answers.is_none()).map(Probe::answers);
            return Ok(Admission::Returning(entrant, answers));
        }
    }
    if notice.is_none() && !namesakes.is_empty() {
        notice = Some("plays otherwise than it did");
        identity.version += &format!(".{}", namesakes.len() + 1);
    }
    Ok(Admission::New { identity, answers: probe.as_mut().map(Probe::answers), notice })
}

/// A version ends in `.2` or so where the same files have played in several ways. A folder may have been moved.
fn has_same_files(known: &Identity, bot: &Identity) -> bool {
    let is_same_text = known.bot == bot.bot || [known, bot].iter().all(|it| it.kind() == "dir");
    known.name == bot.name && known.version.split('.').next() == Some(&bot.version) && is_same_text
}
