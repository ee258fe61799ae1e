//! One player of the bot under examination, from its start to its end.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use shell_sprint_bots::exec::Exchange;
use shell_sprint_bots::{Contender, Fault, Player, interrupt};
use shell_sprint_engine::{Dice, Game, Key, Move, Record};

use super::corners::{Paper, play_at_random};
use super::findings::Problem;

pub struct Sitting {
    contender: Contender,
    player: Player,
    /// Of each legal answer.
    pub times: Vec<Duration>,
    /// An outside bot's first and latest.
    pub greeting: Option<Exchange>,
    pub latest: Option<Exchange>,
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        Self { cause: fault.cause().to_owned(), evidence: fault.evidence().map(str::to_owned) }
    }
}

impl Sitting {
    pub fn new(contender: &Contender) -> Self {
        let mut player = contender.player();
        if let Some(conversation) = player.conversation() {
            conversation.keep_exchanges();
        }
        Self { contender: contender.clone(), player, times: Vec::new(), greeting: None, latest: None }
    }

    /// Makes every turn hold things that a bot must ignore.
    pub fn with_unknown_parts(mut self) -> Self {
        if let Some(conversation) = self.player.conversation() {
            conversation.send_unknown_parts();
        }
        self
    }

    /// Plays one seat of a game against random movers.
    pub fn play(&mut self, opening: Game, seat: usize, luck: Key) -> Result<Paper, Problem> {
        let mut paper = Paper { game: Record::new(opening), luck, seat, turns: Vec::new() };
        self.player.new_game();
        while !paper.game.game().is_over() {
            if paper.game.game().mover() == seat {
                paper.turns.push(paper.game.game().turns());
                let play = self.choose(&paper.game, luck)?;
                paper.game.play(play);
            } else {
                play_at_random(&mut paper.game, luck);
            }
        }
        self.finish(&paper).map(|()| paper)
    }

    /// Asks the turns of a game that has been played. `mark` gets each one's number and the move chosen.
    pub fn answer(
        &mut self,
        paper: &Paper,
        mut mark: impl FnMut(&Self, usize, Option<Move>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        self.player.new_game();
        for &turn in &paper.turns {
            let play = self.choose(&paper.game.rewound(turn), paper.luck)?;
            mark(self, turn, play)?;
        }
        self.finish(paper)
    }

    fn choose(&mut self, record: &Record, luck: Key) -> Result<Option<Move>, Problem> {
        if interrupt::requested() {
            return Err(Problem::new("it was interrupted."));
        }
        let (start, dice) = (Instant::now(), Dice::new(luck, record.game().turns()));
        let Ok(chosen) = catch_unwind(AssertUnwindSafe(|| self.player.choose(record, dice))) else {
            self.player = self.contender.player();
            return Err(Problem::new("it panicked. Standard error says where."));
        };
        let time = start.elapsed();
        self.collect_exchanges();
        let play = chosen?;
        self.times.extend(play.map(|_| self.latest.as_ref().map_or(time, |exchange| exchange.time)));
        Ok(play)
    }

    fn finish(&mut self, paper: &Paper) -> Result<(), Problem> {
        let end = paper.game.game();
        Ok(self.player.game_over(&paper.game, paper.seat, &end.outcome().standings[..end.players()])?)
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
