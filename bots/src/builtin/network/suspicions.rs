//! Who owns which turtle, as one seat sees it.

use shell_sprint_engine::{Colour, TURTLES};
use wide::f32x4;

use super::onlooker::Onlooker;

const OTHERS: usize = TURTLES - 1;

/// The seat that is this many turns after another.
#[inline(always)]
pub fn later_seat(seat: usize, turns: usize, players: usize) -> usize {
    if seat + turns < players { seat + turns } else { seat + turns - players }
}

/// What one seat makes of the evidence, knowing its own turtle and that no two players share one.
pub struct Suspicions {
    /// The colours but its own.
    pub others: [usize; OTHERS],
    /// By opponent in the order of their turns, then by `others`. An empty chair takes any turtle as readily.
    weights: [[f32; OTHERS]; OTHERS],
    opponents: usize,
}

impl Suspicions {
    #[inline(always)]
    pub fn new(onlooker: &Onlooker, players: usize, seat: usize, own: Colour) -> Self {
        let others = [0, 1, 2, 3].map(|other| other + usize::from(other >= own.index()));
        let mut weights = [[1.0; OTHERS]; OTHERS];
        for (opponent, weights) in weights.iter_mut().enumerate().take(players - 1) {
            let shares = &onlooker.readings[later_seat(seat, opponent + 1, players)].shares;
            for (weight, &colour) in weights.iter_mut().zip(&others) {
                *weight = shares[colour];
            }
        }
        Self { others, weights, opponents: players - 1 }
    }

    /// By opponent, then by `others`: the chance that it owns that turtle, summed over the 24 ways to share them out.
    #[inline(always)]
    pub fn chances(&self) -> [[f32; OTHERS]; OTHERS] {
        let [a, b, c, d] = self.weights.map(f32x4::from);
        let [early, late] = [pairs(a, b), pairs(c, d)];
        let weights = [a * ways(b, late), b * ways(a, late), c * ways(d, early), d * ways(c, early)];
        let total = weights[0] + flipped::<1>(weights[0]);
        let scale = f32x4::ONE / (total + flipped::<2>(total));
        [0, 1, 2, 3].map(|chair| (weights[chair] * scale).to_array())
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

/// By flip: the weight of two chairs taking the two turtles that are neither a lane's own nor its flipped one.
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

/// By turtle: the weight of three chairs sharing out the other three.
#[inline(always)]
fn ways(chair: f32x4, pairs: [f32x4; 3]) -> f32x4 {
    flipped::<1>(chair) * pairs[0] + flipped::<2>(chair) * pairs[1] + flipped::<3>(chair) * pairs[2]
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
            let mut onlooker = Onlooker::new(&Rules::sprint());
            onlooker.readings.iter_mut().for_each(|it| it.shares = it.shares.map(|_| 0.01 + stream.fraction()));
            let suspicions = Suspicions::new(&onlooker, players, seat, own);
            let number = |colour: Colour| suspicions.others.iter().position(|&other| other == colour.index()).unwrap();
            let mut chances = [[0.0; OTHERS]; OTHERS];
            let mut sets = [0.0; 16];
            for roles in Colour::ORDERS.iter().filter(|roles| roles[0] == own) {
                let share = |turns: usize| onlooker.readings[(seat + turns) % players].shares[roles[turns].index()];
                let weight: f32 = (1..players).map(share).product();
                (1..TURTLES).for_each(|turns| chances[turns - 1][number(roles[turns])] += weight);
                sets[roles[1..players].iter().map(|&role| 1 << number(role)).sum::<usize>()] += weight;
            }
            let total: f32 = sets.iter().sum();
            let agree =
                |ours: &[f32], counted: &[f32]| ours.iter().zip(counted).all(|(a, b)| (a - b / total).abs() < 1e-5);
            assert!(agree(suspicions.chances().as_flattened(), chances.as_flattened()));
            assert!(agree(&suspicions.owned_sets(), &sets));
        }
    }
}
