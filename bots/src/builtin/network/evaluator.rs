//! The network for one set of rules and one table size. It reads evidence from the moves that are made, and rates those
//! that could be.

use shell_sprint_engine::{Board, Card, Colour, Dice, Game, Move, Rules, Simd, Standing, TURTLES, View};

use super::afterstates::{Afterstates, MOVE_LANES};
use super::custom::{CustomInputs, CustomRows};
use super::dense::{FAR, LATE, OWN_EVIDENCE, OWNERS, PUBLIC_CHANCE, STYLE, TurnInputs, from_chance};
use super::evidence::{BoardPattern, EvidenceRows};
use super::layers::{Accumulator, Head, Inputs, Layers};
use super::layout::{FIELD_BUCKETS, STYLES, TURTLE_INPUTS};
use super::posterior::Posterior;
use super::public_belief::{PublicBelief, SeatEvidence, sigmoid};
use super::scoring::Scoring;
use super::selection::{ByMove, sample};
use super::simd::{I16Vector, NetworkKernel};
use super::stand_ins::StandIns;
use super::weights::Network;
use crate::BotContext;

/// The position after one move, and the hidden units that it gives.
pub struct Afterstate<'a, V> {
    layers: &'a Layers,
    pub inputs: Inputs<'a>,
    pub units: Accumulator<V>,
    /// If the move ends the game, this is its expected value, which follows from the posterior alone.
    pub final_value: Option<f32>,
}

impl<V: I16Vector> Afterstate<'_, V> {
    #[inline(always)]
    pub fn logit(&self) -> f32 {
        let head = Head::of_logit(self.final_value.is_some());
        self.final_value.unwrap_or(0.0) + self.layers.output(head, self.units, self.inputs.sparse)
    }

    #[inline(always)]
    pub fn value(&self) -> f32 {
        match self.final_value {
            Some(value) => value,
            None => self.layers.output(Head::Value, self.units, self.inputs.sparse),
        }
    }
}

/// What a forward pass keeps of each move.
pub trait Readout {
    fn take<V: I16Vector>(&mut self, afterstate: &Afterstate<V>);
}

/// Both outputs for each move, on the scale of [`Scoring`].
#[derive(Default)]
pub struct Ratings {
    /// The policy is their softmax. They overstate how far one move is better than another.
    pub logits: ByMove,
    pub values: ByMove,
}

/// A plain list keeps the logits.
impl Readout for ByMove {
    #[inline(always)]
    fn take<V: I16Vector>(&mut self, afterstate: &Afterstate<V>) {
        self.push(afterstate.logit());
    }
}

impl Readout for Ratings {
    #[inline(always)]
    fn take<V: I16Vector>(&mut self, afterstate: &Afterstate<V>) {
        self.logits.push(afterstate.logit());
        self.values.push(afterstate.value());
    }
}

pub struct Evaluator {
    pub layers: Layers,
    pub temperature: f32,
    pub rules: Rules,
    pub players: usize,
    pub scoring: Scoring,
    pub simd: Simd,
    /// The public belief before the first move.
    pub prior: PublicBelief,
    stand_ins: StandIns,
    custom: Option<CustomInputs>,
}

/// A seat's information state: all that the network may know in one turn.
pub struct InfoState<'a> {
    pub public: &'a PublicBelief,
    pub board: &'a Board,
    /// The number of turns before this one.
    pub turns: usize,
    pub seat: usize,
    pub role: Colour,
    pub hand: &'a [Card],
    /// Whether a move's rating allows for what it gives away of the role.
    pub hides: bool,
}

impl<'a> InfoState<'a> {
    #[inline(always)]
    pub fn of(view: &View<'a>, public: &'a PublicBelief, hides: bool) -> Self {
        let turns = view.history().len();
        Self { public, board: view.board(), turns, seat: view.seat(), role: view.role(), hand: view.hand(), hides }
    }

    /// The mover's state in a game of self-play or a rollout.
    #[inline(always)]
    pub fn of_mover(game: &'a Game, public: &'a PublicBelief) -> Self {
        let seat = game.mover();
        let role = game.roles()[seat];
        Self { public, board: game.board(), turns: game.turns(), seat, role, hand: game.hand(seat), hides: true }
    }

    #[inline(always)]
    pub fn posterior(&self, players: usize) -> Posterior {
        Posterior::new(self.public, players, self.seat, self.role)
    }
}

impl Evaluator {
    pub fn new(network: &Network, context: &BotContext) -> Self {
        Self {
            layers: Layers::new(&network.bytes),
            temperature: network.temperature,
            rules: *context.rules(),
            players: context.players(),
            scoring: Scoring::new(context.rules(), context.players()),
            simd: context.simd(),
            prior: PublicBelief::new(context.rules()),
            stand_ins: StandIns::of(context.rules()),
            custom: CustomInputs::of(context.rules()),
        }
    }

    /// Updates a public belief with a seat's move.
    #[inline]
    pub fn observe(&self, public: &mut PublicBelief, seat: usize, play: Move) -> EvidenceRows {
        let Self { layers, rules, players, stand_ins, .. } = self;
        let rows = BoardPattern::new(&public.board, rules.cabbage()).rows(play, stand_ins.card(play.card));
        let evidence = public.evidence[seat].with(layers, &rows);
        public.evidence[seat] = if public.is_revealed[seat] {
            SeatEvidence { logits: evidence.logits, ..public.evidence[seat] }
        } else {
            evidence
        };
        public.board = public.board.after(rules, play);
        public.unplayed.remove(stand_ins.card(play.card));
        // The draw finds the pile empty, and the discards become the pile.
        if public.unplayed.cards() < players * rules.hand() {
            public.unplayed = self.prior.unplayed;
        }
        rows
    }

    /// The logit of each of these legal moves.
    #[inline(always)]
    pub fn logits(&self, state: &InfoState, moves: &[Move]) -> ByMove {
        let mut logits = ByMove::new();
        self.forward(state, moves, &mut logits);
        logits
    }

    /// Draws one of these legal moves from the policy.
    #[inline(always)]
    pub fn choose(&self, state: &InfoState, moves: &[Move], dice: Dice) -> Move {
        let mut logits = ByMove::new();
        self.forward(state, moves, &mut logits);
        moves[sample(&mut logits, self.temperature, dice)]
    }

    /// The logit and the value of each of these legal moves.
    #[inline(always)]
    pub fn rate(&self, state: &InfoState, moves: &[Move]) -> Ratings {
        let mut ratings = Ratings::default();
        self.forward(state, moves, &mut ratings);
        ratings
    }

    #[inline(always)]
    pub fn forward(&self, state: &InfoState, moves: &[Move], readout: &mut impl Readout) {
        ForwardPass { evaluator: self, state, moves, readout }.dispatch(self.simd);
    }

    /// The number of turtles on the cabbage with which this turn ends the game.
    #[inline(always)]
    fn arrivals_to_end(&self, state: &InfoState) -> u8 {
        if state.turns + 1 == self.rules.max_turns() { 0 } else { self.rules.finishers() as u8 }
    }

    /// The dense inputs that all the moves of a turn have in common.
    #[inline(always)]
    fn turn_inputs(&self, state: &InfoState, posterior: &Posterior) -> TurnInputs {
        let InfoState { public, seat, role, .. } = *state;
        let mut shared = TurnInputs::new(&public.unplayed, state.hand, &self.stand_ins);
        let dense = &mut shared.dense;
        let chances = posterior.chances();
        for (other, &colour) in posterior.others.iter().enumerate() {
            for (opponent, chances) in chances[..TURTLE_INPUTS - OWNERS].iter().enumerate() {
                let input = if opponent + 1 < self.players { from_chance(chances[other]) } else { 0 };
                dense.set(colour * TURTLE_INPUTS + OWNERS + opponent, input);
            }
        }
        let public_chance = public.evidence[seat].chances[role.index()];
        dense.set(role.index() * TURTLE_INPUTS + PUBLIC_CHANCE, from_chance(public_chance));
        for style in 0..STYLES {
            let logits = public.evidence.map(|evidence| evidence.logits[TURTLES + style]);
            dense.set(STYLE + style, from_chance(sigmoid(logits.iter().sum::<i32>() - logits[seat])));
        }
        // These two inputs are 0 on the presets, so only adapting gives them a weight.
        let to_go = self.rules.cabbage() - public.board.leading_field();
        dense.set(FAR, 4 * to_go.saturating_sub(FIELD_BUCKETS as u8 - 1));
        dense.set(LATE, 3 * 24_usize.saturating_sub(self.rules.max_turns() - state.turns) as u8);
        shared
    }

    /// The input for what each move gives away of the mover's role. The evidence table is too large for the nearest
    /// cache, so it is read for all moves before any is rated.
    #[inline(always)]
    fn own_evidence(&self, moves: &[Move], state: &InfoState, pattern: &BoardPattern) -> [u16; MOVE_LANES] {
        let mut evidence = [0; MOVE_LANES];
        if state.hides && !state.public.is_revealed[state.seat] {
            for (evidence, &play) in evidence.iter_mut().zip(moves) {
                let rows = pattern.rows(play, self.stand_ins.card(play.card));
                *evidence = self.layers.evidence_about(&rows, state.role.index());
            }
        }
        let mut inputs = [0; MOVE_LANES];
        for (input, evidence) in inputs.iter_mut().zip(evidence) {
            *input = (evidence / 4 + 48).clamp(0, 96) as u16;
        }
        inputs
    }

    fn final_value(&self, state: &InfoState, posterior: &Posterior, play: Move) -> f32 {
        let board = state.board.after(&self.rules, play);
        let own = board.progress(&self.rules, state.role);
        let mut ahead = 0_usize;
        let mut level = 0_usize;
        for (bit, &colour) in posterior.others.iter().enumerate() {
            let theirs = board.progress(&self.rules, Colour::ALL[colour]);
            ahead |= usize::from(theirs > own) << bit;
            level |= usize::from(theirs == own) << bit;
        }
        let count = |bits: usize| bits.count_ones() as usize;
        let value = |set: usize| self.scoring.value(Standing::new(count(set & ahead), count(set & level)));
        posterior.owned_sets().iter().enumerate().map(|(set, chance)| chance * value(set)).sum()
    }
}

struct ForwardPass<'a, R> {
    evaluator: &'a Evaluator,
    state: &'a InfoState<'a>,
    moves: &'a [Move],
    readout: &'a mut R,
}

impl<R: Readout> NetworkKernel for ForwardPass<'_, R> {
    #[inline(always)]
    fn run<V: I16Vector>(self) {
        let Self { evaluator, state, moves, readout } = self;
        let cabbage = evaluator.rules.cabbage();
        let posterior = state.posterior(evaluator.players);
        let mut shared = evaluator.turn_inputs(state, &posterior);
        let pattern = BoardPattern::new(&state.public.board, cabbage);
        let (arrivals_to_end, mut custom) = (evaluator.arrivals_to_end(state), CustomRows::new());
        for moves in moves.chunks(MOVE_LANES) {
            let own_evidence = evaluator.own_evidence(moves, state, &pattern);
            let afterstates = Afterstates::new(state.public.board, moves, state.role, &evaluator.rules);
            for (lane, &play) in (0..MOVE_LANES).zip(moves) {
                let ends = afterstates.on_cabbage[lane] >= arrivals_to_end;
                let final_value = ends.then(|| evaluator.final_value(state, &posterior, play));
                if let Some(inputs) = &evaluator.custom {
                    custom = inputs.rows(&afterstates, lane, state.role, state.hand, play.card);
                }
                // The other input of its pair is not in use.
                shared.dense.0[(state.role.index() * TURTLE_INPUTS + OWN_EVIDENCE) / 2] = own_evidence[lane];
                let (pair, before) = shared.take_out(evaluator.stand_ins.card(play.card));
                let inputs = Inputs { sparse: &afterstates.sparse(lane), dense: &shared.dense, custom: &custom };
                let layers = &evaluator.layers;
                readout.take(&Afterstate { layers, inputs, units: layers.accumulate::<V>(inputs), final_value });
                shared.dense.0[pair] = before;
            }
        }
    }
}
