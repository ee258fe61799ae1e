//! A Bayesian filter for one opponent's role, style and hand.
//!
//! A *hypothesis* is a role and a style. For each there is a weight, and for each card of the hand, oldest first, a
//! likelihood of each kind. A move tells that the cards which stayed in hand offered nothing better, and that is
//! remembered for as long as they stay. The cards are taken to be independent, which keeps this linear in the hand.

use std::array::from_fn;

use shell_sprint_engine::{MAX_HAND, OddsByHypothesis, TURTLES};

use super::styles::{STYLES, Style};
use crate::builtin::network::rounded_down;

/// Each style is paired with each role but `mc`'s own.
pub(super) const HYPOTHESES: usize = STYLES * (TURTLES - 1);

/// A number for each hypothesis, at the index `role * STYLES + style`.
pub(super) type PerHypothesis = [f32; HYPOTHESES];

/// The likelihoods of one kind for one card. A vector is read twice as fast if it lies within a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Likelihoods(PerHypothesis);

const EVEN: Likelihoods = Likelihoods([1.0; _]);

/// These floors keep anything from being ruled out altogether, so that no division fails and no surprise is fatal.
const TINY: f32 = 1e-6;
const LEAST_WEIGHT: f32 = 1e-12;

/// How the move that was made compares with what one kind of card offered.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct KindOffer {
    /// This is 1 if the kind offered nothing better, and else 0.
    pub no_better: PerHypothesis,
    /// How many moves it offered that were just as good, if none was better.
    pub ties: PerHypothesis,
    /// The chance that a card in hand is of this kind, before anything is known of the player.
    pub chance: f32,
    pub legal_moves: f32,
}

pub(super) struct OpponentModel {
    /// The posterior of each hypothesis.
    pub weights: PerHypothesis,
    priors: PerHypothesis,
    noise: PerHypothesis,
    /// The likelihoods of the oldest card's kinds, then those of the next card's, and so on.
    likelihoods: Vec<Likelihoods>,
    /// The same, out of 255 for each card's likeliest kind.
    pub odds: Vec<OddsByHypothesis>,
    kinds: usize,
}

/// One card of the hand, summed over its kinds.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct HeldCard {
    /// This normalises the card's likelihoods to chances.
    scale: PerHypothesis,
    no_better: PerHypothesis,
    ties: PerHypothesis,
    ties_variance: PerHypothesis,
}

/// `f32::max` in one instruction, where that takes three to allow for a `least` that is not a number.
#[inline(always)]
fn at_least(number: f32, least: f32) -> f32 {
    if number > least { number } else { least }
}

#[inline(always)]
fn at_most(number: f32, most: f32) -> f32 {
    if number < most { number } else { most }
}

/// The mean of `1 / moves`, to second order, where `moves` is uncertain.
#[inline(always)]
fn mean_reciprocal(moves: f32, variance: f32) -> f32 {
    let share = 1.0 / moves.max(1.0);
    (share + variance.max(0.0).min(moves * moves) * share * share * share).min(1.0)
}

impl OpponentModel {
    pub fn new(styles: &[Style; STYLES], hand: usize, kinds: usize) -> Self {
        let priors = from_fn(|hypothesis| styles[hypothesis % STYLES].prior);
        let noise = from_fn(|hypothesis| styles[hypothesis % STYLES].noise);
        let (likelihoods, odds) = (vec![EVEN; hand * kinds], vec![[u8::MAX; _]; hand * kinds]);
        Self { weights: priors, priors, noise, likelihoods, odds, kinds }
    }

    pub fn reset(&mut self) {
        self.weights = self.priors;
        self.likelihoods.fill(EVEN);
        self.odds.fill([u8::MAX; _]);
    }

    /// For each card of the hand, the likelihood of each kind.
    fn hand(&self) -> impl Iterator<Item = &[Likelihoods]> {
        self.likelihoods.chunks_exact(self.kinds)
    }

    /// A pass shows that no card in hand had a legal move.
    pub fn passed(&mut self, offers: &[KindOffer]) {
        let mut evidence = [1.0; HYPOTHESES];
        for card in self.likelihoods.chunks_exact_mut(self.kinds) {
            let total = |card: &[Likelihoods]| -> PerHypothesis {
                from_fn(|h| {
                    card.iter().zip(offers).map(|(kind, offer)| kind.0[h] * offer.chance).sum::<f32>().max(TINY)
                })
            };
            let before = total(card);
            card.iter_mut()
                .zip(offers)
                .filter(|(_, offer)| offer.legal_moves > 0.0)
                .for_each(|(kind, _)| kind.0 = [0.0; HYPOTHESES]);
            let after = total(card);
            evidence = from_fn(|h| (evidence[h] * after[h] / before[h]).max(LEAST_WEIGHT));
        }
        self.update(&evidence);
    }

    /// Takes in a turn in which a card of kind `played` was played and replaced.
    #[inline(always)]
    pub fn moved(&mut self, offers: &[KindOffer], played: usize) {
        let hand = self.likelihoods.len() / self.kinds;
        let own = &offers[played];
        let zero = [0.0; HYPOTHESES];
        let mut held_cards = [HeldCard { scale: zero, no_better: zero, ties: zero, ties_variance: zero }; MAX_HAND];
        for (held_card, card) in held_cards.iter_mut().zip(self.hand()) {
            *held_card = HeldCard::of(card, offers);
        }
        let held_cards = &held_cards[..hand];

        let mean_moves: f32 = offers.iter().map(|offer| offer.chance * offer.legal_moves).sum();
        let mean_square: f32 = offers.iter().map(|offer| offer.chance * offer.legal_moves * offer.legal_moves).sum();
        let others = (hand - 1) as f32;
        let at_random =
            mean_reciprocal(own.legal_moves + others * mean_moves, others * (mean_square - mean_moves * mean_moves));

        // These are the chances that each card of the hand was the one played, by the style's table or at random.
        let mut by_table = [zero; MAX_HAND];
        let mut by_noise = [zero; MAX_HAND];
        let mut evidence = zero;
        for (index, (held_card, card)) in held_cards.iter().zip(self.hand()).enumerate() {
            let mut best = own.no_better;
            let mut ties = own.ties;
            let mut variance = zero;
            for (_, other) in held_cards.iter().enumerate().filter(|&(other, _)| other != index) {
                for h in 0..HYPOTHESES {
                    best[h] *= other.no_better[h];
                    ties[h] += other.ties[h];
                    variance[h] += other.ties_variance[h];
                }
            }
            for h in 0..HYPOTHESES {
                let held = at_least(card[played].0[h] * held_card.scale[h], TINY);
                by_table[index][h] = held
                    * (1.0 - self.noise[h])
                    * at_least(best[h], LEAST_WEIGHT)
                    * mean_reciprocal(ties[h], variance[h]);
                by_noise[index][h] = held * self.noise[h] * at_random;
                evidence[h] += by_table[index][h] + by_noise[index][h];
            }
        }

        // The card at each place is now the one that was there, or the next if an older one was played.
        let mut older_by_table = zero;
        let mut older_by_noise = zero;
        let all_by_table = sum(&by_table[..hand]);
        let all_by_noise = sum(&by_noise[..hand]);
        for index in 0..hand - 1 {
            let same = &held_cards[index];
            let next = &held_cards[index + 1];
            let [mut stayed_by_table, mut stayed_by_noise, mut moved_by_table, mut moved_by_noise] = [zero; 4];
            for h in 0..HYPOTHESES {
                older_by_table[h] += by_table[index][h];
                older_by_noise[h] += by_noise[index][h];
                let same_scale = same.scale[h] / evidence[h];
                let next_scale = next.scale[h] / evidence[h];
                stayed_by_table[h] = same_scale * (all_by_table[h] - older_by_table[h]) / same.no_better[h];
                stayed_by_noise[h] = same_scale * (all_by_noise[h] - older_by_noise[h]);
                moved_by_table[h] = next_scale * older_by_table[h] / next.no_better[h];
                moved_by_noise[h] = next_scale * older_by_noise[h];
            }
            let (cards, later) = self.likelihoods[index * self.kinds..].split_at_mut(self.kinds);
            for ((card, next), offer) in cards.iter_mut().zip(&*later).zip(offers) {
                for h in 0..HYPOTHESES {
                    let stayed = card.0[h] * (stayed_by_table[h] * offer.no_better[h] + stayed_by_noise[h]);
                    let moved_up = next.0[h] * (moved_by_table[h] * offer.no_better[h] + moved_by_noise[h]);
                    card.0[h] = at_most(at_least(stayed + moved_up, TINY), 1.0 / TINY);
                }
            }
        }
        self.likelihoods[(hand - 1) * self.kinds..].fill(EVEN);
        self.update(&evidence);
    }

    #[inline(always)]
    fn update(&mut self, evidence: &PerHypothesis) {
        self.weights.iter_mut().zip(evidence).for_each(|(weight, evidence)| *weight *= evidence);
        let total: f32 = self.weights.iter().sum();
        self.weights.iter_mut().for_each(|weight| *weight = (*weight / total).max(LEAST_WEIGHT));
        for (card, odds) in self.likelihoods.chunks_exact(self.kinds).zip(self.odds.chunks_exact_mut(self.kinds)) {
            let mut scales = [f32::MIN_POSITIVE; HYPOTHESES];
            for kind in card {
                scales.iter_mut().zip(&kind.0).for_each(|(most, &it)| *most = at_least(it, *most));
            }
            scales.iter_mut().for_each(|scale| *scale = 255.5 / *scale);
            for (kind, odds) in card.iter().zip(odds) {
                for h in 0..HYPOTHESES {
                    odds[h] = rounded_down(kind.0[h] * scales[h]) as u8;
                }
            }
        }
    }
}

#[inline(always)]
fn sum(terms: &[PerHypothesis]) -> PerHypothesis {
    let mut sum = [0.0; HYPOTHESES];
    for term in terms {
        for h in 0..HYPOTHESES {
            sum[h] += term[h];
        }
    }
    sum
}

impl HeldCard {
    #[inline(always)]
    fn of(card: &[Likelihoods], offers: &[KindOffer]) -> Self {
        let [mut total, mut no_better, mut ties, mut squares] = [[0.0; HYPOTHESES]; 4];
        for (kind, offer) in card.iter().zip(offers) {
            for h in 0..HYPOTHESES {
                let weight = kind.0[h] * offer.chance;
                total[h] += weight;
                no_better[h] += weight * offer.no_better[h];
                ties[h] += weight * offer.ties[h];
                squares[h] += weight * offer.ties[h] * offer.ties[h];
            }
        }
        let mut held_card = Self { scale: total, no_better, ties, ties_variance: squares };
        for h in 0..HYPOTHESES {
            let given_no_better = 1.0 / no_better[h].max(LEAST_WEIGHT);
            held_card.scale[h] = 1.0 / total[h].max(TINY);
            held_card.no_better[h] = (no_better[h] * held_card.scale[h]).max(TINY);
            held_card.ties[h] = ties[h] * given_no_better;
            held_card.ties_variance[h] = squares[h] * given_no_better - held_card.ties[h] * held_card.ties[h];
        }
        held_card
    }
}
