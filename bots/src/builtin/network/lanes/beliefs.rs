//! The public beliefs of many games, with a lane for each.

use shell_sprint_engine::{BATCH, Lockstep, Move, Plane, TURTLES, each_lane};

use crate::builtin::network::dense::{BeliefInputs, UnplayedCounts, all_if};
use crate::builtin::network::evaluator::Evaluator;
use crate::builtin::network::evidence::BoardPattern;
use crate::builtin::network::layout::{OTHERS, STYLES};
use crate::builtin::network::posterior::{Posterior, later_seat};
use crate::builtin::network::public_belief::chances_of;

/// What [`PublicBelief`](crate::builtin::network::PublicBelief) has for one game.
#[repr(align(64))]
pub struct PublicLanes {
    /// These two are indexed by seat.
    logits: [[Plane<i32>; TURTLES + STYLES]; TURTLES],
    chances: [[Plane<f32>; TURTLES]; TURTLES],
    pub unplayed: Plane<UnplayedCounts>,
    /// These are of the boards after `patterns_of` turns.
    pub patterns: Plane<BoardPattern>,
    patterns_of: usize,
}

/// For each opponent, a number for each of the other turtles.
pub type ByOpponent = [[Plane<f32>; OTHERS]; OTHERS];

/// What one seat believes in every game.
#[repr(align(64))]
pub struct SeatLanes {
    /// Those of a [`Posterior`].
    weights: ByOpponent,
    pub chances: ByOpponent,
    owners: [Plane<u32>; TURTLES],
    styles: [Plane<u8>; STYLES],
}

impl PublicLanes {
    pub fn new(evaluator: &Evaluator) -> Self {
        let prior = &evaluator.prior;
        Self {
            logits: [[[0; _]; _]; _],
            chances: [prior.evidence[0].chances.map(|chance| [chance; BATCH]); _],
            unplayed: [prior.unplayed; _],
            patterns: [prior.pattern; _],
            patterns_of: 0,
        }
    }

    #[inline(always)]
    pub fn update_patterns(&mut self, games: &Lockstep) {
        if std::mem::replace(&mut self.patterns_of, games.turns()) != games.turns() {
            let cabbage = games.rules().cabbage();
            for lane in each_lane(games.going_on()) {
                self.patterns[lane] = BoardPattern::new(&games.board(lane), cabbage);
            }
        }
    }

    /// Does [`Evaluator::observe`] in each lane that has a move.
    #[inline(always)]
    pub fn observe(&mut self, evaluator: &Evaluator, games: &Lockstep, moves: &Plane<Option<Move>>) {
        self.update_patterns(games);
        let (logits, chances) = (&mut self.logits[games.mover()], &mut self.chances[games.mover()]);
        for lane in each_lane(games.choosing()) {
            let Some(play) = moves[lane] else { continue };
            let rows = self.patterns[lane].rows(play, evaluator.stand_ins.card(play.card));
            let evidence = evaluator.layers.evidence(&rows);
            for (subject, logits) in logits.iter_mut().enumerate() {
                logits[lane] += i32::from(evidence[rows.output(subject)]);
            }
            evaluator.count_as_played(&mut self.unplayed[lane], play.card);
        }
        for lane in 0..BATCH {
            for (chances, chance) in chances.iter_mut().zip(chances_of(&in_lane(logits, lane))) {
                chances[lane] = chance;
            }
        }
    }
}

/// One lane of the first planes.
#[inline(always)]
fn in_lane<T: Copy + Default, const N: usize>(planes: &[Plane<T>], lane: usize) -> [T; N] {
    let mut numbers = [T::default(); N];
    for (number, plane) in numbers.iter_mut().zip(planes) {
        *number = plane[lane];
    }
    numbers
}

/// One lane of a number for each opponent and each other turtle.
#[inline(always)]
pub fn table_in_lane([a, b, c, d]: &ByOpponent, lane: usize) -> [[f32; OTHERS]; OTHERS] {
    [in_lane(a, lane), in_lane(b, lane), in_lane(c, lane), in_lane(d, lane)]
}

/// Keeps each lane of `kept` for which `is_kept` says so of its turtle, and else takes that of `other`.
#[inline(always)]
fn keep_or_take(kept: &mut Plane<f32>, other: &Plane<f32>, turtles: &Plane<u8>, is_kept: impl Fn(u8) -> bool) {
    for ((kept, &other), &turtle) in kept.iter_mut().zip(other).zip(turtles) {
        let keeps = all_if(is_kept(turtle));
        *kept = f32::from_bits(kept.to_bits() & keeps | other.to_bits() & !keeps);
    }
}

impl SeatLanes {
    pub const BLANK: Self =
        Self { weights: [[[1.0; _]; _]; _], chances: [[[0.0; _]; _]; _], owners: [[0; _]; _], styles: [[0; _]; _] };

    /// Works out the beliefs of a seat, which may be told its opponents' roles.
    #[inline(always)]
    pub fn set(&mut self, public: &PublicLanes, games: &Lockstep, seat: usize, is_told: bool) {
        let (players, owns, are_open) = (games.players(), *games.roles(seat), games.rules().roles_are_open());
        let mut styles = [[0_i32; BATCH]; STYLES];
        for (opponent, weights) in self.weights.iter_mut().enumerate().take(players - 1) {
            let seat = later_seat(seat, opponent + 1, players);
            let mut chances = public.chances[seat];
            for (colour, chances) in chances.iter_mut().enumerate().filter(|_| is_told || are_open) {
                let roles = chances.iter_mut().zip(games.roles(seat));
                roles.for_each(|(chance, &role)| *chance = u8::from(role == colour as u8).into());
            }
            for (other, weights) in weights.iter_mut().enumerate() {
                *weights = chances[other];
                keep_or_take(weights, &chances[other + 1], &owns, |own| own > other as u8);
            }
            for (sums, logits) in styles.iter_mut().zip(&public.logits[seat][TURTLES..]) {
                sums.iter_mut().zip(logits).for_each(|(sum, logit)| *sum = sum.wrapping_add(*logit));
            }
        }
        for (input, &logits) in self.styles.as_flattened_mut().iter_mut().zip(styles.as_flattened()) {
            *input = BeliefInputs::style(logits);
        }
        let mut public_chances = [1.0; BATCH];
        for (colour, chances) in public.chances[seat].iter().enumerate().filter(|_| !are_open) {
            keep_or_take(&mut public_chances, chances, &owns, |own| own != colour as u8);
        }
        for lane in 0..BATCH {
            let chances = self.posterior(lane, players).chances();
            for (planes, chances) in self.chances.iter_mut().zip(&chances) {
                planes.iter_mut().zip(chances).for_each(|(plane, &chance)| plane[lane] = chance);
            }
        }
        for lane in 0..BATCH {
            let owners =
                BeliefInputs::owners(&table_in_lane(&self.chances, lane), players, owns[lane], public_chances[lane]);
            self.owners.iter_mut().zip(owners).for_each(|(plane, owners)| plane[lane] = owners);
        }
    }

    #[inline(always)]
    pub fn posterior(&self, lane: usize, players: usize) -> Posterior {
        Posterior { weights: table_in_lane(&self.weights, lane), opponents: players - 1 }
    }

    #[inline(always)]
    pub fn inputs(&self, lane: usize) -> BeliefInputs {
        BeliefInputs { owners: in_lane(&self.owners, lane), styles: in_lane(&self.styles, lane) }
    }
}
