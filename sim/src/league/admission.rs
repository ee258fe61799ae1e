//! Finding out which entrant of the ledger each bot of a call is, if it is any.

use shell_sprint_bots::{Answers, BadBot, BotContext, BotSpec, Fault, Identity, Probe};

use super::ledger::{EntrantRecord, Ledger};

/// A bot that is entered for a league.
#[derive(Clone)]
pub struct Applicant {
    /// No two may have the same.
    pub name: String,
    /// The bot, or why there is none.
    pub bot: Result<BotSpec, String>,
    /// Whether it is the organiser's own. Such a bot is not confined, and it is bad input if it does not start.
    pub is_yardstick: bool,
}

impl Applicant {
    /// One that is not a yardstick.
    pub fn new(name: String, bot: Result<BotSpec, String>) -> Self {
        Self { name, bot, is_yardstick: false }
    }

    /// A yardstick.
    pub fn yardstick(bot: BotSpec) -> Self {
        Self { name: bot.name().to_owned(), bot: Ok(bot), is_yardstick: true }
    }

    /// The fault that makes this entrant broken. Where the organiser or the machine is to blame, the error is passed on.
    pub(super) fn breakage(&self, error: BadBot) -> Result<Fault, BadBot> {
        error.fault().filter(|fault| fault.is_the_bots() && !self.is_yardstick).cloned().ok_or(error)
    }
}

pub(super) enum Admission {
    /// It is this entrant. It comes with its answers if the ledger has none.
    Known(usize, Option<Answers>),
    /// It has no games that count. There may be something to tell the organiser.
    New { identity: Identity, answers: Option<Answers>, notice: Option<&'static str> },
}

/// Starts the bot in the context of a [`Probe`], and looks for an entrant with its name, its files and its play.
pub(super) fn admit(ledger: &Ledger, bot: &BotSpec, context: &BotContext) -> Result<Admission, BadBot> {
    let mut probe = Probe::new(bot, context)?;
    let mut identity = bot.identity();
    let twins: Vec<(usize, &EntrantRecord)> =
        ledger.entrants.iter().enumerate().rev().filter(|(_, it)| has_same_files(&it.identity, &identity)).collect();
    let mut notice = None;
    for &(entrant, record) in &twins {
        if probe.as_mut().zip(record.answers.as_ref()).is_some_and(|(probe, saved)| !probe.plays_as(saved)) {
            continue;
        }
        identity.version.clone_from(&record.identity.version);
        if !ledger.terms.iter().all(|terms| record.holds_under(terms)) {
            notice = Some("played under other limits");
        } else if record.is_ejected() && !record.passes_probe && probe.as_ref().is_some_and(|it| !it.has_faults()) {
            // Something that it needs has come back.
            notice = Some("no longer faults");
            break;
        } else {
            let answers = probe.as_mut().filter(|_| record.answers.is_none()).map(Probe::answers);
            return Ok(Admission::Known(entrant, answers));
        }
    }
    if notice.is_none() && !twins.is_empty() {
        notice = Some("plays otherwise than it did");
        identity.version += &format!(".{}", twins.len() + 1);
    }
    Ok(Admission::New { identity, answers: probe.as_mut().map(Probe::answers), notice })
}

/// A version ends in `.2` or so where the same files have played in several ways. A folder may have been moved.
fn has_same_files(known: &Identity, bot: &Identity) -> bool {
    let is_same_text = known.bot == bot.bot || [known, bot].iter().all(|it| it.kind() == "dir");
    known.name == bot.name && known.version.split('.').next() == Some(&bot.version) && is_same_text
}
