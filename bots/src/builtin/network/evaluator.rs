//! The network for one set of rules and one table size. It reads evidence from the moves that are made, and gives
//! values to those that could be.

use arrayvec::ArrayVec;
use shell_sprint_engine::{Board, Card, Colour, Game, Move, Rules, Simd, Standing, TURTLES, View};

use super::afterstates::{Afterstates, MOVE_LANES};
use super::dense::{DenseInputs, FAR, LATE, OWN_EVIDENCE, OWNERS, PUBLIC_CHANCE, STYLE, TurnInputs, from_chance};
use super::evidence::{BoardPattern, EvidenceRows};
use super::layers::Layers;
use super::layout::{FIELD_BUCKETS, STYLES, TURTLE_INPUTS, VALUE_SCALE};
use super::posterior::Posterior;
use super::public_belief::{PublicBelief, SeatEvidence, sigmoid};
use super::ranked_board::SparseInputs;
use super::scoring::Scoring;
use super::selection::MOST_MOVES;
use super::simd::{I16Vector, NetworkKernel};
use super::stand_ins::StandIns;
use crate::BotContext;

/// A value for each move of a turn, on the scale of [`Scoring`].
pub type MoveValues = ArrayVec<f32, MOST_MOVES>;

pub struct Evaluator {
    pub layers: Layers,
    pub rules: Rules,
    pub players: usize,
    pub scoring: Scoring,
    pub simd: Simd,
    /// The public belief before the first move.
    pub prior: PublicBelief,
    stand_ins: StandIns,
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
    /// Whether a move's value allows for what it gives away of the role.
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
    pub fn new(weights: &[i8], context: &BotContext) -> Self {
        Self {
            layers: Layers::new(weights),
            rules: *context.rules(),
            players: context.players(),
            scoring: Scoring::new(context.rules(), context.players()),
            simd: context.simd(),
            prior: PublicBelief::new(context.rules()),
            stand_ins: StandIns::of(context.rules()),
        }
    }

    /// Updates a public belief with a seat's move.
    #[inline]
    pub fn observe(&self, public: &mut PublicBelief, seat: usize, play: Move) -> EvidenceRows {
        let Self { layers, rules, players, stand_ins, .. } = self;
        let rows = BoardPattern::new(&public.board, rules.cabbage()).rows(stand_ins.play(play));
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

    /// The value of each of these legal moves.
    #[inline(always)]
    pub fn evaluate(&self, state: &InfoState, moves: &[Move]) -> MoveValues {
        let mut values = MoveValues::new();
        ForwardPass { evaluator: self, state, moves, values: &mut values }.dispatch(self.simd);
        values
    }

    /// The network's inputs for the position after a move, unless that move ends the game.
    pub fn inputs(&self, state: &InfoState, play: Move) -> Option<(SparseInputs, DenseInputs)> {
        self.simd.accelerate(
            #[inline(always)]
            || {
                let cabbage = self.rules.cabbage();
                let after = state.public.board.after(&self.rules, play);
                if self.ends(state, after.count_on(cabbage)) {
                    return None;
                }
                let mut shared = self.turn_inputs(state, &state.posterior(self.players));
                self.apply(play, &mut shared, state, &BoardPattern::new(&state.public.board, cabbage));
                Some((after.sparse(state.role as u8, cabbage), shared.dense))
            },
        )
    }

    #[inline(always)]
    fn ends(&self, state: &InfoState, on_cabbage: u8) -> bool {
        (state.turns + 1 == self.rules.max_turns()) | (usize::from(on_cabbage) >= self.rules.finishers())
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

    /// Changes the shared inputs to those after one move. Returns the index and the old value of the pair to restore.
    #[inline(always)]
    fn apply(&self, play: Move, shared: &mut TurnInputs, state: &InfoState, pattern: &BoardPattern) -> (usize, u16) {
        let play = self.stand_ins.play(play);
        let hides = state.hides && !state.public.is_revealed[state.seat];
        let evidence = if hides { self.layers.evidence(&pattern.rows(play), state.role.index()) } else { 0 };
        // The other input of its pair is not in use.
        shared.dense.0[(state.role.index() * TURTLE_INPUTS + OWN_EVIDENCE) / 2] =
            (evidence / 4 + 48).clamp(0, 96) as u16;
        shared.take_out(play.card)
    }

    /// The expected value of a move that ends the game, which follows from the posterior alone.
    fn terminal_value(&self, state: &InfoState, posterior: &Posterior, play: Move) -> f32 {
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

struct ForwardPass<'a> {
    evaluator: &'a Evaluator,
    state: &'a InfoState<'a>,
    moves: &'a [Move],
    values: &'a mut MoveValues,
}

impl NetworkKernel for ForwardPass<'_> {
    #[inline(always)]
    fn run<V: I16Vector>(self) {
        let Self { evaluator, state, moves, values } = self;
        let cabbage = evaluator.rules.cabbage();
        let posterior = state.posterior(evaluator.players);
        let mut shared = evaluator.turn_inputs(state, &posterior);
        let pattern = BoardPattern::new(&state.public.board, cabbage);
        for moves in moves.chunks(MOVE_LANES) {
            let afterstates = Afterstates::new(state.public.board, moves, state.role, &evaluator.rules);
            for (lane, &play) in (0..MOVE_LANES).zip(moves) {
                if evaluator.ends(state, afterstates.on_cabbage[lane]) {
                    values.push(evaluator.terminal_value(state, &posterior, play));
                    continue;
                }
                let sparse = afterstates.sparse(lane);
                let (pair, before) = evaluator.apply(play, &mut shared, state, &pattern);
                let accumulator = evaluator.layers.accumulate::<V>(&sparse, &shared.dense);
                let value = evaluator.layers.value(accumulator, sparse.own_rank);
                shared.dense.0[pair] = before;
                values.push(value as f32 * (1.0 / VALUE_SCALE));
            }
        }
    }
}
