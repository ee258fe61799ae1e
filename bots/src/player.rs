//! Bots at the table. A [`Player`] is handed the whole game, and passes on to its bot only what that seat may see.

use std::fmt;
use std::sync::{Arc, Once};

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Dice, Move, Policies, Policy, Record, Standing, Table};

use crate::exec::{Conversation, Launcher};
use crate::mc::MonteCarlo;
use crate::{Beliefs, Bot, Setting};

/// Which bot a result is of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The label, or else the text as given.
    pub name: String,
    /// The text without its label.
    pub bot: String,
    /// Changes whenever the bot's play may have.
    pub version: String,
    /// Whether it is told secrets.
    pub cheat: bool,
}

/// What a bot did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    cause: String,
    evidence: Option<String>,
    is_the_bots: bool,
}

impl Fault {
    pub(crate) fn new(cause: String) -> Self {
        Self { cause, evidence: None, is_the_bots: true }
    }

    pub(crate) fn of_the_system(cause: String) -> Self {
        Self { is_the_bots: false, ..Self::new(cause) }
    }

    pub(crate) fn with_evidence(self, evidence: String) -> Self {
        Self { evidence: Some(evidence), ..self }
    }

    /// A sentence or two, without the messages that led to it.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What an outside bot was sent, what it answered, and the end of its standard error.
    pub fn evidence(&self) -> Option<&str> {
        self.evidence.as_deref()
    }

    /// False if the system failed the bot, as when it has no room for another process. No bot should forfeit for that.
    pub fn is_the_bots(&self) -> bool {
        self.is_the_bots
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.evidence.iter().try_for_each(|evidence| write!(f, "\n{evidence}"))
    }
}

impl std::error::Error for Fault {}

/// How a bot plays in the vector engine, if it can.
#[derive(Clone)]
pub(crate) enum InLanes {
    Never,
    AtRandom,
    By(Arc<Table>),
}

/// How to fill seats with one bot.
#[derive(Clone)]
pub(crate) struct Seating {
    make: Arc<dyn Fn() -> Mind + Send + Sync>,
    lanes: InLanes,
}

impl Seating {
    pub fn honest<B: Bot + 'static>(make: impl Fn() -> B + Send + Sync + 'static) -> Self {
        Self { make: Arc::new(move || Mind::Honest(Box::new(make()))), lanes: InLanes::Never }
    }

    pub fn cheating(make: impl Fn() -> MonteCarlo + Send + Sync + 'static) -> Self {
        Self { make: Arc::new(move || Mind::Cheat(Box::new(make()))), lanes: InLanes::Never }
    }

    pub fn outside(launcher: Arc<Launcher>) -> Self {
        let make = move || Mind::Outside(Box::new(Conversation::new(launcher.clone())));
        Self { make: Arc::new(make), lanes: InLanes::Never }
    }

    /// `lanes` must give the very moves that the bot makes.
    pub fn in_lanes(self, lanes: InLanes) -> Self {
        Self { lanes, ..self }
    }
}

/// A bot that is ready for one set of rules and one table size.
#[derive(Clone)]
pub struct Contender {
    identity: Identity,
    seating: Seating,
    warned: Arc<Once>,
}

impl Contender {
    pub(crate) fn new(identity: Identity, seating: Seating) -> Self {
        Self { identity, seating, warned: Arc::new(Once::new()) }
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// A player for one seat.
    pub fn player(&self) -> Player {
        Player((self.seating.make)())
    }

    /// Passes on the first warning about this bot as a notice, and drops the rest.
    pub fn warn_once(&self, setting: &Setting, warning: impl FnOnce() -> String) {
        self.warned.call_once(|| setting.notify(&warning()));
    }

    /// Whether the vector engine can play this bot.
    pub fn is_table(&self) -> bool {
        !matches!(self.seating.lanes, InLanes::Never)
    }

    /// Adds the bot's table to a set, if it [is one](Self::is_table).
    pub fn policy(&self, policies: &mut Policies) -> Option<Policy> {
        match &self.seating.lanes {
            InLanes::Never => None,
            InLanes::AtRandom => Some(Policy::RANDOM),
            InLanes::By(table) => Some(policies.add(table)),
        }
    }
}

enum Mind {
    Honest(Box<dyn Bot>),
    /// The only way to the secrets. It takes no [`Bot`], and nothing outside this crate can make one.
    Cheat(Box<MonteCarlo>),
    Outside(Box<Conversation>),
}

/// A bot in one seat.
pub struct Player(Mind);

impl Player {
    fn bot(&mut self) -> Option<&mut dyn Bot> {
        match &mut self.0 {
            Mind::Honest(bot) => Some(bot.as_mut()),
            Mind::Cheat(_) | Mind::Outside(_) => None,
        }
    }

    /// The line to its process, if it is an `exec:` bot.
    pub fn conversation(&mut self) -> Option<&mut Conversation> {
        if let Mind::Outside(conversation) = &mut self.0 { Some(conversation) } else { None }
    }

    /// Keeps earlier games from causing a fault in the next one. An outside bot may have died of an `end`, which shows
    /// only at its next turn; if it faults there, it is now started again and asked once more.
    pub fn excuse_the_past(&mut self) {
        if let Some(conversation) = self.conversation() {
            conversation.excuse_the_past();
        }
    }

    /// To be called before each game.
    pub fn new_game(&mut self) {
        match &mut self.0 {
            Mind::Honest(bot) => bot.new_game(),
            Mind::Cheat(bot) => bot.new_game(),
            Mind::Outside(_) => {}
        }
    }

    /// The mover's turn in a game that is not over: a legal move, or `None` for a forced pass.
    #[inline]
    pub fn choose(&mut self, record: &Record, dice: Dice) -> Result<Option<Move>, Fault> {
        let view = record.view(record.game().mover());
        if view.legal_moves().is_empty() {
            return Ok(None);
        }
        let play = match &mut self.0 {
            Mind::Honest(bot) => bot.choose(&view, dice),
            Mind::Cheat(bot) => bot.choose_knowing(&view, dice, Some(record.game().roles())),
            Mind::Outside(conversation) => conversation.choose(&view, dice)?,
        };
        if view.legal_moves().contains(&play) {
            return Ok(Some(play));
        }
        Err(Fault::new(format!("it chose {play}, which is not legal. Choose from `view.legal_moves()`.")))
    }

    /// To be called after each game, with the seat that this player had and every seat's standing.
    pub fn game_over(&mut self, record: &Record, seat: usize, standings: &[Standing]) -> Result<(), Fault> {
        self.conversation().map_or(Ok(()), |conversation| conversation.game_over(record.game(), seat, standings))
    }

    /// [`Bot::beliefs`] from `seat`'s view.
    pub fn beliefs(&mut self, record: &Record, seat: usize) -> Option<Beliefs> {
        self.bot()?.beliefs(&record.view(seat))
    }

    /// [`Bot::rate_moves`] from the mover's view.
    pub fn rate_moves(&mut self, record: &Record, dice: Dice) -> Option<Vec<(Move, f32)>> {
        self.bot()?.rate_moves(&record.view(record.game().mover()), dice)
    }
}
