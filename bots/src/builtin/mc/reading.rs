//! What one opponent's turns say about their role, style and hand.
//!
//! A *hypothesis* is a role and a style. For each there is a weight, and for each card of the hand, oldest first, a
//! likelihood of each kind. A move tells that the cards which stayed in hand offered nothing better, and that is
//! remembered for as long as they stay. The cards are taken to be independent, which keeps this linear in the hand.

use std::array::from_fn;

use shell_sprint_engine::{MAX_HAND, TURTLES};

use super::styles::{STYLES, Style};

/// Each style, with each role but the observer's own.
pub(super) const HYPOTHESES: usize = STYLES * (TURTLES - 1);

/// A number for each hypothesis: `role * STYLES + style`.
pub(super) type Each = [f32; HYPOTHESES];

/// Nothing is ever ruled out altogether, so that no division fails and no surprise is fatal.
const TINY: f32 = 1e-6;
const LEAST_WEIGHT: f32 = 1e-12;

/// How the move that was made compares with what one kind of card offered.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    /// The chance that a card in hand is of this kind, before anything is known of the player.
    pub chance: f32,
    pub legal_moves: f32,
    /// 1 if it offered nothing better, else 0.
    pub no_better: Each,
    /// How many moves it offered that were just as good, if none was better.
    pub ties: Each,
}

pub(super) struct Reading {
    pub weights: Each,
    priors: Each,
    noise: Each,
    /// By card of the hand, then by kind.
    likelihoods: Vec<Each>,
    kinds: usize,
}

/// One card of the hand, summed over its kinds.
#[derive(Clone, Copy)]
struct Slot {
    /// What scales its likelihoods to chances.
    scale: Each,
    no_better: Each,
    ties: Each,
    ties_variance: Each,
}

/// The mean of `1 / moves`, to second order, where `moves` is uncertain.
#[inline(always)]
fn even_share(moves: f32, variance: f32) -> f32 {
    let share = 1.0 / moves.max(1.0);
    (share + variance.max(0.0).min(moves * moves) * share * share * share).min(1.0)
}

impl Reading {
    pub fn new(styles: &[Style; STYLES], hand: usize, kinds: usize) -> Self {
        let priors = from_fn(|hypothesis| styles[hypothesis % STYLES].prior);
        let noise = from_fn(|hypothesis| styles[hypothesis % STYLES].noise);
        Self { weights: priors, priors, noise, likelihoods: vec![[1.0; HYPOTHESES]; hand * kinds], kinds }
    }

    pub fn reset(&mut self) {
        self.weights = self.priors;
        self.likelihoods.fill([1.0; HYPOTHESES]);
    }

    /// By card of the hand, then by kind.
    pub fn hand(&self) -> impl Iterator<Item = &[Each]> {
        self.likelihoods.chunks_exact(self.kinds)
    }

    /// A pass shows that no card in hand had a legal move.
    pub fn passed(&mut self, offers: &[Offer]) {
        let mut evidence = [1.0; HYPOTHESES];
        for card in self.likelihoods.chunks_exact_mut(self.kinds) {
            let total = |card: &[Each]| -> Each {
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
        self.weigh(&evidence);
    }

    /// A card of kind `played` was played and replaced.
    #[inline(always)]
    pub fn moved(&mut self, offers: &[Offer], played: usize) {
        let hand = self.likelihoods.len() / self.kinds;
        let own = &offers[played];
        let zero = [0.0; HYPOTHESES];
        let mut slots = [Slot { scale: zero, no_better: zero, ties: zero, ties_variance: zero }; MAX_HAND];
        for (slot, card) in slots.iter_mut().zip(self.hand()) {
            *slot = Slot::of(card, offers);
        }
        let slots = &slots[..hand];

        let mean_moves: f32 = offers.iter().map(|offer| offer.chance * offer.legal_moves).sum();
        let mean_square: f32 = offers.iter().map(|offer| offer.chance * offer.legal_moves * offer.legal_moves).sum();
        let others = (hand - 1) as f32;
        let at_random =
            even_share(own.legal_moves + others * mean_moves, others * (mean_square - mean_moves * mean_moves));

        // For each card of the hand: the chance that it was the one played, by design and by chance.
        let mut by_design = [zero; MAX_HAND];
        let mut by_chance = [zero; MAX_HAND];
        let mut evidence = zero;
        for (index, (slot, card)) in slots.iter().zip(self.hand()).enumerate() {
            let mut best = own.no_better;
            let mut ties = own.ties;
            let mut variance = zero;
            for (_, other) in slots.iter().enumerate().filter(|&(other, _)| other != index) {
                for h in 0..HYPOTHESES {
                    best[h] *= other.no_better[h];
                    ties[h] += other.ties[h];
                    variance[h] += other.ties_variance[h];
                }
            }
            for h in 0..HYPOTHESES {
                let held = (card[played][h] * slot.scale[h]).max(TINY);
                by_design[index][h] =
                    held * (1.0 - self.noise[h]) * best[h].max(LEAST_WEIGHT) * even_share(ties[h], variance[h]);
                by_chance[index][h] = held * self.noise[h] * at_random;
                evidence[h] += by_design[index][h] + by_chance[index][h];
            }
        }

        // The card at each place is now the one that was there, or the next if an older one was played.
        let mut older_design = zero;
        let mut older_chance = zero;
        let all_design = sum(&by_design[..hand]);
        let all_chance = sum(&by_chance[..hand]);
        for index in 0..hand - 1 {
            let same = &slots[index];
            let next = &slots[index + 1];
            let mut factors = [zero; 4];
            for h in 0..HYPOTHESES {
                older_design[h] += by_design[index][h];
                older_chance[h] += by_chance[index][h];
                let same_scale = same.scale[h] / evidence[h];
                let next_scale = next.scale[h] / evidence[h];
                factors[0][h] = same_scale * (all_design[h] - older_design[h]) / same.no_better[h];
                factors[1][h] = same_scale * (all_chance[h] - older_chance[h]);
                factors[2][h] = next_scale * older_design[h] / next.no_better[h];
                factors[3][h] = next_scale * older_chance[h];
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
        self.weigh(&evidence);
    }

    #[inline(always)]
    fn weigh(&mut self, evidence: &Each) {
        let weights: Each = from_fn(|h| self.weights[h] * evidence[h]);
        let total: f32 = weights.iter().sum();
        self.weights = weights.map(|weight| (weight / total).max(LEAST_WEIGHT));
    }
}

#[inline(always)]
fn sum(terms: &[Each]) -> Each {
    let mut sum = [0.0; HYPOTHESES];
    for term in terms {
        for h in 0..HYPOTHESES {
            sum[h] += term[h];
        }
    }
    sum
}

impl Slot {
    #[inline(always)]
    fn of(card: &[Each], offers: &[Offer]) -> Self {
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
        let mut slot = Self { scale: total, no_better, ties, ties_variance: squares };
        for h in 0..HYPOTHESES {
            let given_no_better = 1.0 / no_better[h].max(LEAST_WEIGHT);
            slot.scale[h] = 1.0 / total[h].max(TINY);
            slot.no_better[h] = (no_better[h] * slot.scale[h]).max(TINY);
            slot.ties[h] = ties[h] * given_no_better;
            slot.ties_variance[h] = squares[h] * given_no_better - slot.ties[h] * slot.ties[h];
        }
        slot
    }
}
