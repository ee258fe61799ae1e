//! An environment's games in the vector engine. It takes one agent, among bots that are tables.

use std::array::from_fn;
use std::sync::Arc;

use shell_sprint_engine::{
    AgentDeal, AgentEngine, AgentGames, BATCH, Card, Colour, Move, Plane, Policies, Policy, Record, Rules, Simd,
    TURTLES,
};

use super::action::{ActionSet, move_of};
use super::observation::{Observations, Observer};
use super::seats::Seats;
use super::step::{Backend, EndedGame, MOST_GAMES_WITHOUT_A_MOVE, Step, never_a_move};
use super::table::AgentTable;
use crate::Error;

/// What is kept of a game beside its lane. From the deal and the actions, the reference engine can play it again.
#[derive(Clone)]
struct LaneGame {
    observer: Observer,
    /// The legal actions in the row that it last gave.
    legal: ActionSet,
    seat: usize,
    deal: u64,
    actions: Vec<u8>,
}

struct ObservedBatch {
    games: AgentGames,
    lanes: Vec<LaneGame>,
}

/// Tells each game's observer of the turn that this seat has just taken.
fn observe<'a>(lanes: &'a mut [LaneGame], rules: &'a Rules) -> impl FnMut(usize, &AgentGames) + 'a {
    move |seat, games| {
        // These two spare the loop its checks of bounds and its reads of the rules.
        let (seat, rules) = (seat.min(TURTLES - 1), &{ *rules });
        for (lane, LaneGame { observer, .. }) in (0..BATCH).zip(&mut *lanes) {
            let Some((play, is_reshuffled)) = games.latest_turn(lane) else { continue };
            observer.note_turn(rules, seat, play, games.board(lane, observer.role));
            if is_reshuffled {
                observer.note_reshuffle();
            }
        }
    }
}

impl ObservedBatch {
    fn empty(seats: &Seats) -> Self {
        let observer = Observer::new(&seats.rules, seats.players(), 0, Colour::Red, std::iter::empty());
        Self {
            games: AgentGames::default(),
            lanes: vec![LaneGame { observer, legal: 0, seat: 0, deal: 0, actions: Vec::new() }; BATCH],
        }
    }

    /// Replaces every game by the next deal, and plays up to the agent's first choice. `policies` are the bots'.
    fn deal(&mut self, engine: &mut AgentEngine, seats: &mut Seats, policies: &[Policy]) {
        let deals: Plane<AgentDeal> = from_fn(|lane| {
            let deal = seats.take_deal();
            let (shuffle, luck, bots) = seats.of_deal(deal);
            let seat =
                bots.iter().position(|&bot| usize::from(bot) == policies.len()).expect("one seat is the agent's");
            (self.lanes[lane].seat, self.lanes[lane].deal) = (seat, deal);
            AgentDeal {
                shuffle,
                luck,
                seat,
                policies: bots.map(|bot| policies[usize::from(bot).min(policies.len() - 1)]),
            }
        });
        engine.deal(&mut self.games, &deals);
        let (rules, players) = (&seats.rules, seats.players());
        for (lane, game) in self.lanes.iter_mut().enumerate() {
            let known = (0..if rules.roles_are_open() { players } else { 0 }).map(|seat| self.games.role(lane, seat));
            game.observer = Observer::new(rules, players, game.seat, self.games.role(lane, 0), known);
        }
        engine.play_on(&mut self.games, &mut observe(&mut self.lanes, rules));
    }

    fn act(&mut self, engine: &AgentEngine, rules: &Rules, actions: &[i64]) {
        let mut moves = [Move { card: Card::ALL[0], turtle: Colour::Red }; BATCH];
        for (lane, &action) in actions.iter().enumerate().filter(|&(lane, _)| self.games.goes_on(lane)) {
            moves[lane] = move_of(rules, self.games.role(lane, 0), action).expect("the action has been checked");
            self.lanes[lane].actions.push(action as u8);
        }
        engine.play(&mut self.games, &moves, &mut observe(&mut self.lanes, rules));
    }

    #[inline(always)]
    fn show(&mut self, rules: &Rules, lane: usize, rows: &mut Observations) {
        let LaneGame { observer, legal, .. } = &mut self.lanes[lane];
        *legal = rows.push(observer, rules, self.games.hand(lane, rules.hand()), self.games.goes_on(lane));
    }
}

pub struct AgentLanes {
    engine: AgentEngine,
    policies: Vec<Policy>,
    batches: Vec<ObservedBatch>,
    /// The games that begin next. Few of a batch end in one step, and it is quicker to begin a whole batch ahead of need.
    reserve: Box<ObservedBatch>,
    next_in_reserve: usize,
}

impl AgentLanes {
    /// There are none unless there are vectors, and opponents that are all tables.
    pub fn new(seats: &Seats, games: usize, simd: Simd) -> Option<Self> {
        let mut all = Policies::new(&seats.rules);
        let policies: Vec<Policy> = seats.bots.iter().map(|bot| bot.policy(&mut all)).collect::<Option<_>>()?;
        let engine = AgentEngine::new(Arc::new(all), seats.players(), simd).filter(|_| !policies.is_empty())?;
        let batches = (0..games.div_ceil(BATCH)).map(|_| ObservedBatch::empty(seats)).collect();
        Some(Self { engine, policies, batches, reserve: Box::new(ObservedBatch::empty(seats)), next_in_reserve: BATCH })
    }

    /// Puts the next game in which the agent has a move in one lane of a batch.
    fn restart(&mut self, seats: &mut Seats, batch: usize, lane: usize) -> Result<(), Error> {
        for _ in 0..MOST_GAMES_WITHOUT_A_MOVE {
            if self.next_in_reserve == BATCH {
                self.reserve.deal(&mut self.engine, seats, &self.policies);
                self.next_in_reserve = 0;
            }
            let (next, batch) = (self.next_in_reserve, &mut self.batches[batch]);
            self.next_in_reserve += 1;
            if self.reserve.games.goes_on(next) {
                self.engine.replace(&mut batch.games, lane, &self.reserve.games, next);
                let (to, from) = (&mut batch.lanes[lane], &self.reserve.lanes[next]);
                (to.observer, to.seat, to.deal) = (from.observer.clone(), from.seat, from.deal);
                to.actions.clear();
                return Ok(());
            }
        }
        Err(never_a_move())
    }
}

impl Backend for AgentLanes {
    fn find_illegal(&self, actions: &[i64]) -> Option<(usize, Colour)> {
        actions.iter().enumerate().find_map(|(game, &action)| {
            let (ObservedBatch { games, lanes }, lane) = (&self.batches[game / BATCH], game % BATCH);
            let is_legal = (0..ActionSet::BITS.into()).contains(&action) && lanes[lane].legal >> action & 1 == 1;
            (games.goes_on(lane) && !is_legal).then(|| (game, games.role(lane, 0)))
        })
    }

    fn play(
        &mut self,
        seats: &mut Seats,
        actions: &[i64],
        restarts_at_once: bool,
        step: &mut Step,
    ) -> Result<(), Error> {
        let rules = &seats.rules.clone();
        for (place, actions) in actions.chunks(BATCH).enumerate() {
            let went_on: Plane<bool> = from_fn(|lane| self.batches[place].games.goes_on(lane));
            self.batches[place].act(&self.engine, rules, actions);
            for (lane, &went_on) in went_on.iter().enumerate().take(actions.len()) {
                let batch = &mut self.batches[place];
                if !went_on {
                    self.restart(seats, place, lane)?;
                } else if !batch.games.goes_on(lane) {
                    let (seat, mut outcome) = (batch.lanes[lane].seat, self.engine.outcome(&batch.games, lane));
                    outcome.standings[..seats.players()].rotate_right(seat);
                    step.ended.push(EndedGame { game: place * BATCH + lane, seat, outcome });
                    if restarts_at_once {
                        batch.show(rules, lane, &mut step.last);
                        self.restart(seats, place, lane)?;
                    }
                }
                self.batches[place].show(rules, lane, &mut step.next);
            }
        }
        Ok(())
    }

    fn record(&self, seats: &mut Seats, game: usize) -> Result<(Record, usize), Error> {
        let LaneGame { deal, actions, .. } = &self.batches[game / BATCH].lanes[game % BATCH];
        AgentTable::replay(seats, *deal, actions)
    }
}
