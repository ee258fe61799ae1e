//! Sampling *worlds*, or determinisations: whole games, secrets included, that fit a view and a belief.

use std::array::from_fn;

use shell_sprint_engine::{
    BATCH, Batch, Colour, Game, Key, Odds, Plane, Policy, Sampler, Stream, Supposed, TURTLES, View,
};

use super::belief::{ASSIGNMENTS, Hypotheses, PrivateBelief, role_number};
use super::opponent::HYPOTHESES;
use super::styles::STYLES;

/// Sampling one world at a time costs more than playing it out, so each is played with this many piles and dice.
const FUTURES: usize = 2;

/// The odds of each seat's cards under each hypothesis, worked out when they are first needed in a turn.
pub(super) type OddsCache = [[Odds; HYPOTHESES]; TURTLES];

/// For each seat and role, the styles' cumulative chances out of `u16::MAX`.
type StyleShares = [[[u16; STYLES]; TURTLES - 1]; TURTLES];

pub(super) struct WorldSampler<'a> {
    belief: &'a PrivateBelief,
    seat: usize,
    in_lanes: bool,
    /// Each assignment of roles, with its cumulative chance.
    assignments: [([Colour; TURTLES], f32); ASSIGNMENTS],
    sampler: Sampler,
    stream: Stream,
    odds: &'a mut OddsCache,
    /// Which of those odds have been worked out.
    has_odds: [[bool; HYPOTHESES]; TURTLES],
    styles: StyleShares,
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
    /// Whether a batch's worlds are sampled all at once. `guide=table` samples them one by one, as its version must.
    pub in_lanes: bool,
}

impl SearchTurn<'_> {
    pub fn worlds(&mut self, hypotheses: &Hypotheses, key: Key) -> WorldSampler<'_> {
        let Self { view, belief, roles: known_roles, ref mut odds, in_lanes, .. } = *self;
        let mut assignments = hypotheses.assignments(view);
        let mut total = 0.0;
        for (roles, chance) in &mut assignments {
            total += known_roles.map_or(*chance, |known| f32::from(u8::from(roles.starts_with(known))));
            *chance = total;
        }
        assignments.iter_mut().for_each(|(_, running)| *running /= total);
        let mut styles = [[[0; STYLES]; TURTLES - 1]; TURTLES];
        for (by_role, weights) in styles.iter_mut().zip(&hypotheses.0[..view.players()]) {
            *by_role = from_fn(|role| running_shares(&weights.as_chunks().0[role]));
        }
        WorldSampler {
            belief,
            seat: view.seat(),
            in_lanes,
            assignments,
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
        if self.in_lanes { self.draw_in_lanes(count, batch) } else { self.draw_one_by_one(count, batch) }
    }

    fn draw_in_lanes(&mut self, count: usize, batch: &mut Batch) {
        let odds = from_fn(|seat| self.belief.opponents.get(seat).map_or(&[][..], |it| &it.odds));
        let mut supposed =
            Supposed { roles: [[Colour::Red; _]; _], hypotheses: [[0; _]; _], odds, shuffles: [Key::default(); _] };
        let (offset, mut assignment) = (self.stream.fraction(), 0);
        for lane in 0..count {
            assignment = self.assignment_at((lane as f32 + offset) / count as f32, assignment);
            let (roles, bits) = (self.assignments[assignment].0, self.stream.key().bits());
            supposed.roles.iter_mut().zip(roles).for_each(|(plane, role)| plane[lane] = role);
            for (seat, hypothesis) in Self::hypotheses(&self.styles, (self.seat, self.players()), roles, bits) {
                supposed.hypotheses[seat][lane] = hypothesis as u8;
                self.policies[seat][lane] = self.belief.styles.by_style[hypothesis % STYLES];
            }
            (supposed.shuffles[lane], self.luck[lane]) = (self.stream.key(), self.stream.key());
        }
        batch.sample(&self.sampler, &supposed, count, &mut self.stream);
    }

    fn draw_one_by_one(&mut self, count: usize, batch: &mut Batch) {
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
        let (roles, bits) = (self.assignments[self.assignment_at(point, 0)].0, self.stream.key().bits());
        let mut hypotheses = [None; TURTLES];
        for (seat, hypothesis) in Self::hypotheses(&self.styles, (self.seat, self.players()), roles, bits) {
            if !std::mem::replace(&mut self.has_odds[seat][hypothesis], true) {
                write_odds(&mut self.odds[seat][hypothesis], self.belief, seat, hypothesis);
            }
            hypotheses[seat] = Some(hypothesis);
        }
        let odds = from_fn(|seat| Some(&self.odds[seat][hypotheses[seat]?]));
        (self.sampler.sample(roles, odds, &mut self.stream), hypotheses.map(|it| Some(it? % STYLES)))
    }

    fn players(&self) -> usize {
        self.belief.opponents.len()
    }

    /// The place of the assignment at the quantile `point`, which is not before the place `from`.
    #[inline(always)]
    fn assignment_at(&self, point: f32, from: usize) -> usize {
        let point = point.min(1.0 - f32::EPSILON);
        from + self.assignments[from..].iter().take_while(|&&(_, total)| total <= point).count()
    }

    /// Each opponent's seat and hypothesis, whose style is picked by some of the random `bits`.
    #[inline(always)]
    fn hypotheses(
        styles: &StyleShares,
        (own, players): (usize, usize),
        roles: [Colour; TURTLES],
        bits: u64,
    ) -> impl Iterator<Item = (usize, usize)> {
        (0..players - 1).map(move |opponent| {
            let (seat, point) = (opponent + usize::from(opponent >= own), (bits >> (16 * opponent)) as u16);
            let role = role_number(roles[seat], roles[own]);
            (seat, role * STYLES + styles[seat][role][..STYLES - 1].iter().filter(|&&total| total <= point).count())
        })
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
    for (odds, kinds) in odds.iter_mut().zip(belief.opponents[seat].odds.chunks_exact(belief.kinds.len())) {
        belief.kinds.iter().zip(kinds).for_each(|(card, kind)| odds[card.index()] = kind[hypothesis]);
    }
}
