//! One seat's posterior over who owns which turtle.

use shell_sprint_engine::{Colour, TURTLES};
use wide::f32x4;

use super::public_belief::PublicBelief;

const OTHERS: usize = TURTLES - 1;

/// The seat that is this many turns after another.
#[inline(always)]
pub fn later_seat(seat: usize, turns: usize, players: usize) -> usize {
    if seat + turns < players { seat + turns } else { seat + turns - players }
}

/// The public evidence, given the seat's own turtle and that no two players share one.
pub struct Posterior {
    /// The indices of the colours but the seat's own.
    pub others: [usize; OTHERS],
    /// The likelihood that each opponent, in the order of play, owns each of `others`. An empty seat's are all 1.
    weights: [[f32; OTHERS]; OTHERS],
    opponents: usize,
}

impl Posterior {
    #[inline(always)]
    pub fn new(public: &PublicBelief, players: usize, seat: usize, own: Colour) -> Self {
        let others = [0, 1, 2, 3].map(|other| other + usize::from(other >= own.index()));
        let mut weights = [[1.0; OTHERS]; OTHERS];
        for (opponent, weights) in weights.iter_mut().enumerate().take(players - 1) {
            let chances = &public.evidence[later_seat(seat, opponent + 1, players)].chances;
            for (weight, &colour) in weights.iter_mut().zip(&others) {
                *weight = chances[colour];
            }
        }
        Self { others, weights, opponents: players - 1 }
    }

    /// The chance that each opponent owns each of `others`, summed over the 24 ways to share them out.
    #[inline(always)]
    pub fn chances(&self) -> [[f32; OTHERS]; OTHERS] {
        let [a, b, c, d] = self.weights.map(f32x4::from);
        let [early, late] = [pairs(a, b), pairs(c, d)];
        let weights = [a * ways(b, late), b * ways(a, late), c * ways(d, early), d * ways(c, early)];
        let total = weights[0] + flipped::<1>(weights[0]);
        let scale = f32x4::ONE / (total + flipped::<2>(total));
        [0, 1, 2, 3].map(|seat| (weights[seat] * scale).to_array())
    }

    /// For each set of `others`, as bits: the chance that just those have an owner.
    pub fn owned_sets(&self) -> [f32; 1 << OTHERS] {
        let mut sets = [0.0; 1 << OTHERS];
        sets[0] = 1.0;
        let mut total = 0.0;
        for set in 1..sets.len() {
            let size = set.count_ones() as usize;
            if size <= self.opponents {
                let members = (0..OTHERS).filter(|other| set >> other & 1 == 1);
                sets[set] = members.map(|other| sets[set ^ 1 << other] * self.weights[size - 1][other]).sum();
            }
            total += if size == self.opponents { sets[set] } else { 0.0 };
        }
        std::array::from_fn(|set| if set.count_ones() as usize == self.opponents { sets[set] / total } else { 0.0 })
    }
}

/// Lane `t` gets the number of lane `t ^ FLIP`. The three flips pair each turtle with each of the others.
#[inline(always)]
fn flipped<const FLIP: usize>(lanes: f32x4) -> f32x4 {
    let lanes = lanes.to_array();
    f32x4::from([lanes[FLIP], lanes[1 ^ FLIP], lanes[2 ^ FLIP], lanes[3 ^ FLIP]])
}

/// For each flip, the weight of two seats taking the two turtles that are neither a lane's own nor its flipped one.
#[inline(always)]
fn pairs(one: f32x4, other: f32x4) -> [f32x4; 3] {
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
fn ways(seat: f32x4, pairs: [f32x4; 3]) -> f32x4 {
    flipped::<1>(seat) * pairs[0] + flipped::<2>(seat) * pairs[1] + flipped::<3>(seat) * pairs[2]
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Key, Rules, Stream};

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
            let number = |colour: Colour| posterior.others.iter().position(|&other| other == colour.index()).unwrap();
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
