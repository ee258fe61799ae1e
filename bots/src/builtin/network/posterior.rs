//! One seat's posterior over who owns which turtle.

use std::ops::{Add, Mul};

use shell_sprint_engine::{Colour, tabulate};

use super::layout::OTHERS;
use super::public_belief::PublicBelief;
use crate::Beliefs;

/// For each set of the other turtles, as bits: the chance that just those have an owner.
pub type OwnedSets = [f32; 1 << OTHERS];

pub const SET_SIZES: [usize; 1 << OTHERS] = tabulate!(|set| set.count_ones() as usize);
/// For each size, a bit for each set of that size.
pub const SETS_BY_SIZE: [u64; OTHERS + 1] = {
    let (mut by_size, mut set) = ([0; _], 0);
    while set < SET_SIZES.len() {
        by_size[SET_SIZES[set]] |= 1 << set;
        set += 1;
    }
    by_size
};

/// The seat that is this many turns after another.
#[inline(always)]
pub fn later_seat(seat: usize, turns: usize, players: usize) -> usize {
    if seat + turns < players { seat + turns } else { seat + turns - players }
}

/// The indices of the colours but this one.
#[inline(always)]
pub fn others_than(own: Colour) -> [usize; OTHERS] {
    [0, 1, 2, 3].map(|other| other + usize::from(other >= own.index()))
}

/// The public evidence, given the seat's own turtle and that no two players share one.
pub struct Posterior {
    /// The likelihood that each opponent, in the order of play, owns each of the [other turtles](others_than). An empty
    /// seat's are all 1.
    pub weights: [[f32; OTHERS]; OTHERS],
    pub opponents: usize,
}

impl Posterior {
    #[inline(always)]
    pub fn new(public: &PublicBelief, players: usize, seat: usize, own: Colour) -> Self {
        let (others, mut weights) = (others_than(own), [[1.0; OTHERS]; OTHERS]);
        for (opponent, weights) in weights.iter_mut().enumerate().take(players - 1) {
            let chances = &public.evidence[later_seat(seat, opponent + 1, players)].chances;
            for (weight, colour) in weights.iter_mut().zip(others) {
                *weight = chances[colour];
            }
        }
        Self { weights, opponents: players - 1 }
    }

    /// Fills in blank `beliefs`, as the seat that owns `own` has them from these [`Self::chances`].
    #[inline(always)]
    pub fn fill_beliefs(
        chances: &[[f32; OTHERS]; OTHERS],
        players: usize,
        seat: usize,
        own: Colour,
        beliefs: &mut Beliefs,
    ) {
        beliefs[seat][own.index()] = 1.0;
        for (turns, chances) in (1..players).zip(chances) {
            let beliefs = &mut beliefs[later_seat(seat, turns, players)];
            for (colour, &chance) in others_than(own).into_iter().zip(chances) {
                beliefs[colour] = if chance < 1.0 { chance } else { 1.0 };
            }
        }
    }

    /// The chance that each opponent owns each of the other turtles, summed over the 24 ways to share them out.
    #[inline(always)]
    pub fn chances(&self) -> [[f32; OTHERS]; OTHERS] {
        let [a, b, c, d] = [Four(self.weights[0]), Four(self.weights[1]), Four(self.weights[2]), Four(self.weights[3])];
        let [early, late] = [pairs(a, b), pairs(c, d)];
        let weights = [a * ways(b, late), b * ways(a, late), c * ways(d, early), d * ways(c, early)];
        let total = weights[0] + flipped::<1>(weights[0]);
        // Each of the four turtles gives this same sum, to the last bit.
        let scale = Four([1.0 / (total.0[0] + total.0[2]); OTHERS]);
        [(weights[0] * scale).0, (weights[1] * scale).0, (weights[2] * scale).0, (weights[3] * scale).0]
    }

    pub fn owned_sets(&self) -> OwnedSets {
        let mut sets = [0.0; 1 << OTHERS];
        sets[0] = 1.0;
        // Written out for each set, every index is known when compiling, and the loop becomes straight code.
        macro_rules! add_up {
            ($($set:literal)*) => {$(
                for other in 0..OTHERS {
                    if $set >> other & 1 == 1 {
                        sets[$set] += sets[$set ^ 1 << other] * self.weights[SET_SIZES[$set] - 1][other];
                    }
                }
            )*};
        }
        add_up!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        for (chance, size) in sets.iter_mut().zip(SET_SIZES) {
            *chance = std::hint::select_unpredictable(size == self.opponents, *chance, 0.0);
        }
        let total: f32 = sets.iter().sum();
        sets.iter_mut().for_each(|chance| *chance /= total);
        sets
    }
}

/// A number for each of the other turtles.
#[derive(Clone, Copy)]
struct Four([f32; OTHERS]);

impl Add for Four {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self([a, b, c, d]): Self) -> Self {
        Self([self.0[0] + a, self.0[1] + b, self.0[2] + c, self.0[3] + d])
    }
}

impl Mul for Four {
    type Output = Self;

    #[inline(always)]
    fn mul(self, Self([a, b, c, d]): Self) -> Self {
        Self([self.0[0] * a, self.0[1] * b, self.0[2] * c, self.0[3] * d])
    }
}

/// Turtle `t` gets the number of turtle `t ^ FLIP`. The three flips pair each turtle with each of the others.
#[inline(always)]
fn flipped<const FLIP: usize>(Four(numbers): Four) -> Four {
    Four([numbers[FLIP], numbers[1 ^ FLIP], numbers[2 ^ FLIP], numbers[3 ^ FLIP]])
}

/// For each flip, the weight of two seats taking the two turtles that are neither a turtle itself nor its flipped one.
#[inline(always)]
fn pairs(one: Four, other: Four) -> [Four; 3] {
    let first = one * flipped::<1>(other);
    let second = one * flipped::<2>(other);
    let third = one * flipped::<3>(other);
    [
        flipped::<2>(first + flipped::<1>(first)),
        flipped::<1>(second + flipped::<2>(second)),
        flipped::<1>(third + flipped::<3>(third)),
    ]
}

/// For each turtle, the weight of three seats sharing out the other three.
#[inline(always)]
fn ways(seat: Four, pairs: [Four; 3]) -> Four {
    flipped::<1>(seat) * pairs[0] + flipped::<2>(seat) * pairs[1] + flipped::<3>(seat) * pairs[2]
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Key, Rules, Stream, TURTLES};

    use super::*;

    #[test]
    fn chances_are_those_of_counting_every_assignment() {
        let mut stream = Stream::new(Key::from_seed(1));
        for (players, seat, own) in
            [(2, 1, Colour::Red), (3, 0, Colour::Blue), (4, 2, Colour::Purple), (5, 4, Colour::Green)]
        {
            let mut public = PublicBelief::new(&Rules::sprint());
            public.evidence.iter_mut().for_each(|it| it.chances = it.chances.map(|_| 0.01 + stream.fraction()));
            let posterior = Posterior::new(&public, players, seat, own);
            let number = |colour: Colour| others_than(own).iter().position(|&other| other == colour.index()).unwrap();
            let mut chances = [[0.0; OTHERS]; OTHERS];
            let mut sets = [0.0; 16];
            for roles in Colour::ORDERS.iter().filter(|roles| roles[0] == own) {
                let share = |turns: usize| public.evidence[(seat + turns) % players].chances[roles[turns].index()];
                let weight: f32 = (1..players).map(share).product();
                (1..TURTLES).for_each(|turns| chances[turns - 1][number(roles[turns])] += weight);
                sets[roles[1..players].iter().map(|&role| 1 << number(role)).sum::<usize>()] += weight;
            }
            let total: f32 = sets.iter().sum();
            let agree =
                |ours: &[f32], counted: &[f32]| ours.iter().zip(counted).all(|(a, b)| (a - b / total).abs() < 1e-5);
            assert!(agree(posterior.chances().as_flattened(), chances.as_flattened()));
            assert!(agree(&posterior.owned_sets(), &sets));
        }
    }
}
