//! `replay --bot`: a logged game's turns, put to a bot again. The game goes on as logged, whatever the bot answers.

use shell_sprint_bots::exec::Exchange;
use shell_sprint_bots::{BotContext, BotSpec, Fault, Monitor, Player};
use shell_sprint_engine::{Dice, Key, Record, Standing};
use shell_sprint_reports::game::{quoted, second_opinion};
use shell_sprint_reports::terminal::wrapped;
use shell_sprint_reports::words::counted;
use shell_sprint_sim::Error;
use shell_sprint_sim::log::LoggedGame;

use crate::cli::console;

pub struct Replay<'a> {
    game: &'a LoggedGame,
    name: String,
    luck: Key,
    is_outside: bool,
    monitor: Monitor,
    /// By seat. As in a run, a seat is asked no more after a fault.
    players: Vec<Option<Player>>,
    asked: u64,
    departures: Vec<String>,
    first_fault: Option<String>,
}

impl<'a> Replay<'a> {
    /// `stand_in` is the key of the dice if the log has none.
    pub fn new(
        spec: &BotSpec,
        game: &'a LoggedGame,
        seat: Option<usize>,
        stand_in: Key,
        context: &BotContext,
    ) -> Result<Self, Error> {
        let table = game.record.game();
        let (prepared, monitor) = (spec.prepare(context)?, context.monitor().clone());
        let seats = seat.map_or_else(|| likely_seats(game, spec.name()), |seat| vec![seat]);
        let mut players: Vec<_> =
            (0..table.players()).map(|seat| seats.contains(&seat).then(|| prepared.player())).collect();
        let mut is_outside = false;
        for player in players.iter_mut().flatten() {
            player.new_game();
            if let Some(conversation) = player.conversation() {
                conversation.keep_exchanges();
                is_outside = true;
            }
        }
        let name = spec.name().to_owned();
        let luck = game.luck.unwrap_or(stand_in);
        Ok(Self { game, name, luck, is_outside, monitor, players, asked: 0, departures: Vec::new(), first_fault: None })
    }

    pub fn opening(&self) -> String {
        let seats: Vec<String> =
            (0..self.players.len()).filter(|&seat| self.players[seat].is_some()).map(|seat| seat.to_string()).collect();
        let mut text = match &seats[..] {
            [seat] => format!("{} is asked the turns of seat {seat}.", self.name),
            _ => format!("{} is asked the turns of seats {}; --seat picks one.", self.name, seats.join(", ")),
        };
        if self.is_outside {
            text += " `>` is sent to it, `<` is its answer, and `!` its standard error.";
        }
        if self.game.luck.is_none() {
            text += " The log does not hold this game's dice, so the bot's seeds are new.";
        }
        wrapped(&text, 0)
    }

    /// Asks the turn that follows `record`, if it is this bot's. A turn that is not shown is still asked, so that a bot
    /// that remembers is as it was in the run.
    pub fn ask(&mut self, record: &Record, is_shown: bool) -> Result<(), Error> {
        let seat = record.game().mover();
        let (index, rules) = (record.game().turns(), record.game().rules());
        let Some(player) = &mut self.players[seat] else { return Ok(()) };
        let dice = Dice::new(self.luck, index);
        let chosen = player.choose(record, dice);
        let mut text = transcript(player);
        match chosen {
            _ if self.monitor.is_cancelled() => console::print(&text).and(Err(Error::Interrupted)),
            Err(fault) => console::print(&(text + &self.note_fault(seat, &format!("turn {}", index + 1), &fault))),
            Ok(Some(play)) if is_shown && self.game.is_stand_ins(index + 1) => {
                console::print(&(text + &wrapped(&format!("Asked again, it plays {}.", rules.named(play)), 2)))
            }
            Ok(Some(play)) if is_shown => {
                let logged = self.game.record.history()[index].play;
                text += &second_opinion(rules, play, logged, &player.rate_moves(record, dice).unwrap_or_default());
                self.asked += 1;
                if Some(play) != logged {
                    self.departures.push((index + 1).to_string());
                }
                console::print(&text)
            }
            Ok(_) => Ok(()),
        }
    }

    /// Sums up, after telling the bot of the end if the game was followed to it. A fault is an error.
    pub fn close(mut self, is_over: bool) -> Result<(), Error> {
        if is_over {
            (0..self.players.len()).try_for_each(|seat| self.tell_of_the_end(seat))?;
        }
        let asked = counted(self.asked, "turn");
        let summary = match &self.departures[..] {
            _ if self.asked == 0 => format!("{} made no move here.", self.name),
            [] => format!("{} played as in the log in {asked} of {}.", self.name, self.asked),
            turns => format!("{} played otherwise in {} of {asked}: {}.", self.name, turns.len(), turns.join(", ")),
        };
        console::print(&format!("\n{}", wrapped(&summary, 0)))?;
        self.first_fault.map_or(Ok(()), |fault| Err(Error::Failed(fault)))
    }

    fn tell_of_the_end(&mut self, seat: usize) -> Result<(), Error> {
        let standings = &self.game.outcome.standings[..self.players.len()];
        let Some(player) = &mut self.players[seat] else { return Ok(()) };
        let told = player.game_over(&self.game.record, seat, standings);
        let mut text = transcript(player);
        if let Some((_, last_words)) = player.conversation().and_then(|conversation| conversation.hang_up()) {
            text += &lines(&last_words);
        }
        if let Err(fault) = told {
            text += &self.note_fault(seat, "the end", &fault);
        }
        console::print(&text)
    }

    fn note_fault(&mut self, seat: usize, moment: &str, fault: &Fault) -> String {
        self.players[seat] = None;
        let name = &self.name;
        let cause = &fault.cause;
        self.first_fault.get_or_insert_with(|| format!("bot `{name}` faulted at {moment}, in seat {seat}: {cause}"));
        wrapped(&format!("FAULT at {moment}: {cause}"), 2)
    }
}

/// The seats that the user most likely means.
fn likely_seats(game: &LoggedGame, name: &str) -> Vec<usize> {
    let mut seats: Vec<usize> = (0..game.record.game().players()).collect();
    let is_named = |seat: usize| game.bots.get(seat).is_some_and(|bot| bot == name);
    let forfeited = |seat: usize| game.outcome.standings[seat] == Standing::FORFEIT;
    for clue in [&is_named as &dyn Fn(usize) -> bool, &forfeited] {
        if seats.iter().any(|&seat| clue(seat)) {
            seats.retain(|&seat| clue(seat));
        }
    }
    seats
}

/// All that has passed to and from an outside bot since the last call.
fn transcript(player: &mut Player) -> String {
    let exchanges = player.conversation().map(|conversation| conversation.take_exchanges()).unwrap_or_default();
    exchanges.iter().map(lines).collect()
}

fn lines(exchange: &Exchange) -> String {
    let answer = exchange.answer.as_deref().unwrap_or_default();
    quoted("> ", &exchange.sent) + &quoted("! ", &exchange.errors) + &quoted("< ", answer)
}
