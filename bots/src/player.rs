//! Bots at the table. A [`Player`] is handed the whole game, and passes on to its bot only what that seat may see.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use arrayvec::ArrayVec;
use shell_sprint_engine::{BATCH, Dice, Move, Record, Standing, View};

use crate::altered::{Altered, Cheat};
use crate::exec::Conversation;
use crate::{Beliefs, Bot, Decision, Fault};

/// A mover's turn: a legal move, `None` for a forced pass, or a fault.
pub type Choice = Result<Option<Move>, Fault>;

/// A player whose turn it is, its game and its dice.
type Mover<'a> = (&'a mut Player, &'a Record, Dice);

/// A bot whose type is known here. So many of that type can be asked at once, and the compiler leaves out what the bot
/// does not read of a view.
trait AnyBot: Bot + Any {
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

enum Mind {
    Honest(Box<dyn AnyBot>),
    /// The only way to the secrets. Nothing outside this crate can make one.
    Cheat(Box<dyn Cheat>),
    Outside(Box<Conversation>),
    /// It has panicked, and what it holds can no longer be trusted.
    Broken(Box<Fault>),
}

type Make = Arc<dyn Fn() -> Player + Send + Sync>;

/// A bot in one seat. A panic in it is a fault, and its next game has a new value of the bot.
pub struct Player {
    mind: Mind,
    make: Option<Make>,
}

impl Player {
    fn of(mind: Mind) -> Self {
        Self { mind, make: None }
    }

    pub(crate) fn made_by(make: Make) -> Self {
        let mind = catch_unwind(AssertUnwindSafe(|| make().mind)).unwrap_or_else(|panic| broken(&*panic));
        Self { mind, make: Some(make) }
    }

    /// Nothing if the bot is not honest, or panics.
    #[inline(always)]
    fn with_bot<T>(&mut self, call: impl FnOnce(&mut dyn AnyBot) -> T) -> Option<T> {
        let bot = self.bot()?;
        catch_unwind(AssertUnwindSafe(|| call(bot))).map_err(|panic| self.mind = broken(&*panic)).ok()
    }

    pub(crate) fn honest(bot: impl Bot + 'static) -> Self {
        Self::of(Mind::Honest(Box::new(bot)))
    }

    pub(crate) fn cheating(bot: impl Cheat + 'static) -> Self {
        Self::of(Mind::Cheat(Box::new(bot)))
    }

    pub(crate) fn with_mistakes(self, mistakes: f64) -> Self {
        match self.mind {
            Mind::Honest(bot) => Self::honest(Altered { mistakes, bot }),
            Mind::Cheat(bot) => Self::cheating(Altered { mistakes, bot }),
            _ => self,
        }
    }

    pub(crate) fn told_the_roles(self) -> Self {
        match self.mind {
            Mind::Honest(bot) => Self::cheating(Altered::<dyn Bot> { mistakes: 0.0, bot }),
            _ => self,
        }
    }

    pub(crate) fn outside(conversation: Conversation) -> Self {
        Self::of(Mind::Outside(Box::new(conversation)))
    }

    #[inline]
    fn bot(&mut self) -> Option<&mut dyn AnyBot> {
        if let Mind::Honest(bot) = &mut self.mind { Some(bot.as_mut()) } else { None }
    }

    fn as_type<B: Any>(&mut self) -> Option<&mut B> {
        (self.bot()? as &mut dyn Any).downcast_mut()
    }

    /// The line to its process, if it is an outside bot.
    pub fn conversation(&mut self) -> Option<&mut Conversation> {
        if let Mind::Outside(conversation) = &mut self.mind { Some(conversation) } else { None }
    }

    /// Keeps earlier games from causing a fault in the next one. An outside bot may have died of an `end`, which shows
    /// only at its next turn; if it faults there, it is now started again and asked once more.
    pub fn allow_one_retry(&mut self) {
        if let Some(conversation) = self.conversation() {
            conversation.allow_one_retry();
        }
    }

    /// To be called before each game.
    pub fn new_game(&mut self) {
        if let (Mind::Broken(_), Some(make)) = (&self.mind, &self.make) {
            *self = Self::made_by(make.clone());
        }
        match &mut self.mind {
            Mind::Cheat(bot) => bot.new_game(),
            Mind::Outside(conversation) => conversation.new_game(),
            _ => self.with_bot(|bot| bot.new_game()).unwrap_or_default(),
        }
    }

    /// The fault of a bot that has panicked in this game.
    #[inline]
    pub fn panic(&self) -> Option<&Fault> {
        if let Mind::Broken(fault) = &self.mind { Some(fault) } else { None }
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
        ask(record, |view| match &mut self.mind {
            Mind::Honest(bot) => bot.try_choose(view, dice),
            Mind::Cheat(bot) => bot.choose_knowing(view, dice, record.game().roles()),
            Mind::Outside(conversation) => conversation.choose(view, dice),
            Mind::Broken(fault) => Err(Fault::clone(fault)),
        })
    }

    /// [`Self::choose`] for the movers of several games, through [`Bot::choose_many`]. Appends each one's choice.
    pub fn choose_many<'a>(movers: &mut [(&'a mut Self, &'a Record, Dice)], choices: &mut Vec<Choice>) {
        for movers in movers.chunks_mut(BATCH) {
            match movers[0].0.bot().map(|bot| bot.asking_many()) {
                Some(ask_many) => ask_surviving(ask_many, movers, choices),
                None => choices.extend(movers.iter_mut().map(|(player, record, dice)| player.choose(record, *dice))),
            }
        }
    }

    /// To be called after each game, with the seat that this player had and every seat's standing.
    pub fn game_over(&mut self, record: &Record, seat: usize, standings: &[Standing]) -> Result<(), Fault> {
        match &mut self.mind {
            Mind::Outside(conversation) => conversation.game_over(record.game(), seat, standings),
            Mind::Broken(fault) => Err(Fault::clone(fault)),
            Mind::Honest(_) | Mind::Cheat(_) => Ok(()),
        }
    }

    /// [`Bot::beliefs`] from `seat`'s view. An outside bot's are those of its answer to this turn.
    #[inline(always)]
    pub fn beliefs(&mut self, record: &Record, seat: usize) -> Option<Beliefs> {
        if let Mind::Outside(conversation) = &self.mind {
            return conversation.opinion(record.game().turns())?.beliefs;
        }
        // Most bots have none, and then nothing is copied.
        let mut held = None;
        self.with_bot(|bot| bot.beliefs_at(record, seat).map(|beliefs| held = Some(beliefs)));
        held
    }

    /// [`Bot::rate_moves`] from the mover's view. An outside bot's are the `values` of its answer to this turn.
    pub fn rate_moves(&mut self, record: &Record, dice: Dice) -> Option<Vec<(Move, f32)>> {
        if let Mind::Outside(conversation) = &self.mind {
            return conversation.opinion(record.game().turns())?.values.clone();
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
fn broken(panic: &(dyn Any + Send)) -> Mind {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    let cause = text.and_then(|text| text.lines().next()).map(|text| format!(": {}", text.trim_end_matches('.')));
    Mind::Broken(Fault::new(format!("it panicked{}. Standard error says where.", cause.unwrap_or_default())).into())
}

#[inline]
fn if_legal(view: &View, play: Move) -> Choice {
    if view.is_legal(play) {
        return Ok(Some(play));
    }
    Err(illegal(play))
}

#[cold]
fn illegal(play: Move) -> Fault {
    Fault::new(format!("it chose {play}, which is not legal. Choose from `view.legal_moves()`."))
}

/// After a panic each mover is asked alone, so that it costs only the games that cause it.
fn ask_surviving(ask_many: fn(&mut [Mover], &mut Vec<Choice>), movers: &mut [Mover], choices: &mut Vec<Choice>) {
    let before = choices.len();
    let Err(panic) = catch_unwind(AssertUnwindSafe(|| ask_many(movers, choices))) else { return };
    choices.truncate(before);
    if let [(player, record, dice)] = movers {
        player.mind = broken(&*panic);
        return choices.push(player.choose(record, *dice));
    }
    movers.chunks_mut(1).for_each(|mover| ask_surviving(ask_many, mover, choices));
}

/// A mover of another type than `B`, or with no legal move, takes its turn alone.
fn ask_many<B: Bot + Any>(movers: &mut [Mover], choices: &mut Vec<Choice>) {
    let mut decisions = ArrayVec::<Decision<B>, BATCH>::new();
    let mut places = ArrayVec::<(usize, &Record), BATCH>::new();
    for &mut (ref mut player, record, dice) in movers {
        let view = record.view(record.game().mover());
        if view.legal_moves().is_empty() || player.as_type::<B>().is_none() {
            choices.push(player.choose(record, dice));
        } else if let Some(bot) = player.as_type() {
            decisions.push(Decision { bot, view, dice, answer: None });
            places.push((choices.len(), record));
            choices.push(Ok(None));
        }
    }
    if !decisions.is_empty() {
        B::choose_many(&mut decisions);
    }
    for (decision, (place, record)) in decisions.into_iter().zip(places) {
        let unanswered = || Err(Fault::new("it gave no answer. `choose_many` must fill in each decision's `answer`."));
        // The bot could have changed the view that it was given.
        let view = record.view(record.game().mover());
        choices[place] = decision.answer.unwrap_or_else(unanswered).and_then(|play| if_legal(&view, play));
    }
}
