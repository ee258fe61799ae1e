//! Playing for the series: what a move does for the chance of having the most points after its last game.
//!
//! The network gives each turtle's expected points. The least presuming odds on the finishing orders that have those
//! means turn them into a chance of winning the series.

use arrayvec::ArrayVec;
use shell_sprint_engine::{Colour, Move, SHARE, Series, Standing, TURTLES, View};

use super::judge::{Judge, Turn, Worths};
use crate::BotOption;

pub const OPTION: &str = "series";
/// What a game's whole stakes are worth beside winning the series. They decide once the series is won or lost.
const POINTS_WEIGHT: f32 = 0.02;
/// The steps in which the odds are fitted to the means.
const STEPS: usize = 6;
const MOST_ORDERS: usize = 120;

type BySeat<T> = [T; TURTLES];

pub fn option() -> BotOption {
    BotOption::switch(OPTION, false, "In a series, play to win the series, and not for this game's points alone.")
}

/// One seat's prospects in a series, at one turn.
pub struct Prospects<'a> {
    judge: &'a Judge,
    view: &'a View<'a>,
    series: &'a Series,
    /// How many points ahead make a player e times as likely to win the series as a rival. It is 0 in the last game.
    spread: f32,
    /// Each way for the seats to finish, as their places, and the chance of winning the series after it.
    orders: ArrayVec<(BySeat<u8>, f32), MOST_ORDERS>,
    /// Each way for the opponents to own turtles, and its chance.
    roles: ArrayVec<(BySeat<Colour>, f32), MOST_ORDERS>,
    /// By place.
    worths: BySeat<f32>,
    /// The variance of a place's worth.
    variance: f32,
}

impl<'a> Prospects<'a> {
    /// `None` outside a series.
    pub fn new(judge: &'a Judge, view: &'a View<'a>, turn: &Turn) -> Option<Self> {
        let series = view.series()?;
        let players = view.players();
        let worths = std::array::from_fn(|place| judge.scoring.worth(Standing::new(place, 0)));
        let variance = worths[..players].iter().map(|worth| worth * worth).sum::<f32>() / players as f32;
        // Points always add up to the same, so they differ as independent ones would that varied this much more.
        let later =
            series.games().saturating_sub(series.game() + 1) as f32 * variance * players as f32 / (players - 1) as f32;
        let spread = f32::from(view.rules().stakes(players)) * (6.0 * later).sqrt() / std::f32::consts::PI;
        let roles = likely_roles(view, turn);
        let mut prospects = Self { judge, view, series, spread, orders: ArrayVec::new(), roles, worths, variance };
        for order in Colour::ORDERS.iter().filter(|order| order[players..] == Colour::ALL[players..]) {
            let places = order.map(|place| place.index() as u8);
            prospects
                .orders
                .push((places, prospects.chance_after(&places.map(|place| Standing::new(place.into(), 0)))));
        }
        (variance > 0.0).then_some(prospects)
    }

    /// What each move is worth to the series, on the scale of `own`: their worths for this game alone.
    pub fn rate(&self, turn: &Turn, moves: &[Move], own: &[f32]) -> Worths {
        let by_turtle = Colour::ALL.map(|role| match role == turn.role {
            true => Worths::new(),
            false => self.judge.rate(&Turn { role, hides: false, ..*turn }, moves),
        });
        let mut beliefs = [[0.0; TURTLES]; TURTLES];
        for (roles, chance) in &self.roles {
            beliefs.iter_mut().zip(roles).for_each(|(beliefs, role)| beliefs[role.index()] += chance);
        }
        let place_worth = |(places, chance): &(BySeat<u8>, f32)| chance * self.worths[usize::from(places[turn.seat])];
        let slope = self.orders.iter().map(place_worth).sum::<f32>() / (self.orders.len() as f32 * self.variance);
        let worth = |(index, (&play, &own)): (usize, (&Move, &f32))| {
            let expected = |beliefs: &BySeat<f32>| {
                by_turtle
                    .iter()
                    .zip(beliefs)
                    .filter_map(|(worths, chance)| Some(worths.get(index)? * chance))
                    .sum::<f32>()
            };
            let chance =
                self.chance_if_it_ends(play).unwrap_or_else(|| self.chance_with(own, beliefs.each_ref().map(expected)));
            (chance + POINTS_WEIGHT * own) / (slope.abs() + POINTS_WEIGHT)
        };
        moves.iter().zip(own).enumerate().map(worth).collect()
    }

    /// Of winning the series, once this game has ended so.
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

    /// Of winning the series, where the seat expects `own` of this game, and the opponents about `means`.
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

    /// Each seat's mean worth and its variance, and the chance of the series, where seats have these strengths.
    fn moments(&self, strengths: &BySeat<f32>) -> (BySeat<f32>, BySeat<f32>, f32) {
        let players = self.view.players();
        let odds = strengths.map(|strength| self.worths.map(|worth| libm::expf(strength * worth)));
        let mut means = [0.0; TURTLES];
        let mut squares = [0.0; TURTLES];
        let mut total = 0.0;
        let mut won = 0.0;
        for (places, chance) in &self.orders {
            let weight: f32 = (0..players).map(|seat| odds[seat][usize::from(places[seat])]).product();
            for seat in 0..players {
                let worth = self.worths[usize::from(places[seat])];
                means[seat] += weight * worth;
                squares[seat] += weight * worth * worth;
            }
            total += weight;
            won += weight * chance;
        }
        let means = means.map(|sum| sum / total);
        (means, std::array::from_fn(|seat| squares[seat] / total - means[seat] * means[seat]), won / total)
    }
}

fn likely_roles(view: &View, turn: &Turn) -> ArrayVec<(BySeat<Colour>, f32), MOST_ORDERS> {
    let fits = |roles: &&BySeat<Colour>| roles[view.seat()] == view.role() && roles[view.players()..].is_sorted();
    let weight = |roles: &BySeat<Colour>| -> f32 {
        let opponents = (0..view.players()).filter(|&seat| seat != view.seat());
        opponents.map(|seat| turn.onlooker.readings[seat].shares[roles[seat].index()]).product()
    };
    let mut all: ArrayVec<_, MOST_ORDERS> =
        Colour::ORDERS.iter().filter(fits).map(|roles| (*roles, weight(roles))).collect();
    let total: f32 = all.iter().map(|(_, weight)| weight).sum();
    all.iter_mut().for_each(|(_, weight)| *weight /= total);
    all
}
