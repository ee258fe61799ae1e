//! Bots at the table. A [`Player`] is handed the whole game, and passes on to its bot only what that seat may see.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use shell_sprint_engine::{Dice, Move, Record, Rules, Standing, View};

use crate::exec::Conversation;
use crate::{Beliefs, Bot, Decision, Fault};

/// A mover's turn: a legal move, `None` for a forced pass, or a fault.
pub type Choice = Result<Option<Move>, Fault>;

/// A player whose turn it is, its game and its dice.
type Mover<'a> = (&'a mut Player, &'a Record, Dice);

/// The methods that are compiled for each type of bot. Many bots of one type can thus be asked at once, and the
/// compiler leaves out the parts of a view that the bot does not read.
pub(crate) trait AnyBot: Bot + Any {
    fn asking_many(&self) -> fn(&mut [Mover], &mut Vec<Choice>);
    fn take_turn(&mut self, record: &Record, dice: Dice) -> Choice;
    fn beliefs_at(&mut self, record: &Record, seat: usize) -> Option<Beliefs>;
}

impl<B: Bot + Any> AnyBot for B {
    fn asking_many(&self) -> fn(&mut [Mover], &mut Vec<Choice>) {
        ask_many::<B>
    }

    fn take_turn(&mut self, record: &Record, dice: Dice) -> Choice {
        ask(record, |view| self.try_choose(view, dice))
    }

    fn beliefs_at(&mut self, record: &Record, seat: usize) -> Option<Beliefs> {
        self.beliefs(&record.view(seat))
    }
}

/// A controller is whatever decides a player's moves.
pub(crate) enum Controller {
    Honest(Box<dyn AnyBot>),
    /// The bot finds the roles in its view. This is the only way to the secrets, and no other crate can make one.
    Cheat(Box<dyn Bot>),
    Outside(Box<Conversation>),
    /// The bot has panicked, so its state can no longer be trusted.
    Broken(Box<Fault>),
}

pub(crate) type Maker<T> = Arc<dyn Fn() -> T + Send + Sync>;

/// A bot in one seat. A panic in it is a fault, and its next game has a new value of the bot.
pub struct Player {
    controller: Controller,
    make: Maker<Controller>,
    batch_size: Option<usize>,
}

/// The same for all the players of one [batched](crate::BotKind::batched) bot, which can be asked together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BatchKey {
    bot: usize,
    /// The most games that it takes at once.
    pub size: usize,
}

impl Player {
    pub(crate) fn new(make: Maker<Controller>, batch_size: Option<usize>) -> Self {
        let controller = catch_unwind(AssertUnwindSafe(|| make())).unwrap_or_else(|panic| broken(&*panic));
        Self { controller, make, batch_size }
    }

    /// What it shares with the players that [`Self::choose_many`] may be given with it, if its bot is batched.
    #[inline]
    pub fn batch_key(&self) -> Option<BatchKey> {
        self.batch_size.map(|size| BatchKey { bot: Arc::as_ptr(&self.make).addr(), size })
    }

    /// Calls an honest bot. Gives `None` for any other, and if the bot panics.
    #[inline(always)]
    fn with_bot<T>(&mut self, call: impl FnOnce(&mut dyn AnyBot) -> T) -> Option<T> {
        let bot = self.bot()?;
        catch_unwind(AssertUnwindSafe(|| call(bot))).map_err(|panic| self.controller = broken(&*panic)).ok()
    }

    #[inline]
    fn bot(&mut self) -> Option<&mut dyn AnyBot> {
        if let Controller::Honest(bot) = &mut self.controller { Some(bot.as_mut()) } else { None }
    }

    fn as_type<B: Any>(&mut self) -> Option<&mut B> {
        (self.bot()? as &mut dyn Any).downcast_mut()
    }

    /// The conversation with its process, if it is an outside bot.
    pub fn conversation(&mut self) -> Option<&mut Conversation> {
        if let Controller::Outside(conversation) = &mut self.controller { Some(conversation) } else { None }
    }

    /// Keeps earlier games from causing a fault in the next one. An outside bot may have died of an `end`, which shows
    /// only at its next turn; if it faults there, it is now started again and asked once more.
    pub fn allow_one_retry(&mut self) {
        if let Some(conversation) = self.conversation() {
            conversation.allow_one_retry();
        }
    }

    /// Gets the bot ready for a game. Call it before each one.
    pub fn new_game(&mut self) {
        if self.panic().is_some() {
            *self = Self::new(self.make.clone(), self.batch_size);
        }
        match &mut self.controller {
            Controller::Cheat(bot) => bot.new_game(),
            Controller::Outside(conversation) => conversation.new_game(),
            _ => self.with_bot(|bot| bot.new_game()).unwrap_or_default(),
        }
    }

    /// The fault of a bot that has panicked in this game.
    #[inline]
    pub fn panic(&self) -> Option<&Fault> {
        if let Controller::Broken(fault) = &self.controller { Some(fault) } else { None }
    }

    /// The mover's turn in a game that is not over. A forced pass is not put to the bot.
    #[inline(always)]
    pub fn choose(&mut self, record: &Record, dice: Dice) -> Choice {
        // To copy a whole `Choice` out of `with_bot` would stall the CPU on each turn.
        let mut fault = None;
        match self.with_bot(|bot| bot.take_turn(record, dice).map_err(|found| fault = Some(found)).ok()) {
            Some(Some(play)) => Ok(play),
            _ => fault.map_or_else(|| self.choose_otherwise(record, dice), Err),
        }
    }

    fn choose_otherwise(&mut self, record: &Record, dice: Dice) -> Choice {
        ask(record, |view| match &mut self.controller {
            Controller::Honest(bot) => bot.try_choose(view, dice),
            Controller::Cheat(bot) => bot.try_choose(&view.told(Some(record.game().roles())), dice),
            Controller::Outside(conversation) => conversation.choose(view, dice),
            Controller::Broken(fault) => Err(Fault::clone(fault)),
        })
    }

    /// Does [`Self::choose`] for the movers of several games, through [`Bot::choose_many`], and appends each choice.
    pub fn choose_many<'a>(movers: &mut [(&'a mut Self, &'a Record, Dice)], choices: &mut Vec<Choice>) {
        let size = movers.first().and_then(|mover| mover.0.batch_size).unwrap_or(1);
        for movers in movers.chunks_mut(size) {
            match movers[0].0.bot().map(|bot| bot.asking_many()) {
                Some(ask_many) => ask_surviving(ask_many, movers, choices),
                None => choices.extend(movers.iter_mut().map(|(player, record, dice)| player.choose(record, *dice))),
            }
        }
    }

    /// Tells the bot how a game ended, given the seat that it had and every seat's standing. Call it after each game.
    pub fn game_over(&mut self, record: &Record, seat: usize, standings: &[Standing]) -> Result<(), Fault> {
        match &mut self.controller {
            Controller::Outside(conversation) => conversation.game_over(record.game(), seat, standings),
            Controller::Broken(fault) => Err(Fault::clone(fault)),
            Controller::Honest(_) | Controller::Cheat(_) => Ok(()),
        }
    }

    /// The bot's [beliefs](Bot::beliefs) from `seat`'s view. An outside bot's come with its answer to this turn.
    #[inline(always)]
    pub fn beliefs(&mut self, record: &Record, seat: usize) -> Option<Beliefs> {
        if let Controller::Outside(conversation) = &self.controller {
            return conversation.annotations(record.game().turns())?.beliefs;
        }
        // Most bots have none, and then nothing is copied.
        let mut held = None;
        self.with_bot(|bot| bot.beliefs_at(record, seat).map(|beliefs| held = Some(beliefs)));
        held
    }

    /// The bot's [values](Bot::rate_moves) for the mover's moves. An outside bot's come with its answer to this turn.
    pub fn rate_moves(&mut self, record: &Record, dice: Dice) -> Option<Vec<(Move, f32)>> {
        if let Controller::Outside(conversation) = &self.controller {
            return conversation.annotations(record.game().turns())?.values.clone();
        }
        self.with_bot(|bot| bot.rate_moves(&record.view(record.game().mover()), dice))?
    }
}

#[inline(always)]
fn ask(record: &Record, bot: impl FnOnce(&View) -> Result<Move, Fault>) -> Choice {
    let view = record.view(record.game().mover());
    if view.legal_moves().is_empty() { Ok(None) } else { if_legal(&view, bot(&view)?) }
}

#[cold]
fn broken(panic: &(dyn Any + Send)) -> Controller {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    let cause = text.and_then(|text| text.lines().next()).map(|text| format!(": {}", text.trim_end_matches('.')));
    let fault = Fault::new(format!("it panicked{}. Standard error says where.", cause.unwrap_or_default()));
    Controller::Broken(Box::new(fault))
}

#[inline]
fn if_legal(view: &View, play: Move) -> Choice {
    if view.is_legal(play) { Ok(Some(play)) } else { Err(illegal(view.rules(), play)) }
}

#[cold]
fn illegal(rules: &Rules, play: Move) -> Fault {
    let play = rules.named(play);
    Fault::new(format!("it chose {play}, which is not legal. Choose from `view.legal_moves()`."))
}

/// After a panic each mover is asked alone, so that it costs only the games that cause it.
fn ask_surviving(ask_many: fn(&mut [Mover], &mut Vec<Choice>), movers: &mut [Mover], choices: &mut Vec<Choice>) {
    let before = choices.len();
    let Err(panic) = catch_unwind(AssertUnwindSafe(|| ask_many(movers, choices))) else { return };
    choices.truncate(before);
    if let [(player, record, dice)] = movers {
        player.controller = broken(&*panic);
        return choices.push(player.choose(record, *dice));
    }
    movers.chunks_mut(1).for_each(|mover| ask_surviving(ask_many, mover, choices));
}

/// A mover of another type than `B`, or with no legal move, takes its turn alone.
fn ask_many<B: Bot + Any>(movers: &mut [Mover], choices: &mut Vec<Choice>) {
    let mut decisions = Vec::<Decision<B>>::with_capacity(movers.len());
    let mut indices = Vec::<(usize, &Record)>::with_capacity(movers.len());
    for &mut (ref mut player, record, dice) in movers {
        let view = record.view(record.game().mover());
        if view.legal_moves().is_empty() || player.as_type::<B>().is_none() {
            choices.push(player.choose(record, dice));
        } else if let Some(bot) = player.as_type() {
            decisions.push(Decision { bot, view, dice, answer: None });
            indices.push((choices.len(), record));
            choices.push(Ok(None));
        }
    }
    if !decisions.is_empty() {
        B::choose_many(&mut decisions);
    }
    for (decision, (index, record)) in decisions.into_iter().zip(indices) {
        let unanswered = || Err(Fault::new("it gave no answer. `choose_many` must fill in each decision's `answer`."));
        // The bot could have changed the view that it was given.
        let view = record.view(record.game().mover());
        choices[index] = decision.answer.unwrap_or_else(unanswered).and_then(|play| if_legal(&view, play));
    }
}
