//! Bots that choose in many games of the vector engine at once, though not all of them are move tables.

use std::sync::Arc;

use shell_sprint_engine::{Lockstep, Move, MoveTable, Plane, TURTLES, each_lane};

use crate::Beliefs;

/// A bot's form for [`Lockstep`] games, in any number of their seats. It makes the very moves that the bot makes, and
/// must read no secret that the bot could not. So only built-in bots are asked for one.
pub trait LaneBot: Send {
    /// Called before the first turn. It may be asked for its [beliefs](Self::beliefs) only if it `keeps_beliefs`.
    fn new_games(&mut self, _keeps_beliefs: bool) {}

    /// Fills in the moves of these games, in each of which the mover has a legal one.
    fn choose(&mut self, games: &Lockstep, lanes: u64, moves: &mut Plane<Option<Move>>);

    /// Is shown every game's turn just before it is taken.
    fn observe(&mut self, _games: &Lockstep, _moves: &Plane<Option<Move>>) {}

    /// Called once every game is over.
    fn end_games(&mut self, _games: &Lockstep) {}

    /// Fills in what it believed in one of a seat's turns, or at the game's end for `None`, if the bot has beliefs.
    fn beliefs(&self, _games: &Lockstep, _lane_and_seat: [usize; 2], _turn: Option<usize>, _to: &mut Option<Beliefs>) {}
}

pub(crate) struct TableLanes(pub Arc<MoveTable>);

impl LaneBot for TableLanes {
    fn choose(&mut self, games: &Lockstep, lanes: u64, moves: &mut Plane<Option<Move>>) {
        for lane in each_lane(lanes) {
            let best = self.0.best_moves(&games.board(lane), games.role(lane, games.mover()), &games.legal_moves(lane));
            moves[lane] = Some(games.dice(lane).pick(&best));
        }
    }
}

/// Makes a share of a bot's moves at random.
pub(crate) struct CarelessLanes {
    share: f64,
    bot: Box<dyn LaneBot>,
}

impl CarelessLanes {
    pub fn boxed(share: f64, bot: Box<dyn LaneBot>) -> Box<dyn LaneBot> {
        if share > 0.0 { Box::new(Self { share, bot }) } else { bot }
    }
}

impl LaneBot for CarelessLanes {
    fn new_games(&mut self, keeps_beliefs: bool) {
        self.bot.new_games(keeps_beliefs);
    }

    fn choose(&mut self, games: &Lockstep, mut lanes: u64, moves: &mut Plane<Option<Move>>) {
        for lane in each_lane(lanes).filter(|&lane| games.dice(lane).bernoulli(self.share)) {
            moves[lane] = Some(games.dice(lane).pick(&games.legal_moves(lane)));
            lanes &= !(1 << lane);
        }
        self.bot.choose(games, lanes, moves);
    }

    fn observe(&mut self, games: &Lockstep, moves: &Plane<Option<Move>>) {
        self.bot.observe(games, moves);
    }

    fn end_games(&mut self, games: &Lockstep) {
        self.bot.end_games(games);
    }

    fn beliefs(&self, games: &Lockstep, lane_and_seat: [usize; 2], turn: Option<usize>, to: &mut Option<Beliefs>) {
        self.bot.beliefs(games, lane_and_seat, turn, to);
    }
}

/// Plays games that have just begun to their ends. Each bot comes with the games in which it has each seat.
pub fn play_in_lanes(games: &mut Lockstep, bots: &mut [(&mut dyn LaneBot, [u64; TURTLES])], keeps_beliefs: bool) {
    bots.iter_mut().for_each(|(bot, _)| bot.new_games(keeps_beliefs));
    while games.going_on() != 0 {
        let (mut moves, choosing) = ([None; _], games.choosing());
        for (bot, seats) in bots.iter_mut().filter(|(_, seats)| seats[games.mover()] & choosing != 0) {
            bot.choose(games, seats[games.mover()] & choosing, &mut moves);
        }
        bots.iter_mut().for_each(|(bot, _)| bot.observe(games, &moves));
        games.play(&moves);
    }
    bots.iter_mut().for_each(|(bot, _)| bot.end_games(games));
}
