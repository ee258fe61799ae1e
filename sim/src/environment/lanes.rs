//! An environment's games in the vector engine. It takes self-play, or one agent among bots that are tables.

use std::array::from_fn;
use std::ops::Range;
use std::sync::Arc;

use arrayvec::ArrayVec;
use shell_sprint_bots::encoding::action::{ActionSet, move_of};
use shell_sprint_bots::encoding::{Observer, Viewpoint};
use shell_sprint_engine::{
    AgentDeal, AgentEngine, AgentGames, BATCH, Card, Colour, MAX_HAND, Move, Plane, Policies, Policy, Simd, TURTLES,
};

use super::saved::SavedGame;
use super::seats::{Episode, Seats};
use super::step::{Backend, EndedGame, MOST_GAMES_WITHOUT_A_MOVE, Orders, PartOfStep, never_a_move};
use crate::Error;

/// What is kept of a game beside its lane.
#[derive(Clone)]
struct LaneGame {
    observer: Observer,
    saved: SavedGame,
}

struct ObservedBatch {
    games: AgentGames,
    /// The slot of its first lane.
    first: usize,
    lanes: Vec<LaneGame>,
    /// The legal actions in the rows that it last gave.
    legal: Plane<ActionSet>,
}

/// Tells each game's observer of the turn that has just been taken.
fn observe(lanes: &mut [LaneGame], players: usize) -> impl FnMut(&AgentGames) {
    move |games| {
        let mut left = games.took_turn();
        while left != 0 {
            let lane = left.trailing_zeros() as usize;
            left &= left - 1;
            let (LaneGame { observer, saved }, (play, is_reshuffled)) = (&mut lanes[lane], games.latest_turn(lane));
            saved.turns.push(observer.note_turn(players, play, games.board(lane)));
            if is_reshuffled {
                observer.note_reshuffle();
            }
        }
    }
}

/// The engine, with the policy of each bot.
struct Dealer {
    engine: AgentEngine,
    policies: Vec<Policy>,
}

impl Dealer {
    #[inline]
    fn deal_for(&self, seats: &Seats, batch: &ObservedBatch, lane: usize) -> AgentDeal {
        let deal = seats.deal(batch.first + lane, batch.lanes[lane].saved.episode);
        let policies = deal.bots.map(|bot| self.policies.get(usize::from(bot)).copied().unwrap_or(Policy::RANDOM));
        AgentDeal { lane, shuffle: deal.shuffle, luck: deal.luck, seat: deal.seat, policies }
    }

    /// Begins these episodes in their lanes, or else the next in which an agent has a move, and plays up to that.
    fn begin(
        &mut self,
        seats: &Seats,
        batch: &mut ObservedBatch,
        mut due: ArrayVec<(usize, Episode), BATCH>,
    ) -> Result<(), Error> {
        for _ in 0..MOST_GAMES_WITHOUT_A_MOVE {
            if due.is_empty() {
                return Ok(());
            }
            let mut deals = ArrayVec::<AgentDeal, BATCH>::new();
            for &(lane, episode) in &due {
                let LaneGame { observer, saved } = &mut batch.lanes[lane];
                (*observer, saved.episode) = (Observer::default(), episode);
                saved.turns.clear();
                deals.push(self.deal_for(seats, batch, lane));
            }
            self.engine.deal(&mut batch.games, &deals);
            self.engine.play_on(&mut batch.games, &mut observe(&mut batch.lanes, seats.players()));
            due.retain(|&mut (lane, _)| !batch.games.goes_on(lane));
            for (lane, episode) in &mut due {
                *episode = seats.episode_after(*episode, &self.engine.outcome(&batch.games, *lane));
            }
        }
        Err(never_a_move())
    }

    fn act(
        &mut self,
        seats: &Seats,
        batch: &mut ObservedBatch,
        (actions, restarts_at_once): (&[i64], bool),
        step: &mut PartOfStep,
    ) -> Result<(), Error> {
        let went_on: Plane<bool> = from_fn(|lane| batch.games.goes_on(lane));
        let mut moves = [Move { card: Card::ALL[0], turtle: Colour::Red }; BATCH];
        for (lane, (play, &action)) in moves.iter_mut().zip(actions).enumerate() {
            // The action of a game that is over may be any number.
            *play = move_of(&seats.rules, batch.games.role(lane, 0), action).unwrap_or(*play);
        }
        self.engine.play(&mut batch.games, &moves, &mut observe(&mut batch.lanes, seats.players()));
        let mut due = ArrayVec::new();
        for lane in (0..actions.len()).filter(|&lane| !batch.games.goes_on(lane)) {
            let (outcome, episode) = (self.engine.outcome(&batch.games, lane), batch.lanes[lane].saved.episode);
            if went_on[lane] {
                let seat = batch.games.seat(lane);
                step.ended.push(EndedGame { game: batch.first + lane, seat, outcome, series: episode.series });
                if !restarts_at_once {
                    continue;
                }
                if !seats.is_self_play() {
                    batch.show(seats, lane, step.last.push_blank());
                }
            }
            due.push((lane, seats.episode_after(episode, &outcome)));
        }
        self.begin(seats, batch, due)
    }
}

impl ObservedBatch {
    #[inline(always)]
    fn show(&self, seats: &Seats, lane: usize, (row, mask): (&mut [u8], &mut [i8])) -> ActionSet {
        let (Self { games, lanes, .. }, rules, players) = (self, &seats.rules, seats.players());
        let seat = games.seat(lane);
        let roles: Option<[Colour; TURTLES]> =
            rules.roles_are_open().then(|| from_fn(|other| games.role(lane, (other + players - seat) % players)));
        let from = Viewpoint {
            rules,
            players,
            seat,
            role: games.role(lane, 0),
            roles: roles.as_ref().map(|roles| &roles[..]),
            series: lanes[lane].saved.episode.series.as_ref(),
            is_to_move: games.goes_on(lane),
        };
        lanes[lane].observer.write(&from, games.hand(lane, 0, rules.hand()), row, mask)
    }
}

pub struct AgentLanes {
    dealer: Dealer,
    batches: Vec<ObservedBatch>,
    simd: Simd,
}

impl AgentLanes {
    /// The tables of the opponents and their policies, if all are tables.
    pub fn policies(seats: &Seats) -> Option<(Arc<Policies>, Vec<Policy>)> {
        let mut all = Policies::new(&seats.rules);
        let policies = seats.bots.iter().map(|bot| bot.policy(&mut all)).collect::<Option<_>>()?;
        Some((Arc::new(all), policies))
    }

    /// There are none without vectors.
    pub fn new(
        seats: &Seats,
        slots: Range<usize>,
        (all, policies): (Arc<Policies>, Vec<Policy>),
        simd: Simd,
    ) -> Option<Self> {
        let engine = AgentEngine::new(all, seats.players(), seats.is_self_play(), simd)?;
        let saved = SavedGame { episode: seats.first_episode(), turns: Vec::new() };
        let batch = |first: usize| ObservedBatch {
            games: AgentGames::default(),
            first,
            lanes: vec![LaneGame { observer: Observer::default(), saved: saved.clone() }; BATCH.min(slots.end - first)],
            legal: [0; BATCH],
        };
        Some(Self {
            dealer: Dealer { engine, policies },
            batches: slots.clone().step_by(BATCH).map(batch).collect(),
            simd,
        })
    }
}

impl Backend for AgentLanes {
    fn find_illegal(&self, actions: &[i64]) -> Option<(usize, Colour)> {
        self.batches.iter().zip(actions.chunks(BATCH)).enumerate().find_map(|(place, (batch, actions))| {
            // Only a game that is over has no legal action.
            let is_illegal = |(&action, &legal): (&i64, &ActionSet)| {
                !((0..ActionSet::BITS.into()).contains(&action) && legal >> action & 1 == 1) && legal != 0
            };
            let lane = actions.iter().zip(&batch.legal).position(is_illegal)?;
            Some((place * BATCH + lane, batch.games.role(lane, 0)))
        })
    }

    fn play(&mut self, seats: &Seats, orders: Orders, step: &mut PartOfStep) -> Result<(), Error> {
        for (first, batch) in (0..).step_by(BATCH).zip(&mut self.batches) {
            let count = batch.lanes.len();
            match orders.from(first) {
                Orders::Begin => {
                    self.dealer.begin(seats, batch, (0..count).map(|it| (it, seats.first_episode())).collect())?
                }
                Orders::Act { actions, restarts_at_once } => {
                    self.dealer.act(seats, batch, (&actions[..count], restarts_at_once), step)?;
                }
                Orders::Restart(marks) => {
                    let next = |lane: usize| {
                        let outcome = self.dealer.engine.outcome(&batch.games, lane);
                        (lane, seats.episode_after(batch.lanes[lane].saved.episode, &outcome))
                    };
                    let due = (0..count).filter(|&lane| marks[lane]).map(next).collect();
                    self.dealer.begin(seats, batch, due)?;
                }
                Orders::Wait => {}
            }
            self.simd.accelerate(
                #[inline(always)]
                || {
                    for lane in 0..count.min(BATCH) {
                        batch.legal[lane] = batch.show(seats, lane, step.row(first + lane));
                    }
                },
            );
        }
        Ok(())
    }

    fn secrets(&self, seats: &Seats, game: usize, note: &mut dyn FnMut(Colour, &[Card])) {
        let (games, lane) = (&self.batches[game / BATCH].games, game % BATCH);
        for seat in 0..seats.players() {
            let hand: ArrayVec<Card, MAX_HAND> = games.hand(lane, seat, seats.rules.hand()).collect();
            note(games.role(lane, seat), &hand);
        }
    }

    fn save(&self, game: usize) -> SavedGame {
        self.batches[game / BATCH].lanes[game % BATCH].saved.clone()
    }

    fn load(&mut self, seats: &Seats, game: usize, saved: &SavedGame) -> Result<(), Error> {
        let (batch, lane) = (&mut self.batches[game / BATCH], game % BATCH);
        let (stepped, seat) = saved.replay(seats, batch.first + lane)?;
        batch.lanes[lane] = LaneGame { observer: Observer::default(), saved: saved.clone() };
        batch.lanes[lane].observer.catch_up(&stepped.record().view(seat));
        let deal = AgentDeal { seat, ..self.dealer.deal_for(seats, batch, lane) };
        self.dealer.engine.take_up(&mut batch.games, &deal, stepped.record().game());
        Ok(())
    }
}
