//! Puts a logged game's decisions to a judge.

use std::sync::Mutex;

use shell_sprint_bots::{BotContext, BotKind, BotSpec, Fault, Player, PreparedBot};
use shell_sprint_engine::{Dice, Key, Move, Record, Standing};

use crate::log::LoggedGame;
use crate::{Error, locked};

/// Hands over each of a seat's decisions in turn: the game before it, and the move that was made. A seat that forfeited
/// played at random, and has none.
pub fn decisions<E>(
    game: &LoggedGame,
    seat: usize,
    mut take: impl FnMut(&Record, Move) -> Result<(), E>,
) -> Result<(), E> {
    if game.outcome.standings[seat] == Standing::FORFEIT {
        return Ok(());
    }
    let mut record = game.record.rewound(0);
    for (number, turn) in game.record.history().iter().enumerate() {
        if let Some(played) = turn.play.filter(|_| usize::from(turn.seat) == seat) {
            record.follow(&game.record, number);
            take(&record, played)?;
        }
    }
    Ok(())
}

/// A bot that rates moves, for one table size. Any number of threads may ask it.
pub struct Judge {
    bot: PreparedBot,
    context: BotContext,
    uses_dice: bool,
    idle: Mutex<Vec<Player>>,
}

impl Judge {
    /// Prepares the bot.
    pub fn new(bot: &BotSpec, context: BotContext) -> Result<Self, Error> {
        let uses_dice = !bot.kind().is_some_and(BotKind::rates_without_dice);
        Ok(Self { bot: bot.prepare(&context)?, context, uses_dice, idle: Mutex::default() })
    }

    /// Seats the judge in a game for as long as `ask` takes. `luck` is the key of its dice.
    pub fn sit<T>(
        &self,
        game: &LoggedGame,
        seat: usize,
        luck: Key,
        ask: impl FnOnce(&mut JudgeAtTable) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut player = locked(&self.idle).pop().unwrap_or_else(|| self.bot.player());
        player.new_game();
        let mut seated = JudgeAtTable { judge: self, player, luck };
        let answer = ask(&mut seated)?;
        let standings = &game.outcome.standings[..self.context.players()];
        seated.player.game_over(&game.record, seat, standings).map_err(|fault| self.failure(&fault))?;
        locked(&self.idle).push(seated.player);
        Ok(answer)
    }

    fn failure(&self, fault: &Fault) -> Error {
        match self.context.is_cancelled() {
            true => Error::Interrupted,
            false => Error::Failed(format!("the judge `{}` faulted: {fault}", self.bot.identity().name)),
        }
    }
}

/// A [`Judge`] in one seat of one game.
pub struct JudgeAtTable<'a> {
    judge: &'a Judge,
    player: Player,
    luck: Key,
}

impl JudgeAtTable<'_> {
    /// The points that it expects after each of the mover's legal moves, in their order.
    pub fn values(&mut self, record: &Record) -> Result<Vec<f32>, Error> {
        self.values_by(record, self.luck)
    }

    /// [`Self::values`] with other dice, or `None` if those would change nothing.
    pub(super) fn other_values(&mut self, record: &Record) -> Result<Option<Vec<f32>>, Error> {
        self.judge.uses_dice.then(|| self.values_by(record, self.luck.child(0))).transpose()
    }

    fn values_by(&mut self, record: &Record, luck: Key) -> Result<Vec<f32>, Error> {
        let dice = Dice::new(luck, record.game().turns());
        if self.player.conversation().is_some() {
            self.player.choose(record, dice).map_err(|fault| self.judge.failure(&fault))?;
        }
        let rated = self.player.rate_moves(record, dice).unwrap_or_default();
        if self.judge.context.is_cancelled() {
            return Err(Error::Interrupted);
        }
        self.player.panic().map_or(Ok(()), |fault| Err(self.judge.failure(fault)))?;
        // Most judges give their values in the order of the moves, so the search begins at a move's own place.
        let value = |(place, play): (usize, &Move)| {
            let own_place = rated.get(place).into_iter();
            own_place.chain(&rated).find(|(it, value)| it == play && value.is_finite()).map(|(_, value)| *value)
        };
        let view = record.view(record.game().mover());
        let mut values = Vec::with_capacity(view.legal_moves().len());
        values.extend(view.legal_moves().iter().enumerate().map_while(value));
        (values.len() == view.legal_moves().len()).then_some(values).ok_or_else(|| {
            Error::BadInput(format!(
                "`{}` does not give a value for each move, so it cannot judge. Use --judge neural, --judge mc, or an \
                 outside bot that answers with `values`.",
                self.judge.bot.identity().name
            ))
        })
    }
}
