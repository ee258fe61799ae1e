//! What one update of a league is asked for.

use shell_sprint_bots::{BadBot, BotContext, BotSpec, Fault};

/// A bot that is entered for a league.
#[derive(Clone)]
pub struct Applicant {
    /// No two applicants may have the same name.
    pub name: String,
    /// The bot, or why there is none.
    pub bot: Result<BotSpec, String>,
    /// Whether it is the organiser's own. Such a bot is not confined, and it is bad input if it does not start.
    pub is_yardstick: bool,
}

impl Applicant {
    /// The fault that makes this entrant broken. Where the organiser or the machine is to blame, the error is passed
    /// on.
    pub(super) fn breakage(&self, error: BadBot) -> Result<Fault, BadBot> {
        error.fault.clone().filter(|fault| fault.is_the_bots && !self.is_yardstick).ok_or(error)
    }
}

/// What one update is asked for. Both contexts must have the ledger's rules and table size.
pub struct LeagueSetup {
    /// The bots that are entered now.
    pub applicants: Vec<Applicant>,
    /// What the folders are confined to.
    pub entrant_context: BotContext,
    /// What the organiser's own bots are given.
    pub yardstick_context: BotContext,
    /// How many games an entrant is to have played, on average.
    pub games_each: u64,
    /// The entrant whose rating is 0.
    pub anchor: Option<String>,
    /// The most processes of outside bots that are alive at once. There is always room for a table on each thread.
    pub processes: Option<usize>,
}

impl LeagueSetup {
    pub(super) fn context_of(&self, applicant: &Applicant) -> &BotContext {
        if applicant.is_yardstick { &self.yardstick_context } else { &self.entrant_context }
    }
}

/// An applicant, with what an update has found out about it.
pub(super) struct Participant<'a> {
    pub applicant: &'a Applicant,
    /// Its place in the ledger, if it could be probed.
    pub entrant: Option<usize>,
    /// Why it does not start.
    pub breakage: Option<Fault>,
}

impl Participant<'_> {
    /// Its place in the ledger and its bot, if it has both.
    pub fn entered(&self) -> Option<(usize, &BotSpec)> {
        self.entrant.zip(self.applicant.bot.as_ref().ok())
    }
}
