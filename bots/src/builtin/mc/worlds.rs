//! Sampling *worlds*, or determinisations: whole games, secrets included, that fit a view and a belief.

use std::array::from_fn;

use shell_sprint_engine::{BATCH, Batch, Colour, Game, Key, Odds, Plane, Policy, Sampler, Stream, TURTLES, View};

use super::belief::{ASSIGNMENTS, Hypotheses, PrivateBelief, role_number};
use super::opponent::HYPOTHESES;
use super::styles::STYLES;

/// Sampling hands costs more than playing them out, so each sample is played with this many piles and dice.
const FUTURES: usize = 2;

/// The odds of each seat's cards under each hypothesis, worked out when they are first needed in a turn.
pub(super) type OddsCache = [[Odds; HYPOTHESES]; TURTLES];

pub(super) struct WorldSampler<'a> {
    belief: &'a PrivateBelief,
    seat: usize,
    /// Each assignment of roles, with its cumulative chance.
    assignments: [([Colour; TURTLES], f32); ASSIGNMENTS],
    sampler: Sampler,
    stream: Stream,
    odds: &'a mut OddsCache,
    /// Which of those odds have been worked out.
    has_odds: [[bool; HYPOTHESES]; TURTLES],
    /// For each seat and role, the styles' cumulative chances out of `u16::MAX`.
    styles: [[[u16; STYLES]; TURTLES - 1]; TURTLES],
    /// How each seat plays in the worlds that were last drawn.
    pub policies: [Plane<Policy>; TURTLES],
    pub luck: Plane<Key>,
}

/// One turn to search, with the parts of `mc` that sampling borrows.
pub(super) struct SearchTurn<'a> {
    pub view: &'a View<'a>,
    pub belief: &'a PrivateBelief,
    pub odds: &'a mut OddsCache,
    /// Each seat's role, if the rules make it open or the bot is a cheat.
    pub roles: Option<&'a [Colour]>,
    pub key: Key,
}

impl SearchTurn<'_> {
    pub fn worlds(&mut self, hypotheses: &Hypotheses, key: Key) -> WorldSampler<'_> {
        let Self { view, belief, roles: known_roles, ref mut odds, .. } = *self;
        let mut assignments = hypotheses.assignments(view);
        let mut total = 0.0;
        for (roles, chance) in &mut assignments {
            total += known_roles.map_or(*chance, |known| f32::from(u8::from(roles.starts_with(known))));
            *chance = total;
        }
        let mut styles = [[[0; STYLES]; TURTLES - 1]; TURTLES];
        for (by_role, weights) in styles.iter_mut().zip(&hypotheses.0[..view.players()]) {
            *by_role = from_fn(|role| running_shares(&weights.as_chunks().0[role]));
        }
        WorldSampler {
            belief,
            seat: view.seat(),
            assignments: assignments.map(|(roles, running)| (roles, running / total)),
            sampler: Sampler::new(view),
            stream: Stream::new(key),
            odds,
            has_odds: [[false; _]; _],
            styles,
            policies: [[belief.styles.own_policy; BATCH]; TURTLES],
            luck: [Key::default(); BATCH],
        }
    }
}

impl WorldSampler<'_> {
    /// Fresh randomness, such as to break a tie with.
    pub fn key(&mut self) -> Key {
        self.stream.key()
    }

    /// Fills `batch` with `count` new worlds. The assignments are stratified, so each gets close to its due share.
    pub fn draw(&mut self, count: usize, batch: &mut Batch) {
        batch.clear();
        let offset = self.stream.fraction();
        for lane in (0..count).step_by(FUTURES) {
            let lanes = lane..count.min(lane + FUTURES);
            let (mut world, styles) = self.world((lane as f32 + offset * lanes.len() as f32) / count as f32);
            for (policies, style) in self.policies.iter_mut().zip(styles) {
                style.inspect(|&style| policies[lanes.clone()].fill(self.belief.styles.by_style[style]));
            }
            for luck in &mut self.luck[lanes] {
                world = world.reshuffled(self.stream.key());
                batch.push(&world);
                *luck = self.stream.key();
            }
        }
    }

    /// Samples a world, and each opponent's style in it. Its assignment is the one at the quantile `point`.
    #[inline(always)]
    pub fn world(&mut self, point: f32) -> (Game, [Option<usize>; TURTLES]) {
        let point = point.min(1.0 - f32::EPSILON);
        let roles = self.assignments[self.assignments.partition_point(|&(_, total)| total <= point)].0;
        let mut hypotheses = [None; TURTLES];
        let mut bits = self.stream.key().bits();
        for seat in (0..self.belief.opponents.len()).filter(|&seat| seat != self.seat) {
            let role = role_number(roles[seat], roles[self.seat]);
            let style = self.styles[seat][role][..STYLES - 1].iter().filter(|&&total| total <= bits as u16).count();
            let hypothesis = role * STYLES + style;
            if !std::mem::replace(&mut self.has_odds[seat][hypothesis], true) {
                write_odds(&mut self.odds[seat][hypothesis], self.belief, seat, hypothesis);
            }
            hypotheses[seat] = Some(hypothesis);
            bits >>= u16::BITS;
        }
        let odds = from_fn(|seat| Some(&self.odds[seat][hypotheses[seat]?]));
        (self.sampler.sample(roles, odds, &mut self.stream), hypotheses.map(|it| Some(it? % STYLES)))
    }
}

fn running_shares(weights: &[f32; STYLES]) -> [u16; STYLES] {
    let scale = f32::from(u16::MAX) / weights.iter().sum::<f32>();
    let mut running = 0.0;
    weights.map(|weight| {
        running += weight;
        (running * scale) as u16
    })
}

/// Writes the odds of the cards that the deck has. No others are ever read.
fn write_odds(odds: &mut Odds, belief: &PrivateBelief, seat: usize, hypothesis: usize) {
    for (odds, kinds) in odds.iter_mut().zip(belief.opponents[seat].hand()) {
        let scale = 255.5 / kinds.iter().map(|kind| kind[hypothesis]).fold(f32::MIN_POSITIVE, f32::max);
        for (card, kind) in belief.kinds.iter().zip(kinds) {
            odds[card.index()] = (kind[hypothesis] * scale) as u8;
        }
    }
}
