//! The network in the vector engine. All but the hidden layer is worked out for many games with each instruction.
//!
//! It calls the same functions as the network of one game does, from loops over the lanes that the compiler turns into
//! vector instructions. So nothing that such a loop calls may branch, or check an index.

mod beliefs;
mod moves;

use std::sync::Arc;

use shell_sprint_engine::{BATCH, Lockstep, Move, Plane, each_lane};

use self::beliefs::{ByOpponent, PublicLanes, SeatLanes, table_in_lane};
use self::moves::MoveLanes;
use super::dense::TurnInputs;
use super::evaluator::Evaluator;
use super::forward::{Afterstate, Ending, Readout, Turn};
use super::posterior::Posterior;
use super::selection::{ByMove, MOST_MOVES, sample, sample_in_lanes};
use super::simd::{I16Vector, NetworkKernel};
use crate::{Beliefs, LaneBot};

/// `neural`, as the vector engine plays it.
pub struct NetworkLanes {
    evaluator: Arc<Evaluator>,
    hides: bool,
    is_told: bool,
    public: Box<PublicLanes>,
    movers: Box<SeatLanes>,
    /// The turn that `movers` is of.
    movers_of: Option<usize>,
    /// If they are kept: the chances that the movers had in each turn, and then those of each seat at the end.
    kept: Option<Vec<ByOpponent>>,
    moves: MoveLanes,
    inputs: Box<Plane<TurnInputs>>,
    /// There is a plane for each game's first move, one for its second, and so on.
    logits: Box<[Plane<f32>; MOST_MOVES]>,
}

impl NetworkLanes {
    /// One that `hides` allows for what each move gives away, and one that `is_told` knows its opponents' roles.
    pub fn new(evaluator: &Arc<Evaluator>, hides: bool, is_told: bool) -> Self {
        Self {
            evaluator: evaluator.clone(),
            hides,
            is_told,
            public: Box::new(PublicLanes::new(evaluator)),
            movers: Box::new(SeatLanes::BLANK),
            movers_of: None,
            kept: None,
            moves: MoveLanes::new(),
            inputs: Box::new([TurnInputs::blank(); _]),
            logits: Box::new([[0.0; _]; _]),
        }
    }

    #[inline(never)]
    fn believe(&mut self, games: &Lockstep, seat: usize) {
        self.evaluator.simd.accelerate(
            #[inline(always)]
            || self.movers.set(&self.public, games, seat, self.is_told),
        );
        self.kept.iter_mut().for_each(|kept| kept.push(self.movers.chances));
    }

    fn believe_as_mover(&mut self, games: &Lockstep) {
        if self.movers_of.replace(games.turns()) != Some(games.turns()) {
            self.believe(games, games.mover());
        }
    }

    /// Works out the inputs of these games' moves.
    #[inline(never)]
    fn prepare(&mut self, games: &Lockstep, lanes: u64) {
        self.believe_as_mover(games);
        let Self { evaluator, public, movers, moves, inputs, .. } = self;
        evaluator.simd.accelerate(
            #[inline(always)]
            || {
                public.update_patterns(games);
                for lane in each_lane(lanes) {
                    let (hand, beliefs) = (&games.padded_hand(lane)[..games.cards().len()], &movers.inputs(lane));
                    let place = (&public.patterns[lane], games.turns());
                    evaluator.turn_inputs(&public.unplayed[lane], hand, beliefs, place, &mut inputs[lane]);
                }
                moves.set(games, lanes);
            },
        );
    }
}

impl LaneBot for NetworkLanes {
    fn new_games(&mut self, keeps_beliefs: bool) {
        (*self.public, self.movers_of) = (PublicLanes::new(&self.evaluator), None);
        self.kept = keeps_beliefs.then(|| self.kept.take().unwrap_or_default());
        self.kept.iter_mut().for_each(Vec::clear);
    }

    fn choose(&mut self, games: &Lockstep, lanes: u64, moves: &mut Plane<Option<Move>>) {
        self.prepare(games, lanes);
        let simd = self.evaluator.simd;
        Choosing { network: self, games, lanes, moves }.dispatch(simd);
    }

    fn observe(&mut self, games: &Lockstep, moves: &Plane<Option<Move>>) {
        if self.kept.is_some() {
            self.believe_as_mover(games);
        }
        self.evaluator.simd.accelerate(
            #[inline(always)]
            || self.public.observe(&self.evaluator, games, moves),
        );
    }

    fn end_games(&mut self, games: &Lockstep) {
        if self.kept.is_some() {
            (0..games.players()).for_each(|seat| self.believe(games, seat));
        }
    }

    fn beliefs(&self, games: &Lockstep, [lane, seat]: [usize; 2], turn: Option<usize>, to: &mut Option<Beliefs>) {
        if let Some(kept) = self.kept.as_ref().and_then(|kept| kept.get(turn.unwrap_or(games.turns() + seat))) {
            let (chances, own) = (table_in_lane(kept, lane % BATCH), games.role(lane, seat));
            Posterior::fill_beliefs(&chances, games.players(), seat, own, to.insert(Beliefs::default()));
        }
    }
}

/// Keeps the logits of one game's moves.
struct LaneLogits<'a> {
    planes: std::slice::IterMut<'a, Plane<f32>>,
    lane: usize,
}

impl Readout for LaneLogits<'_> {
    #[inline(always)]
    fn take<V: I16Vector>(&mut self, afterstate: &Afterstate) {
        if let Some(plane) = self.planes.next() {
            plane[self.lane % BATCH] = afterstate.logit::<V>();
        }
    }
}

struct Choosing<'a> {
    network: &'a mut NetworkLanes,
    games: &'a Lockstep,
    lanes: u64,
    moves: &'a mut Plane<Option<Move>>,
}

impl NetworkKernel for Choosing<'_> {
    #[inline(always)]
    fn run<V: I16Vector>(self) {
        let Self { network, games, lanes, moves } = self;
        let NetworkLanes { evaluator, hides, public, movers, moves: offered, inputs, logits, .. } = network;
        let (number, hides) = (games.turns(), *hides && !games.rules().roles_are_open());
        for lane in each_lane(lanes) {
            let (role, hand) = (games.role(lane, games.mover()), &games.padded_hand(lane)[..games.cards().len()]);
            let owned_sets = || movers.posterior(lane, evaluator.players).owned_sets();
            let ending = || Ending { before: games.board(lane), owned_sets: owned_sets() };
            evaluator.rate_moves::<V, _>(
                &Turn { number, inputs: &inputs[lane], pattern: public.patterns[lane], role, hand, hides, ending },
                offered.counts[lane].into(),
                #[inline(always)]
                |number| {
                    let (play, afterstates) = offered.get(lane, number);
                    (play, afterstates, lane)
                },
                &mut LaneLogits { planes: logits.iter_mut(), lane },
            );
        }
        let logits = &mut logits[..offered.most];
        let mut chosen = [0; BATCH];
        if evaluator.temperature > 0.0 {
            let mut fractions = [0.0; BATCH];
            fractions.iter_mut().enumerate().for_each(|(lane, fraction)| *fraction = games.dice(lane).fraction());
            chosen = sample_in_lanes(logits, &offered.counts, evaluator.temperature, &fractions);
        } else {
            for lane in each_lane(lanes) {
                let mut own: ByMove = logits[..offered.counts[lane].into()].iter().map(|plane| plane[lane]).collect();
                chosen[lane] = sample(&mut own, 0.0, games.dice(lane)) as u8;
            }
        }
        for lane in each_lane(lanes) {
            moves[lane] = Some(offered.get(lane, chosen[lane].into()).0);
        }
    }
}
