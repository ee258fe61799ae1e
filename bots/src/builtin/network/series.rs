//! Playing for the series: what a move does for the chance of having the most points after its last game.
//!
//! The network gives each turtle's expected points. The maximum-entropy distribution over finishing orders that has
//! those means turns them into a chance of winning the series.

use arrayvec::ArrayVec;
use shell_sprint_engine::{Colour, Move, SHARE, Series, Standing, TURTLES, View};

use super::evaluator::{Evaluator, InfoState};
use super::selection::ByMove;
use crate::BotOption;

pub const OPTION: &str = "series";
/// The weight of a game's whole stakes beside winning the series. Points decide once the series is won or lost.
const POINTS_WEIGHT: f32 = 0.02;
/// The number of Newton steps that fit the distribution to the means.
const STEPS: usize = 6;
const MOST_ORDERS: usize = 120;

type BySeat<T> = [T; TURTLES];

pub fn option() -> BotOption {
    BotOption::switch(OPTION, false, "In a series, play to win the series, and not for this game's points alone.")
}

/// One seat's chances in a series, at one turn.
pub struct SeriesOdds<'a> {
    evaluator: &'a Evaluator,
    view: &'a View<'a>,
    series: &'a Series,
    /// The lead in points that adds 1 to the log-odds of beating a rival in the series. It is 0 in the last game.
    spread: f32,
    /// Each way for the seats to finish, as their places, and the chance of winning the series after it.
    orders: ArrayVec<(BySeat<u8>, f32), MOST_ORDERS>,
    /// Each way for the opponents to own turtles, and its chance.
    roles: ArrayVec<(BySeat<Colour>, f32), MOST_ORDERS>,
    /// The value of each finishing place.
    values: BySeat<f32>,
    /// The variance of the value of a random place.
    variance: f32,
}

impl<'a> SeriesOdds<'a> {
    /// Gives `None` outside a series.
    pub fn new(evaluator: &'a Evaluator, view: &'a View<'a>, state: &InfoState) -> Option<Self> {
        let series = view.series()?;
        let players = view.players();
        let values = std::array::from_fn(|place| evaluator.scoring.value(Standing::new(place, 0)));
        let variance = values[..players].iter().map(|value| value * value).sum::<f32>() / players as f32;
        // Points always add up to the same, so they differ as independent ones with this larger variance would.
        let later =
            series.games().saturating_sub(series.game() + 1) as f32 * variance * players as f32 / (players - 1) as f32;
        let spread = f32::from(view.rules().stakes(players)) * (6.0 * later).sqrt() / std::f32::consts::PI;
        let roles = likely_roles(view, state);
        let mut odds = Self { evaluator, view, series, spread, orders: ArrayVec::new(), roles, values, variance };
        for order in Colour::ORDERS.iter().filter(|order| order[players..] == Colour::ALL[players..]) {
            let places = order.map(|place| place.index() as u8);
            let chance = odds.chance_after(&places.map(|place| Standing::new(place.into(), 0)));
            odds.orders.push((places, chance));
        }
        (variance > 0.0).then_some(odds)
    }

    /// What the series adds to each move's value for this game alone, which `own` holds.
    pub fn gains(&self, state: &InfoState, moves: &[Move], own: &[f32]) -> ByMove {
        let by_turtle = Colour::ALL.map(|role| match role == state.role {
            true => ByMove::new(),
            false => self.evaluator.rate(&InfoState { role, hides: false, ..*state }, moves).values,
        });
        let mut beliefs = [[0.0; TURTLES]; TURTLES];
        for (roles, chance) in &self.roles {
            beliefs.iter_mut().zip(roles).for_each(|(beliefs, role)| beliefs[role.index()] += chance);
        }
        let place_value = |(places, chance): &(BySeat<u8>, f32)| chance * self.values[usize::from(places[state.seat])];
        let slope = self.orders.iter().map(place_value).sum::<f32>() / (self.orders.len() as f32 * self.variance);
        let value = |(index, (&play, &own)): (usize, (&Move, &f32))| {
            let expected = |beliefs: &BySeat<f32>| {
                let terms = by_turtle.iter().zip(beliefs);
                terms.filter_map(|(values, chance)| Some(values.get(index)? * chance)).sum::<f32>()
            };
            let chance =
                self.chance_if_it_ends(play).unwrap_or_else(|| self.chance_with(own, beliefs.each_ref().map(expected)));
            (chance + POINTS_WEIGHT * own) / (slope.abs() + POINTS_WEIGHT) - own
        };
        moves.iter().zip(own).enumerate().map(value).collect()
    }

    /// The chance of winning the series, once this game has ended with these standings.
    fn chance_after(&self, standings: &BySeat<Standing>) -> f32 {
        let total = |seat: usize| (self.series.sixtieths(seat) + standings[seat].sixtieths(self.view.rules())) as f32;
        let leads = (0..self.view.players()).map(|seat| (total(seat) - total(self.view.seat())) / SHARE as f32);
        let odds = |lead: f32| if lead == 0.0 { 1.0 } else { libm::expf(lead / self.spread) };
        1.0 / leads.map(odds).sum::<f32>()
    }

    fn chance_if_it_ends(&self, play: Move) -> Option<f32> {
        let rules = self.view.rules();
        let board = self.view.board_after(play);
        let chance = |(roles, chance): &(BySeat<Colour>, f32)| {
            chance * self.chance_after(&board.standings(rules, &roles[..self.view.players()]))
        };
        let ends = board.is_finished(rules) || self.view.history().len() + 1 == rules.max_turns();
        ends.then(|| self.roles.iter().map(chance).sum())
    }

    /// The chance of winning the series, if the seat expects `own` of this game and the opponents about `means`.
    fn chance_with(&self, own: f32, mut means: BySeat<f32>) -> f32 {
        let players = self.view.players();
        let seat = self.view.seat();
        means[seat] = own;
        let excess = means[..players].iter().sum::<f32>() / (players - 1) as f32;
        (0..players).filter(|&other| other != seat).for_each(|other| means[other] -= excess);
        let mut strengths = [0.0; TURTLES];
        let mut chance = 0.0;
        for _ in 0..=STEPS {
            let (reached, variances, now) = self.moments(&strengths);
            let mut missed = 0.0;
            for other in 0..players {
                let step = (means[other] - reached[other]) / (variances[other] + self.variance / 8.0);
                strengths[other] += step.clamp(-4.0, 4.0) * (players - 1) as f32 / players as f32;
                missed += (means[other] - reached[other]).abs();
            }
            chance = now;
            if missed < 1e-3 {
                break;
            }
        }
        chance
    }

    /// Each seat's mean value, its variance, and the chance of winning the series, given these strengths.
    fn moments(&self, strengths: &BySeat<f32>) -> (BySeat<f32>, BySeat<f32>, f32) {
        let players = self.view.players();
        let odds = strengths.map(|strength| self.values.map(|value| libm::expf(strength * value)));
        let mut means = [0.0; TURTLES];
        let mut squares = [0.0; TURTLES];
        let mut total = 0.0;
        let mut won = 0.0;
        for (places, chance) in &self.orders {
            let weight: f32 = (0..players).map(|seat| odds[seat][usize::from(places[seat])]).product();
            for seat in 0..players {
                let value = self.values[usize::from(places[seat])];
                means[seat] += weight * value;
                squares[seat] += weight * value * value;
            }
            total += weight;
            won += weight * chance;
        }
        let means = means.map(|sum| sum / total);
        (means, std::array::from_fn(|seat| squares[seat] / total - means[seat] * means[seat]), won / total)
    }
}

fn likely_roles(view: &View, state: &InfoState) -> ArrayVec<(BySeat<Colour>, f32), MOST_ORDERS> {
    let fits = |roles: &&BySeat<Colour>| roles[view.seat()] == view.role() && roles[view.players()..].is_sorted();
    let weight = |roles: &BySeat<Colour>| -> f32 {
        let opponents = (0..view.players()).filter(|&seat| seat != view.seat());
        opponents.map(|seat| state.public.evidence[seat].chances[roles[seat].index()]).product()
    };
    let mut all: ArrayVec<_, MOST_ORDERS> =
        Colour::ORDERS.iter().filter(fits).map(|roles| (*roles, weight(roles))).collect();
    let total: f32 = all.iter().map(|(_, weight)| weight).sum();
    all.iter_mut().for_each(|(_, weight)| *weight /= total);
    all
}
