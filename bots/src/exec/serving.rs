//! The bot's side of the protocol, which makes an outside bot of one that runs in this process.

use std::error::Error;

use serde::Deserialize;
use serde_json::json;
use shell_sprint_engine::{Card, Colour, Dice, PublicGame, Record, Rules, SeatKnowledge, Series, WrittenTurn};

use super::messages::PROTOCOL;
use crate::{BadBot, Player, PreparedBot};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Message {
    Hello {
        protocol: u32,
        players: usize,
        rules: Rules,
    },
    Turn(TurnMessage),
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct TurnMessage {
    seat: usize,
    role: Colour,
    hand: Vec<String>,
    history: Vec<WrittenTurn>,
    roles: Option<Vec<Colour>>,
    series: Option<Series>,
    seed: u64,
}

/// Answers the messages of the protocol for a bot, which `prepare` makes for the rules and table size of a `hello`.
pub struct BotServer<P> {
    prepare: P,
    table: Option<ServedTable>,
}

struct ServedTable {
    rules: Rules,
    players: usize,
    player: Player,
    /// The game at its last turn.
    last: Option<Record>,
    /// What it has drawn in that game, and in which turns.
    draws: Vec<(usize, Card)>,
}

impl<P: FnMut(&Rules, usize) -> Result<PreparedBot, BadBot>> BotServer<P> {
    /// A server that has had no message yet.
    pub fn new(prepare: P) -> Self {
        Self { prepare, table: None }
    }

    /// The line that answers this one, if one is due.
    pub fn answer(&mut self, line: &str) -> Result<Option<String>, Box<dyn Error>> {
        if line.trim().is_empty() {
            return Ok(None);
        }
        let message = serde_json::from_str(line).map_err(|error| {
            format!("a line is no message of the bot protocol: {error}. Name this program as an `exec:` bot.")
        })?;
        match message {
            Message::Hello { protocol: PROTOCOL, players, rules } => {
                rules.seat(players)?;
                let bot = (self.prepare)(&rules, players)?;
                self.table = Some(ServedTable { rules, players, player: bot.player(), last: None, draws: Vec::new() });
                Ok(Some(json!({ "name": bot.identity().name }).to_string()))
            }
            Message::Hello { protocol, .. } => {
                Err(format!("the protocol has version {protocol}, and this one speaks {PROTOCOL}. Upgrade it.").into())
            }
            Message::Turn(turn) => self.table.as_mut().ok_or("a `turn` came before `hello`.")?.answer(&turn).map(Some),
            Message::Other => Ok(None),
        }
    }
}

impl ServedTable {
    fn answer(&mut self, turn: &TurnMessage) -> Result<String, Box<dyn Error>> {
        let &TurnMessage { seat, role, series, seed, .. } = turn;
        let mut public = PublicGame::new(&self.rules, self.players)?;
        for earlier in &turn.history {
            public.play(earlier.play(&self.rules)?)?;
        }
        let hand: Vec<Card> = turn.hand.iter().map(|name| self.rules.card(name)).collect::<Result<_, _>>()?;
        match self.draw_since_last_turn(&public, seat, role, &hand) {
            Some(draw) => self.draws.push(draw),
            None => {
                self.draws.clear();
                self.player.new_game();
            }
        }
        let known = SeatKnowledge { seat, role, roles: turn.roles.as_deref(), hand: &hand, draws: &self.draws, series };
        let record = self.last.insert(public.seen_by(&known)?);
        if record.view(seat).legal_moves().is_empty() {
            return Err(format!("seat {seat} was asked for a move, and has none.").into());
        }
        let play = self.player.choose(record, Dice::from_seed(seed))?.expect("it has a legal move");
        Ok(json!(self.rules.named(play)).to_string())
    }

    /// The turn in which it last moved, and what it drew. `None` if this turn does not follow on from that one.
    fn draw_since_last_turn(
        &self,
        now: &PublicGame,
        seat: usize,
        role: Colour,
        hand: &[Card],
    ) -> Option<(usize, Card)> {
        let last =
            self.last.as_ref().filter(|last| last.game().mover() == seat && last.game().roles()[seat] == role)?;
        let played = now.history().strip_prefix(last.history())?.first()?.play?.card;
        let mut new: Vec<Card> = hand.iter().copied().chain([played]).collect();
        for held in last.game().hand(seat) {
            new.swap_remove(new.iter().position(|card| card == held)?);
        }
        Some((last.history().len(), *new.first()?))
    }
}
