//! The reference engine's games, one at a time. Any bot can play them.

use shell_sprint::{Card, Colour, Error, Game, Key, SteppedGame, Turn};
use shell_sprint_bots::Player;
use shell_sprint_engine::{Record, TURTLES};
use shell_sprint_sim::SeatFault;

use crate::action::{ACTIONS, Actions, move_of};
use crate::observation::Observer;
use crate::rows::Rows;
use crate::setting::Setting;
use crate::step::{Engine, MOST_GAMES_WITHOUT_A_MOVE, Step, never_a_move};

/// More than the players of one table take, with its rows of observations.
const BYTES_OF_PLAYERS: usize = 8 << 10;

/// One game after another.
pub struct Table {
    game: SteppedGame,
    /// The learner's.
    seat: usize,
    /// None if no game is under way.
    legal: Actions,
    observer: Observer,
    /// By seat: its bot.
    bots: [usize; TURTLES],
    /// By bot: the players of one that is not shared. There is one for each seat that it has had at once.
    players: Vec<Vec<Player>>,
}

fn failure(at: SeatFault) -> Result<(), Error> {
    Err(Error::Failed(format!("the bot in seat {} faulted: {}", at.seat, at.fault)))
}

impl Table {
    pub fn new(setting: &Setting) -> Self {
        let opening = Game::deal(&setting.rules, setting.schedule.players(), Key::default());
        Self {
            game: SteppedGame::new(opening, Key::default()),
            seat: 0,
            legal: 0,
            observer: Observer::default(),
            bots: [0; TURTLES],
            players: setting.bots.iter().map(|_| Vec::new()).collect(),
        }
    }

    /// A table for each game, or a refusal if the process cannot have the memory for them.
    pub fn for_each_game(setting: &Setting) -> Result<Vec<Self>, Error> {
        let turns = setting.rules.max_turns() * size_of::<(Turn, Option<Card>)>();
        let bytes = setting.games * (size_of::<Self>() + turns + BYTES_OF_PLAYERS);
        if Vec::<u8>::new().try_reserve_exact(bytes).is_err() {
            let (games, megabytes) = (setting.games, bytes / 1_000_000);
            return Err(Error::BadInput(format!(
                "{games} games with these opponents need about {megabytes} MB, which this process cannot have. Ask for fewer."
            )));
        }
        Ok((0..setting.games).map(|_| Self::new(setting)).collect())
    }

    /// A deal in which the learner has played these actions.
    pub fn replay(setting: &mut Setting, deal: u64, actions: &[u8]) -> Result<(Record, usize), Error> {
        let mut table = Self::new(setting);
        table.begin(setting, deal)?;
        actions.iter().try_for_each(|&action| table.act(setting, action.into()))?;
        Ok((table.game.record().clone(), table.seat))
    }

    /// Begins the next game in which the learner has a move, and plays up to that.
    fn restart(&mut self, setting: &mut Setting) -> Result<(), Error> {
        for _ in 0..MOST_GAMES_WITHOUT_A_MOVE {
            let deal = setting.take_deal();
            self.begin(setting, deal)?;
            if !self.game.is_over() {
                return Ok(());
            }
        }
        Err(never_a_move())
    }

    fn begin(&mut self, setting: &mut Setting, deal: u64) -> Result<(), Error> {
        let schedule = &setting.schedule;
        let opening = Game::deal(&setting.rules, schedule.players(), schedule.shuffle(deal, 0));
        self.game.restart(opening, schedule.luck(deal, 0, 0));
        self.observer = Observer::default();
        (self.seat, self.bots) = setting.seating(deal);
        for seat in 0..schedule.players() {
            let (bot, copy) = (self.bots[seat], self.copy_in(seat));
            if let Some(None) = setting.shared.get(bot) {
                let players = &mut self.players[bot];
                players.extend((players.len() == copy).then(|| setting.bots[bot].player()));
                players[copy].new_game();
            }
        }
        self.play_to_the_learner(setting)
    }

    /// Which of its bot's players has this seat.
    fn copy_in(&self, seat: usize) -> usize {
        self.bots[..seat].iter().filter(|&&bot| bot == self.bots[seat]).count()
    }

    /// Plays a legal action, and then every turn up to the learner's next choice.
    fn act(&mut self, setting: &mut Setting, action: i64) -> Result<(), Error> {
        self.game.play(move_of(self.role(), action)).expect("the action is in the mask");
        self.play_to_the_learner(setting)
    }

    fn play_to_the_learner(&mut self, setting: &mut Setting) -> Result<(), Error> {
        while !self.game.is_over() {
            let seat = self.game.mover();
            let play = match setting.shared.get_mut(self.bots[seat]) {
                None if self.game.record().view(seat).legal_moves().is_empty() => None,
                None => break,
                Some(Some(player)) => {
                    player.new_game();
                    self.game.choose(player, failure)?
                }
                Some(None) => {
                    let copy = self.copy_in(seat);
                    self.game.choose(&mut self.players[self.bots[seat]][copy], failure)?
                }
            };
            self.game.play(play).expect("a chosen turn is legal");
        }
        Ok(())
    }

    fn role(&self) -> Colour {
        self.game.record().game().roles()[self.seat]
    }

    fn show(&mut self, rows: &mut Rows) {
        self.legal = rows.push(&mut self.observer, &self.game.record().view(self.seat));
    }
}

impl Engine for Vec<Table> {
    fn find_illegal(&self, actions: &[i64]) -> Option<(usize, Colour)> {
        let is_illegal = |(table, &action): (&Table, &i64)| {
            table.legal != 0 && !((0..ACTIONS as i64).contains(&action) && table.legal >> action & 1 == 1)
        };
        self.iter().zip(actions).position(is_illegal).map(|game| (game, self[game].role()))
    }

    fn play(&mut self, setting: &mut Setting, actions: &[i64], step: &mut Step) -> Result<(), Error> {
        for (game, (table, &action)) in self.iter_mut().zip(actions).enumerate() {
            if table.legal == 0 { table.restart(setting) } else { table.act(setting, action) }?;
            if table.game.is_over() {
                let outcome = table.game.outcome();
                step.note_end(game, &setting.rules, outcome.standings[table.seat], outcome.stalled);
                if setting.restarts_at_once {
                    table.show(&mut step.last);
                    table.restart(setting)?;
                }
            }
            table.show(&mut step.next);
        }
        Ok(())
    }

    fn record(&self, _: &mut Setting, game: usize) -> Result<(Record, usize), Error> {
        Ok((self[game].game.record().clone(), self[game].seat))
    }
}
