//! Many games, in each of which one seat is a learner's and built-in bots have the others.

use shell_sprint::bots::{Player, PreparedBot};
use shell_sprint::engine::{Outcome, TURTLES};
use shell_sprint::sim::{Schedule, SeatFault};
use shell_sprint::{Colour, Error, Game, Key, Rules, SteppedGame, View};

use crate::action::move_of;
use crate::observation::Observer;

/// After this many games running in which the learner never had a move, it is taken never to get one.
const MOST_GAMES_WITHOUT_A_MOVE: usize = 10_000;

/// What all the games share.
pub struct Setting {
    rules: Rules,
    schedule: Schedule,
    bots: Vec<PreparedBot>,
    /// By bot: one player for every seat, if it is a table and so remembers nothing.
    shared: Vec<Option<Player>>,
    /// The places among `bots` of the opponents, as they were listed.
    opponents: Vec<usize>,
    tables: u64,
}

impl Setting {
    pub fn new(rules: Rules, players: usize, bots: Vec<PreparedBot>, opponents: Vec<usize>, tables: usize) -> Self {
        let shared = bots.iter().map(|bot| bot.is_table().then(|| bot.player())).collect();
        let schedule = Schedule::solo(Key::default(), players);
        Self { rules, schedule, bots, shared, opponents, tables: tables as u64 }
    }

    /// The first games at each table.
    pub fn start(&mut self, seed: u64) -> Result<Vec<Table>, Error> {
        let (learner, players) = (self.bots.len(), self.schedule.players());
        self.schedule = Schedule::comparing(Key::from_seed(seed), &[learner], &self.opponents, players, 1);
        (0..self.tables).map(|number| Table::new(self, number)).collect()
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}

/// One game after another.
pub struct Table {
    game: SteppedGame,
    next_deal: u64,
    /// The learner's.
    seat: usize,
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
    fn new(setting: &mut Setting, first_deal: u64) -> Result<Self, Error> {
        let opening = Game::deal(&setting.rules, setting.schedule.players(), Key::default());
        let mut table = Self {
            game: SteppedGame::new(opening, Key::default()),
            next_deal: first_deal,
            seat: 0,
            observer: Observer::default(),
            bots: [0; TURTLES],
            players: setting.bots.iter().map(|_| Vec::new()).collect(),
        };
        table.restart(setting)?;
        Ok(table)
    }

    /// Begins the next game in which the learner has a move, and plays up to that.
    pub fn restart(&mut self, setting: &mut Setting) -> Result<(), Error> {
        for _ in 0..MOST_GAMES_WITHOUT_A_MOVE {
            self.deal(setting);
            self.play_to_the_learner(setting)?;
            if !self.is_over() {
                return Ok(());
            }
        }
        Err(Error::BadInput("by these rules the learner never gets a move. Add cards that can be played.".into()))
    }

    fn deal(&mut self, setting: &Setting) {
        let (schedule, deal) = (&setting.schedule, self.next_deal);
        self.next_deal += setting.tables;
        let opening = Game::deal(&setting.rules, schedule.players(), schedule.shuffle(deal, 0));
        self.game.restart(opening, schedule.luck(deal, 0, 0));
        self.observer = Observer::default();
        let seating = schedule.seating(deal);
        for seat in 0..schedule.players() {
            let bot = schedule.bot(&seating, 0, seat);
            self.bots[seat] = bot;
            match setting.shared.get(bot) {
                None => self.seat = seat,
                Some(Some(_)) => {}
                Some(None) => {
                    let copy = self.copy_in(seat);
                    let players = &mut self.players[bot];
                    players.extend((players.len() == copy).then(|| setting.bots[bot].player()));
                    players[copy].new_game();
                }
            }
        }
    }

    /// Which of its bot's players has this seat.
    fn copy_in(&self, seat: usize) -> usize {
        self.bots[..seat].iter().filter(|&&bot| bot == self.bots[seat]).count()
    }

    /// Plays a legal action, and then every turn up to the learner's next choice.
    #[inline]
    pub fn act(&mut self, setting: &mut Setting, action: i64) -> Result<(), Error> {
        self.game.play(move_of(self.role(), action)).expect("the action is in the mask");
        self.play_to_the_learner(setting)
    }

    #[inline]
    fn play_to_the_learner(&mut self, setting: &mut Setting) -> Result<(), Error> {
        while !self.game.is_over() {
            let seat = self.game.mover();
            let play = match setting.shared.get_mut(self.bots[seat]) {
                None if self.game.record().view(seat).legal_moves().is_empty() => None,
                None => break,
                Some(Some(player)) => self.game.choose(player, failure)?,
                Some(None) => {
                    let copy = self.copy_in(seat);
                    self.game.choose(&mut self.players[self.bots[seat]][copy], failure)?
                }
            };
            self.game.play(play).expect("a chosen turn is legal");
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.game.is_over()
    }

    pub fn seat(&self) -> usize {
        self.seat
    }

    pub fn role(&self) -> Colour {
        self.game.record().game().roles()[self.seat]
    }

    pub fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    /// What the learner sees, and who follows that.
    #[inline]
    pub fn sight(&mut self) -> (&mut Observer, View<'_>) {
        (&mut self.observer, self.game.record().view(self.seat))
    }
}
