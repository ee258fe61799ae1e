//! One player of the bot that is being checked, from its start to its end.

use std::time::{Duration, Instant};

use shell_sprint_bots::exec::Exchange;
use shell_sprint_bots::{CancelToken, Choice, Fault, Player, PreparedBot, SteppedGame};
use shell_sprint_engine::{Dice, Game, Key, Record};

use super::corners::TestGame;
use super::results::Problem;

pub struct TestedPlayer {
    player: Player,
    cancel: CancelToken,
    /// The time of each legal answer.
    pub times: Vec<Duration>,
    /// An outside bot's first exchange of messages.
    pub greeting: Option<Exchange>,
    /// Its latest exchange.
    latest: Option<Exchange>,
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        Self { cause: fault.cause.clone(), evidence: fault.evidence.clone() }
    }
}

impl TestedPlayer {
    pub fn new(prepared: &PreparedBot, cancel: &CancelToken) -> Self {
        let mut player = prepared.player();
        if let Some(conversation) = player.conversation() {
            conversation.keep_exchanges();
        }
        Self { player, cancel: cancel.clone(), times: Vec::new(), greeting: None, latest: None }
    }

    /// Makes every turn hold things that a bot must ignore.
    pub fn with_unknown_parts(mut self) -> Self {
        if let Some(conversation) = self.player.conversation() {
            conversation.send_unknown_parts();
        }
        self
    }

    /// Plays one seat of a game against random movers.
    pub fn play(&mut self, opening: Game, seat: usize, luck: Key) -> Result<TestGame, Problem> {
        let mut game = SteppedGame::new(opening, luck);
        let mut turns = Vec::new();
        self.player.new_game();
        while !game.is_over() {
            let play = if game.mover() == seat {
                turns.push(game.record().history().len());
                let choice = self.choose(game.record(), game.dice())?;
                game.accept(choice, |at| Err(at.fault))?
            } else {
                game.random_turn()
            };
            game.play(play).expect("a chosen turn is legal");
        }
        game.tell_end(seat, &mut self.player, |at| Err(at.fault))?;
        Ok(TestGame { game, seat, turns })
    }

    /// Asks the turns of a game that has been played. With `must_repeat`, the bot must choose the moves of that game.
    pub fn answer(&mut self, case: &TestGame, must_repeat: bool) -> Result<(), Problem> {
        self.player.new_game();
        let record = case.game.record();
        for &turn in &case.turns {
            let play = self.choose(&record.rewound(turn), Dice::new(case.game.luck(), turn))??;
            if let Some((first, second)) = record.history()[turn].play.zip(play).filter(|(a, b)| must_repeat && a != b)
            {
                let [first, second] = [first, second].map(|play| record.game().rules().named(play));
                let cause = format!(
                    "it played {first}, and then {second} in the same turn. Take all randomness from the turn's seed, \
                     and keep nothing from game to game, or no run of it can be repeated."
                );
                return Err(Problem { cause, evidence: self.latest.as_ref().map(Exchange::evidence) });
            }
        }
        Ok(case.game.clone().tell_end(case.seat, &mut self.player, |at| Err(at.fault))?)
    }

    /// Asks the bot for a turn, and times it.
    fn choose(&mut self, record: &Record, dice: Dice) -> Result<Choice, Problem> {
        if self.cancel.is_cancelled() {
            return Err(Problem { cause: "it was interrupted.".into(), evidence: None });
        }
        let start = Instant::now();
        let chosen = self.player.choose(record, dice);
        let time = start.elapsed();
        self.collect_exchanges();
        if let Ok(Some(_)) = chosen {
            self.times.push(self.latest.as_ref().map_or(time, |exchange| exchange.time));
        }
        Ok(chosen)
    }

    fn collect_exchanges(&mut self) {
        let Some(conversation) = self.player.conversation() else { return };
        for exchange in conversation.take_exchanges() {
            self.greeting.get_or_insert_with(|| exchange.clone());
            self.latest = Some(exchange);
        }
    }

    /// Closes an outside bot's input, upon which it must end in good order. `None` if no such bot is running.
    pub fn leave(&mut self) -> Option<Result<(), Problem>> {
        self.collect_exchanges();
        let (status, last_words) = self.player.conversation()?.hang_up()?;
        let cause = match status {
            _ if last_words.answer.is_some() => {
                "it wrote more than it was asked for. `end` takes no answer.".to_owned()
            }
            None => "it did not end when its input closed, and had to be killed.".to_owned(),
            Some(status) if !status.success() => {
                format!("it failed at the last `end`, or as its input closed ({status}).")
            }
            Some(_) => return Some(Ok(())),
        };
        let sent = self.latest.take().unwrap_or_default().sent;
        Some(Err(Problem { cause, evidence: Some(Exchange { sent, ..last_words }.evidence()) }))
    }
}
