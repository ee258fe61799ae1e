//! The forward pass, from the moves of a turn to their logits and values.

use arrayvec::ArrayVec;
use shell_sprint_engine::{Board, Card, Colour, Dice, Move, Standing, TURTLES, each_lane, tabulate};

use super::afterstates::{Afterstates, MOVE_LANES};
use super::custom::CustomRows;
use super::dense::{BeliefInputs, DenseInputs, FAR, LATE, OWN_EVIDENCE, TurnInputs, UnplayedCounts};
use super::evaluator::{Evaluator, InfoState};
use super::evidence::BoardPattern;
use super::layers::{Head, Layers, Units};
use super::layout::{FIELD_BUCKETS, OTHERS, STYLES, TURTLE_INPUTS};
use super::posterior::{OwnedSets, SET_SIZES, SETS_BY_SIZE};
use super::ranked_board::SparseInputs;
use super::selection::{ByMove, MOST_MOVES, sample};
use super::simd::{I16Vector, NetworkKernel};

/// The input for a move that says nothing of its player's role.
const NO_EVIDENCE: u8 = 48;

/// The position after one move, and the hidden units that it gives.
pub struct Afterstate<'a> {
    layers: &'a Layers,
    pub sparse: &'a SparseInputs,
    pub dense: &'a DenseInputs,
    /// The rows of custom cards and stones that are on.
    pub custom: &'a [u16],
    pub units: &'a Units,
    /// If the move ends the game, this is its expected value, which follows from the posterior alone.
    pub final_value: Option<f32>,
}

impl Afterstate<'_> {
    #[inline(always)]
    pub fn logit<V: I16Vector>(&self) -> f32 {
        let head = Head::of_logit(self.final_value.is_some());
        self.final_value.unwrap_or(0.0) + self.layers.output::<V>(head, self.units, self.sparse)
    }

    #[inline(always)]
    pub fn value<V: I16Vector>(&self) -> f32 {
        match self.final_value {
            Some(value) => value,
            None => self.layers.output::<V>(Head::Value, self.units, self.sparse),
        }
    }
}

/// What a forward pass keeps of each move. It is given them in their order.
pub trait Readout {
    /// Is first given the [chances](super::posterior::Posterior::chances) that the mover gives the roles.
    fn take_beliefs(&mut self, _chances: &[[f32; OTHERS]; OTHERS]) {}

    fn take<V: I16Vector>(&mut self, afterstate: &Afterstate);
}

/// Both outputs for each move, on the scale of [`Scoring`](super::Scoring).
#[derive(Default)]
pub struct Ratings {
    /// The policy is their softmax. They overstate how far one move is better than another.
    pub logits: ByMove,
    pub values: ByMove,
}

/// A plain list keeps the logits.
impl Readout for ByMove {
    #[inline(always)]
    fn take<V: I16Vector>(&mut self, afterstate: &Afterstate) {
        self.push(afterstate.logit::<V>());
    }
}

impl Readout for Ratings {
    #[inline(always)]
    fn take<V: I16Vector>(&mut self, afterstate: &Afterstate) {
        self.logits.push(afterstate.logit::<V>());
        self.values.push(afterstate.value::<V>());
    }
}

impl Evaluator {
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
        moves[sample(&mut self.logits(state, moves), self.temperature, dice)]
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

    /// The dense inputs that all the moves of a turn have in common.
    #[inline(always)]
    pub(super) fn turn_inputs(
        &self,
        unplayed: &UnplayedCounts,
        hand: &[Card],
        beliefs: &BeliefInputs,
        (pattern, turns): (&BoardPattern, usize),
        inputs: &mut TurnInputs,
    ) {
        *inputs = TurnInputs::new(unplayed, hand, &self.stand_ins);
        inputs.set_beliefs(beliefs);
        // These two inputs are 0 on the presets, so only adapting gives them a weight.
        inputs.dense.set(FAR, 4 * pattern.to_go.saturating_sub(FIELD_BUCKETS as u8 - 1));
        inputs.dense.set(LATE, 3 * 24_usize.saturating_sub(self.rules.max_turns() - turns) as u8);
    }

    /// The input for what a move gives away of the role of its player.
    #[inline(always)]
    fn own_evidence(&self, pattern: &BoardPattern, role: Colour, play: Move, stand_in: Card) -> u8 {
        const BY_EVIDENCE: [u8; 1024] = tabulate!(|index| match (index as i32 - 512) / 4 + NO_EVIDENCE as i32 {
            ..0 => 0,
            input @ 0..96 => input as u8,
            _ => 96,
        });
        // The sum of four bytes lies within 512 of 0.
        let evidence = self.layers.evidence_about(&pattern.rows(play, stand_in), role.index());
        BY_EVIDENCE[(i32::from(evidence) + 512) as usize % BY_EVIDENCE.len()]
    }

    /// The expected value of a move that ends the game.
    #[inline(never)]
    fn final_value(&self, ending: &Ending, role: Colour, play: Move) -> f32 {
        let board = ending.before.after(&self.rules, play);
        let own = board.progress(&self.rules, role);
        let mut ahead = 0_usize;
        let mut level = 0_usize;
        for (bit, colour) in Colour::ALL.into_iter().filter(|&colour| colour != role).enumerate() {
            let theirs = board.progress(&self.rules, colour);
            ahead |= usize::from(theirs > own) << bit;
            level |= usize::from(theirs == own) << bit;
        }
        let size = |set: usize| SET_SIZES[set % SET_SIZES.len()];
        let value = |set: usize| self.scoring.value(Standing::new(size(set & ahead), size(set & level)));
        // Only the sets with a turtle for each opponent have a chance.
        each_lane(SETS_BY_SIZE[self.players - 1]).map(|set| ending.owned_sets[set] * value(set)).sum()
    }

    /// Rates `count` moves of a turn. `locate` gives each one, with its afterstates and its lane among them.
    ///
    /// Each step is taken for all the moves before the next, so that the CPU works on several moves at once.
    #[inline(always)]
    pub(super) fn rate_moves<'a, V: I16Vector, const LANES: usize>(
        &self,
        turn: &Turn<impl Fn() -> Ending>,
        count: usize,
        locate: impl Fn(usize) -> (Move, &'a Afterstates<LANES>, usize),
        readout: &mut impl Readout,
    ) {
        let (Self { rules, layers, stand_ins, .. }, &Turn { inputs, ref pattern, role, hand, hides, .. }) =
            (self, turn);
        let count = count.min(MOST_MOVES);
        let mut dense = ArrayVec::<DenseInputs, MOST_MOVES>::new();
        for number in 0..count {
            let (play, ..) = locate(number);
            let stand_in = stand_ins.card(play.card);
            dense.push(inputs.dense);
            inputs.take_out(stand_in, &mut dense[number]);
            let evidence = if hides { self.own_evidence(pattern, role, play, stand_in) } else { NO_EVIDENCE };
            dense[number].set(role.index() * TURTLE_INPUTS + OWN_EVIDENCE, evidence);
        }
        let mut custom = ArrayVec::<CustomRows, MOST_MOVES>::new();
        if let Some(inputs) = &self.custom {
            custom
                .extend((0..count).map(&locate).map(|(play, all, lane)| inputs.rows(all, lane, role, hand, play.card)));
        }
        let custom = |number: usize| custom.get(number).map_or(&[][..], |rows| rows);
        let mut units = ArrayVec::<Units, MOST_MOVES>::new();
        for (number, dense) in dense.iter().enumerate() {
            let (_, afterstates, lane) = locate(number);
            units.push(layers.accumulate::<V, LANES>(afterstates, lane, dense, custom(number)));
        }
        let arrivals_to_end = if turn.number + 1 == rules.max_turns() { 0 } else { rules.finishers() as u8 };
        let mut ending = None;
        for (number, (dense, units)) in dense.iter().zip(&units).enumerate() {
            let (play, afterstates, lane) = locate(number);
            let ends = afterstates.on_cabbage[lane] >= arrivals_to_end;
            let final_value = ends.then(|| self.final_value(ending.get_or_insert_with(&turn.ending), role, play));
            let sparse = &afterstates.sparse(lane);
            readout.take::<V>(&Afterstate { layers, sparse, dense, custom: custom(number), units, final_value });
        }
    }
}

/// What the moves of one turn have in common.
pub(super) struct Turn<'a, F> {
    /// The number of turns before it.
    pub number: usize,
    pub inputs: &'a TurnInputs,
    pub pattern: BoardPattern,
    pub role: Colour,
    pub hand: &'a [Card],
    /// Whether a move's rating allows for what it gives away of the role.
    pub hides: bool,
    /// This is called only if a move ends the game.
    pub ending: F,
}

/// What the value of a game's last move follows from.
pub(super) struct Ending {
    pub before: Board,
    pub owned_sets: OwnedSets,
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
        let (players, &InfoState { public, seat, role, hand, turns, hides }) = (evaluator.players, state);
        let mut styles = [0; STYLES];
        for (style, input) in styles.iter_mut().enumerate() {
            let logit = |seat: usize| public.evidence[seat].logits[TURTLES + style];
            *input = BeliefInputs::style((0..TURTLES).map(logit).sum::<i32>() - logit(seat));
        }
        let public_chance = public.evidence[seat].chances[role.index()];
        let chances = &state.posterior(players).chances();
        readout.take_beliefs(chances);
        let owners = BeliefInputs::owners(chances, players, role as u8, public_chance);
        let beliefs = BeliefInputs { owners, styles };
        let inputs = &mut TurnInputs::blank();
        evaluator.turn_inputs(&public.unplayed, hand, &beliefs, (&public.pattern, turns), inputs);
        let ending = || Ending { before: public.board, owned_sets: state.posterior(players).owned_sets() };
        let hides = hides && !public.is_revealed[seat];
        let turn = Turn { number: turns, inputs, pattern: public.pattern, role, hand, hides, ending };
        for moves in moves.chunks(MOVE_LANES) {
            let afterstates = &Afterstates::new(&public.board, moves, role, &evaluator.rules);
            evaluator.rate_moves::<V, _>(
                &turn,
                moves.len(),
                #[inline(always)]
                |lane| (moves[lane], afterstates, lane % MOVE_LANES),
                readout,
            );
        }
    }
}
