//! Bots at the table. A [`Player`] is handed the whole game, and passes on to its bot only what that seat may see.

use std::any::Any;

use arrayvec::ArrayVec;
use shell_sprint_engine::{BATCH, Colour, Dice, Move, Record, Standing, View};

use crate::exec::Conversation;
use crate::{Beliefs, Bot, Decision, Fault};

/// A mover's turn: a legal move, `None` for a forced pass, or a fault.
pub type Choice = Result<Option<Move>, Fault>;

/// A player whose turn it is, its game and its dice.
type Mover<'a> = (&'a mut Player, &'a Record, Dice);

/// A bot that is told the roles, by seat.
pub(crate) trait Cheat: Bot {
    fn choose_knowing(&mut self, view: &View, dice: Dice, roles: &[Colour]) -> Move;
}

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
}

/// A bot in one seat.
pub struct Player(Mind);

impl Player {
    pub(crate) fn honest(bot: impl Bot + 'static) -> Self {
        Self(Mind::Honest(Box::new(bot)))
    }

    pub(crate) fn cheating(bot: impl Cheat + 'static) -> Self {
        Self(Mind::Cheat(Box::new(bot)))
    }

    pub(crate) fn outside(conversation: Conversation) -> Self {
        Self(Mind::Outside(Box::new(conversation)))
    }

    #[inline]
    fn bot(&mut self) -> Option<&mut dyn AnyBot> {
        match &mut self.0 {
            Mind::Honest(bot) => Some(bot.as_mut()),
            Mind::Cheat(_) | Mind::Outside(_) => None,
        }
    }

    fn as_type<B: Any>(&mut self) -> Option<&mut B> {
        (self.bot()? as &mut dyn Any).downcast_mut()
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

    /// The mover's turn in a game that is not over. A forced pass is not put to the bot.
    #[inline(always)]
    pub fn choose(&mut self, record: &Record, dice: Dice) -> Choice {
        match &mut self.0 {
            Mind::Honest(bot) => bot.take_turn(record, dice),
            Mind::Cheat(bot) => ask_cheat(bot.as_mut(), record, dice),
            Mind::Outside(conversation) => ask_outside(conversation, record, dice),
        }
    }

    /// [`Self::choose`] for the movers of several games, through [`Bot::choose_many`]. Appends each one's choice.
    pub fn choose_many<'a>(movers: &mut [(&'a mut Self, &'a Record, Dice)], choices: &mut Vec<Choice>) {
        for movers in movers.chunks_mut(BATCH) {
            match movers[0].0.bot().map(|bot| bot.asking_many()) {
                Some(ask_many) => ask_many(movers, choices),
                None => choices.extend(movers.iter_mut().map(|(player, record, dice)| player.choose(record, *dice))),
            }
        }
    }

    /// To be called after each game, with the seat that this player had and every seat's standing.
    pub fn game_over(&mut self, record: &Record, seat: usize, standings: &[Standing]) -> Result<(), Fault> {
        self.conversation().map_or(Ok(()), |conversation| conversation.game_over(record.game(), seat, standings))
    }

    /// [`Bot::beliefs`] from `seat`'s view.
    #[inline]
    pub fn beliefs(&mut self, record: &Record, seat: usize) -> Option<Beliefs> {
        self.bot()?.beliefs_at(record, seat)
    }

    /// [`Bot::rate_moves`] from the mover's view.
    pub fn rate_moves(&mut self, record: &Record, dice: Dice) -> Option<Vec<(Move, f32)>> {
        self.bot()?.rate_moves(&record.view(record.game().mover()), dice)
    }
}

#[inline(always)]
fn ask(record: &Record, bot: impl FnOnce(&View) -> Result<Move, Fault>) -> Choice {
    let view = record.view(record.game().mover());
    if view.legal_moves().is_empty() { Ok(None) } else { if_legal(&view, bot(&view)?) }
}

fn ask_cheat(bot: &mut dyn Cheat, record: &Record, dice: Dice) -> Choice {
    ask(record, |view| Ok(bot.choose_knowing(view, dice, record.game().roles())))
}

fn ask_outside(conversation: &mut Conversation, record: &Record, dice: Dice) -> Choice {
    ask(record, |view| conversation.choose(view, dice))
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
