//! A Bayesian filter for one opponent's role, style and hand.
//!
//! A *hypothesis* is a role and a style. For each there is a weight, and for each card of the hand, oldest first, a
//! likelihood of each kind. A move tells that the cards which stayed in hand offered nothing better, and that is
//! remembered for as long as they stay. The cards are taken to be independent, which keeps this linear in the hand.

use std::array::from_fn;

use shell_sprint_engine::{MAX_HAND, TURTLES};

use super::styles::{STYLES, Style};

/// Each style is paired with each role but `mc`'s own.
pub(super) const HYPOTHESES: usize = STYLES * (TURTLES - 1);

/// A number for each hypothesis, at the index `role * STYLES + style`.
pub(super) type PerHypothesis = [f32; HYPOTHESES];

/// These floors keep anything from being ruled out altogether, so that no division fails and no surprise is fatal.
const TINY: f32 = 1e-6;
const LEAST_WEIGHT: f32 = 1e-12;

/// How the move that was made compares with what one kind of card offered.
#[derive(Clone, Copy)]
pub(super) struct KindOffer {
    /// The chance that a card in hand is of this kind, before anything is known of the player.
    pub chance: f32,
    pub legal_moves: f32,
    /// This is 1 if the kind offered nothing better, and else 0.
    pub no_better: PerHypothesis,
    /// How many moves it offered that were just as good, if none was better.
    pub ties: PerHypothesis,
}

pub(super) struct OpponentModel {
    /// The posterior of each hypothesis.
    pub weights: PerHypothesis,
    priors: PerHypothesis,
    noise: PerHypothesis,
    /// The likelihoods of the oldest card's kinds, then those of the next card's, and so on.
    likelihoods: Vec<PerHypothesis>,
    kinds: usize,
}

/// One card of the hand, summed over its kinds.
#[derive(Clone, Copy)]
struct HeldCard {
    /// This normalises the card's likelihoods to chances.
    scale: PerHypothesis,
    no_better: PerHypothesis,
    ties: PerHypothesis,
    ties_variance: PerHypothesis,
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
        Self { weights: priors, priors, noise, likelihoods: vec![[1.0; HYPOTHESES]; hand * kinds], kinds }
    }

    pub fn reset(&mut self) {
        self.weights = self.priors;
        self.likelihoods.fill([1.0; HYPOTHESES]);
    }

    /// For each card of the hand, the likelihood of each kind.
    pub fn hand(&self) -> impl Iterator<Item = &[PerHypothesis]> {
        self.likelihoods.chunks_exact(self.kinds)
    }

    /// A pass shows that no card in hand had a legal move.
    pub fn passed(&mut self, offers: &[KindOffer]) {
        let mut evidence = [1.0; HYPOTHESES];
        for card in self.likelihoods.chunks_exact_mut(self.kinds) {
            let total = |card: &[PerHypothesis]| -> PerHypothesis {
                from_fn(|h| card.iter().zip(offers).map(|(kind, offer)| kind[h] * offer.chance).sum::<f32>().max(TINY))
            };
            let before = total(card);
            card.iter_mut()
                .zip(offers)
                .filter(|(_, offer)| offer.legal_moves > 0.0)
                .for_each(|(kind, _)| *kind = [0.0; HYPOTHESES]);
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
                let held = (card[played][h] * held_card.scale[h]).max(TINY);
                by_table[index][h] =
                    held * (1.0 - self.noise[h]) * best[h].max(LEAST_WEIGHT) * mean_reciprocal(ties[h], variance[h]);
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
            let mut factors = [zero; 4];
            for h in 0..HYPOTHESES {
                older_by_table[h] += by_table[index][h];
                older_by_noise[h] += by_noise[index][h];
                let same_scale = same.scale[h] / evidence[h];
                let next_scale = next.scale[h] / evidence[h];
                factors[0][h] = same_scale * (all_by_table[h] - older_by_table[h]) / same.no_better[h];
                factors[1][h] = same_scale * (all_by_noise[h] - older_by_noise[h]);
                factors[2][h] = next_scale * older_by_table[h] / next.no_better[h];
                factors[3][h] = next_scale * older_by_noise[h];
            }
            let (cards, later) = self.likelihoods[index * self.kinds..].split_at_mut(self.kinds);
            for ((card, next), offer) in cards.iter_mut().zip(&*later).zip(offers) {
                for h in 0..HYPOTHESES {
                    let stayed = card[h] * (factors[0][h] * offer.no_better[h] + factors[1][h]);
                    let moved_up = next[h] * (factors[2][h] * offer.no_better[h] + factors[3][h]);
                    card[h] = (stayed + moved_up).clamp(TINY, 1.0 / TINY);
                }
            }
        }
        self.likelihoods[(hand - 1) * self.kinds..].fill([1.0; HYPOTHESES]);
        self.update(&evidence);
    }

    #[inline(always)]
    fn update(&mut self, evidence: &PerHypothesis) {
        let weights: PerHypothesis = from_fn(|h| self.weights[h] * evidence[h]);
        let total: f32 = weights.iter().sum();
        self.weights = weights.map(|weight| (weight / total).max(LEAST_WEIGHT));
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
    fn of(card: &[PerHypothesis], offers: &[KindOffer]) -> Self {
        let [mut total, mut no_better, mut ties, mut squares] = [[0.0; HYPOTHESES]; 4];
        for (kind, offer) in card.iter().zip(offers) {
            for h in 0..HYPOTHESES {
                let weight = kind[h] * offer.chance;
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
