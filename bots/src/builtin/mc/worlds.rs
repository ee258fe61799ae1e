//! Whole games that fit a view and a belief: roles, styles, hands and the order of the pile.

use std::array::from_fn;

use shell_sprint_engine::{
    BATCH, Batch, Card, Colour, Dice, Key, MAX_HAND, Odds, Plane, Policy, Sampler, Stream, TURTLES, View,
};

use super::belief::{ASSIGNMENTS, Belief, role_number};
use super::reading::HYPOTHESES;
use super::styles::STYLES;

/// Sampling hands costs more than playing them out, so each sample is played with this many piles and dice.
const FUTURES: usize = 2;

/// By seat and hypothesis, worked out when first needed in a turn.
pub(super) type OddsCache = [[Option<Odds>; HYPOTHESES]; TURTLES];

pub(super) struct Worlds<'a> {
    belief: &'a Belief,
    seat: usize,
    /// With running totals of their chances.
    assignments: [([Colour; TURTLES], f32); ASSIGNMENTS],
    sampler: Sampler,
    stream: Stream,
    odds: &'a mut OddsCache,
    /// By seat and role: running totals of the styles' chances, out of `u16::MAX`.
    styles: [[[u16; STYLES.len()]; TURTLES - 1]; TURTLES],
    /// How each seat plays in the worlds that were last drawn.
    pub policies: [Plane<Policy>; TURTLES],
    pub luck: Plane<Key>,
}

impl<'a> Worlds<'a> {
    pub fn new(
        view: &View,
        belief: &'a Belief,
        odds: &'a mut OddsCache,
        known_roles: Option<&[Colour]>,
        dice: Dice,
    ) -> Self {
        let mut assignments = belief.assignments(view);
        let mut total = 0.0;
        for (roles, chance) in &mut assignments {
            total += known_roles.map_or(*chance, |known| f32::from(u8::from(roles.starts_with(known))));
            *chance = total;
        }
        odds.as_flattened_mut().iter_mut().for_each(|odds| *odds = None);
        let mut styles = [[[0; STYLES.len()]; TURTLES - 1]; TURTLES];
        for (by_role, reading) in styles.iter_mut().zip(&belief.readings) {
            *by_role = from_fn(|role| running_shares(&reading.weights.as_chunks().0[role]));
        }
        Self {
            belief,
            seat: view.seat(),
            assignments: assignments.map(|(roles, running)| (roles, running / total)),
            sampler: Sampler::new(view),
            stream: Stream::new(Key::from_seed(dice.seed())),
            odds,
            styles,
            policies: [[belief.styles.own_policy; BATCH]; TURTLES],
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
        let offset = self.stream.fraction();
        let mut next = 0;
        for lane in (0..count).step_by(FUTURES) {
            let lanes = lane..count.min(lane + FUTURES);
            let point = ((lane as f32 + offset * lanes.len() as f32) / count as f32).min(1.0 - f32::EPSILON);
            while self.assignments[next].1 <= point {
                next += 1;
            }
            let roles = self.assignments[next].0;
            let mut hypotheses = [None; TURTLES];
            let mut bits = self.stream.key().bits();
            for seat in (0..self.belief.readings.len()).filter(|&seat| seat != self.seat) {
                let role = role_number(roles[seat], roles[self.seat]);
                let style =
                    self.styles[seat][role][..STYLES.len() - 1].iter().filter(|&&total| total <= bits as u16).count();
                let hypothesis = role * STYLES.len() + style;
                self.policies[seat][lanes.clone()].fill(self.belief.styles.policy(style));
                self.odds[seat][hypothesis].get_or_insert_with(|| odds(self.belief, seat, hypothesis));
                hypotheses[seat] = Some(hypothesis);
                bits >>= u16::BITS;
            }
            let odds = from_fn(|seat| self.odds[seat][hypotheses[seat]?].as_ref());
            let world = self.sampler.sample(roles, odds, &mut self.stream);
            for luck in &mut self.luck[lanes] {
                batch.push(&world.reshuffled(self.stream.key()));
                *luck = self.stream.key();
            }
        }
    }
}

fn running_shares(weights: &[f32; STYLES.len()]) -> [u16; STYLES.len()] {
    let scale = f32::from(u16::MAX) / weights.iter().sum::<f32>();
    let mut running = 0.0;
    weights.map(|weight| {
        running += weight;
        (running * scale) as u16
    })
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
