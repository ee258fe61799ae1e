//! Whole games that fit a view and a belief: roles, styles, hands and the order of the pile.

use std::array::from_fn;

use shell_sprint_engine::{
    BATCH, Batch, Card, Colour, Dice, Key, MAX_HAND, Odds, Plane, Policy, Sampler, Stream, TURTLES, View,
};

use super::belief::{ASSIGNMENTS, Belief, role_number};
use super::reading::HYPOTHESES;
use super::styles::STYLES;

pub(super) struct Worlds<'a> {
    belief: &'a Belief,
    seat: usize,
    /// With running totals of their chances.
    assignments: [([Colour; TURTLES], f32); ASSIGNMENTS],
    sampler: Sampler,
    stream: Stream,
    /// By seat and hypothesis, worked out when first needed.
    odds: [[Option<Odds>; HYPOTHESES]; TURTLES],
    /// How each seat plays in the worlds that were last drawn.
    pub policies: [Plane<Policy>; TURTLES],
    pub luck: Plane<Key>,
}

impl<'a> Worlds<'a> {
    pub fn new(view: &View, belief: &'a Belief, known_roles: Option<&[Colour]>, dice: Dice) -> Self {
        let mut assignments = belief.assignments(view);
        let mut total = 0.0;
        for (roles, chance) in &mut assignments {
            total += known_roles.map_or(*chance, |known| f32::from(u8::from(roles.starts_with(known))));
            *chance = total;
        }
        Self {
            belief,
            seat: view.seat(),
            assignments: assignments.map(|(roles, running)| (roles, running / total)),
            sampler: Sampler::new(view),
            stream: Stream::new(Key::from_seed(dice.seed())),
            odds: [[None; HYPOTHESES]; TURTLES],
            policies: [[belief.styles.own_policy(); BATCH]; TURTLES],
            luck: [Key::default(); BATCH],
        }
    }

    /// A fresh random number, to break a tie with.
    pub fn lot(&mut self) -> u64 {
        self.stream.key().bits()
    }

    /// Fills `batch` with `count` new worlds. Assignments are drawn at even steps, so each gets close to its due share.
    pub fn draw(&mut self, count: usize, batch: &mut Batch) {
        batch.clear();
        let (offset, mut next) = (self.stream.fraction(), 0);
        for lane in 0..count {
            let point = ((lane as f32 + offset) / count as f32).min(1.0 - f32::EPSILON);
            while self.assignments[next].1 <= point {
                next += 1;
            }
            let roles = self.assignments[next].0;
            let mut hypotheses = [None; TURTLES];
            for (seat, reading) in self.belief.readings.iter().enumerate().filter(|&(seat, _)| seat != self.seat) {
                let first = role_number(roles[seat], roles[self.seat]) * STYLES.len();
                let style = weighted(&reading.weights[first..][..STYLES.len()], self.stream.fraction());
                self.policies[seat][lane] = self.belief.styles.policy(style);
                self.odds[seat][first + style].get_or_insert_with(|| odds(self.belief, seat, first + style));
                hypotheses[seat] = Some(first + style);
            }
            let odds = from_fn(|seat| self.odds[seat][hypotheses[seat]?].as_ref());
            batch.push(&self.sampler.sample(roles, odds, &mut self.stream));
            self.luck[lane] = self.stream.key();
        }
    }
}

/// The index that lies `fraction` of the way through the weights.
fn weighted(weights: &[f32], fraction: f32) -> usize {
    let mut left = fraction * weights.iter().sum::<f32>();
    let passed = weights[..weights.len() - 1].iter().filter(|&&weight| {
        left -= weight;
        left >= 0.0
    });
    passed.count()
}

fn odds(belief: &Belief, seat: usize, hypothesis: usize) -> Odds {
    let mut odds = [[0; Card::KINDS]; MAX_HAND];
    for (odds, kinds) in odds.iter_mut().zip(belief.readings[seat].hand()) {
        let scale = 255.5 / kinds.iter().map(|kind| kind[hypothesis]).fold(f32::MIN_POSITIVE, f32::max);
        for (card, kind) in belief.kinds.iter().zip(kinds) {
            odds[card.index()] = (kind[hypothesis] * scale) as u8;
        }
    }
    odds
}
