//! How good a bot's beliefs about its opponents' roles are.

use std::sync::LazyLock;

use serde::Serialize;
use shell_sprint_bots::BotContext;
use shell_sprint_engine::{Colour, Rules, SHARE, Simd, TURTLES};
use wide::{f32x4, f64x4};

use super::inference_by_opponent::{DealBeliefs, OpponentReadings};
use crate::race_stage::race_stage;
use crate::stats::MILLIONTHS;
use crate::{Estimate, Moments, Reading, Scale, Tally, Watcher};

/// The leading turtle is in the first, second or last third of the track; the game is over; and all of those.
const STAGES: [&str; 5] = ["early", "middle", "late", "end", "all"];
const END: usize = 3;
const ALL: usize = 4;
/// Claims are grouped by their nearest tenth.
const BINS: usize = 11;
const ABOUT_80: i64 = 8;
/// A lower chance for the true role counts as this, so that the loss is finite.
const LEAST_CHANCE: f64 = 1e-6;

/// What is counted at each stage: hits, log loss, and for each bin the true claims and the chances claimed.
const HITS: usize = 0;
const LOSS: usize = 1;
const TRUE_CLAIMS: usize = 2;
const CLAIMED: usize = TRUE_CLAIMS + BINS;
const MEASURES: usize = CLAIMED + BINS;

/// One bot's beliefs at one stage of the game, taken on each of its turns for each opponent.
#[derive(Clone, Debug, Serialize)]
pub struct Inference {
    /// `early`, `middle` or `late`, by the third of the track that the leading turtle is in; `end`; or `all`.
    pub stage: &'static str,
    /// How many beliefs about an opponent were taken.
    pub readings: u64,
    /// How often the likeliest role was the true one.
    pub accuracy: Estimate,
    /// The log loss in nats. Knowing nothing gives ln 4.
    pub log_loss: Estimate,
    /// How often its claims came true, by how sure it was.
    pub calibration: Vec<Calibration>,
}

/// The claims that an opponent owns a turtle which were made with about one chance.
#[derive(Clone, Debug, Serialize)]
pub struct Calibration {
    /// The tenth that they are nearest to.
    pub about: f64,
    /// How many there were.
    pub claims: u64,
    /// The mean of the chances that were claimed.
    pub mean_claimed: f64,
    /// The share that were true.
    pub came_true: Estimate,
}

/// Each measure of each stage in turn. It is empty for a bot without beliefs.
pub(super) type Readings = Vec<Moments>;

pub(super) fn results(readings: &[Moments]) -> Vec<Inference> {
    let loss = Scale { unit: MILLIONTHS, least: 0.0, most: -libm::log(LEAST_CHANCE), par: libm::log(4.0) };
    let calibration = |bin: usize, claims: &Moments, claimed: &Moments| Calibration {
        about: bin as f64 / 10.0,
        claims: claims.n as u64,
        mean_claimed: claimed.x as f64 / claimed.n as f64 / MILLIONTHS,
        came_true: claims.estimate(Scale::RATE),
    };
    let inference = |(stage, measures): (_, &[Moments])| Inference {
        stage,
        readings: measures[HITS].n as u64,
        accuracy: measures[HITS].estimate(Scale::share(4)),
        log_loss: measures[LOSS].estimate(loss),
        calibration: (0..BINS)
            .filter(|bin| measures[TRUE_CLAIMS + bin].n > 0)
            .map(|bin| calibration(bin, &measures[TRUE_CLAIMS + bin], &measures[CLAIMED + bin]))
            .collect(),
    };
    let stages = STAGES.into_iter().zip(readings.chunks(MEASURES));
    stages.filter(|(_, measures)| measures[HITS].n > 0).map(inference).collect()
}

/// The hit in sixtieths, for each number of roles that tie as the likeliest with the true one among them.
const SHARED_HITS: [i64; TURTLES] = [0, SHARE as i64, SHARE as i64 / 2, SHARE as i64 / 3, SHARE as i64 / 4];

/// The sums of one stage of one deal.
#[derive(Clone, Copy, Default)]
struct StageSums {
    readings: i64,
    hits: i64,
    loss: i64,
    true_claims: [i64; BINS],
    /// For each bin, the chances claimed and their number.
    claimed: [[i64; 2]; BINS],
}

impl StageSums {
    /// Each measure's total, and its number of observations.
    fn measures(&self) -> [[i64; 2]; MEASURES] {
        std::array::from_fn(|measure| match measure {
            HITS => [self.hits, self.readings],
            LOSS => [self.loss, self.readings],
            TRUE_CLAIMS..CLAIMED => [self.true_claims[measure - TRUE_CLAIMS], self.claimed[measure - TRUE_CLAIMS][1]],
            _ => self.claimed[measure - CLAIMED],
        })
    }
}

/// Asks bots for their beliefs as games go by.
pub(super) struct BeliefWatcher {
    /// For each table and bot, the stages of the deal that is under way, if the bot has had a belief in it.
    deals: Vec<Vec<Option<[StageSums; ALL]>>>,
    table: usize,
    rules: Rules,
    simd: Simd,
    pub readings: Vec<Readings>,
    /// The counts by opponent at each table. The list is empty if one bot has every seat.
    counts: Vec<DealBeliefs>,
    pub by_opponent: Vec<OpponentReadings>,
}

impl BeliefWatcher {
    pub fn new(bots: usize, context: &BotContext) -> Self {
        Self {
            deals: vec![vec![None; bots]],
            table: 0,
            rules: *context.rules(),
            simd: context.simd(),
            readings: vec![Readings::default(); bots],
            counts: vec![DealBeliefs::default(); usize::from(bots > 1)],
            by_opponent: vec![Vec::new(); bots],
        }
    }

    #[inline(always)]
    fn score(&mut self, roles: &[Colour], &Reading { seat, bot, board, ref beliefs, .. }: &Reading) {
        if let Some(counts) = self.counts.get_mut(self.table) {
            counts.bots[seat] = Some(bot);
        }
        let Some(beliefs) = beliefs else { return };
        let stage = board.map_or(END, |board| race_stage(&self.rules, &board));
        let sums = &mut self.deals[self.table][bot].get_or_insert_default()[stage];
        // The chances of the four turtles that an opponent can have are worked on together.
        let is_before_own = f32x4::from([0.0, 1.0, 2.0, 3.0]).simd_lt(f32::from(roles[seat] as u8));
        for opponent in (0..roles.len()).filter(|&opponent| opponent != seat) {
            let (row, role) = (&beliefs[opponent], roles[opponent].index());
            let [earlier, later] =
                [row.first_chunk(), row.last_chunk()].map(|it| f32x4::from(*it.expect("it has five")));
            let (chances, truth) =
                (within_bounds(is_before_own.select(earlier, later)), within_bounds(row[role].into()));
            let [ahead, level] =
                [chances.simd_gt(truth), chances.simd_ge(truth)].map(|it| it.to_bitmask().count_ones());
            let truth = f64::from(truth.to_array()[0]);
            let chances = f64x4::from(chances.to_array().map(f64::from));
            let [bins, parts] = [10.0, MILLIONTHS].map(|parts| in_parts(chances, parts));
            for (bin, parts) in bins.into_iter().zip(parts) {
                sums.claimed[bin as usize].merge(&[parts, 1]);
            }
            let hits = i64::from(ahead == 0) * SHARED_HITS[level as usize];
            let true_bin = in_parts(truth.into(), 10.0)[0];
            sums.true_claims[true_bin as usize] += 1;
            sums.hits += hits;
            sums.loss += loss(truth);
            if let Some(counts) = self.counts.get_mut(self.table) {
                let at_80 = |bin: i64| i64::from(bin == ABOUT_80);
                counts.game[seat][opponent].merge(&[[hits, 1], [at_80(true_bin), bins.map(at_80).iter().sum()]]);
            }
        }
        sums.readings += roles.len() as i64 - 1;
    }
}

/// A belief that is not a number counts as 0.
#[inline(always)]
fn within_bounds(beliefs: f32x4) -> f32x4 {
    (beliefs & beliefs.simd_gt(f32x4::ZERO)).fast_min(f32x4::ONE)
}

/// Adding this leaves the nearest whole number in the lowest bits, which is quicker than a cast.
const TWO_TO_52: f64 = (1_u64 << 52) as f64;

/// A belief in so many parts of 1, with a half rounded up: the factor is nudged by less than any belief's last bit.
#[inline(always)]
fn in_parts(chances: f64x4, parts: f64) -> [i64; 4] {
    (chances * (parts + parts * 4.0 * f64::EPSILON) + TWO_TO_52).to_array().map(|sum| (sum.to_bits() as u32).into())
}

/// For each of 256 equal parts of the numbers from 1 to 2: 1 over its middle, and the logarithm of its middle.
static LOGARITHMS: LazyLock<[[f64; 2]; 256]> = LazyLock::new(|| {
    std::array::from_fn(|part| 1.0 + (part as f64 + 0.5) / 256.0).map(|middle| [1.0 / middle, libm::log(middle)])
});

/// The log loss in millionths. A table gives it to a thousandth of one, and `libm` decides what is that near a half.
#[inline(always)]
fn loss(chance: f64) -> i64 {
    let chance = if chance > LEAST_CHANCE { chance } else { LEAST_CHANCE };
    let (bits, one) = (chance.to_bits(), 1_f64.to_bits());
    let [inverse, of_middle] = LOGARITHMS[(bits >> 44) as usize % 256];
    let rest = f64::from_bits(bits & ((1 << 52) - 1) | one) * inverse - 1.0;
    let of_power = f64::from((bits >> 52) as i32 - (one >> 52) as i32) * std::f64::consts::LN_2;
    let quick = -(of_power + of_middle + rest * (1.0 - rest * (0.5 - rest * (1.0 / 3.0)))) * MILLIONTHS;
    let nearest = quick.abs() + TWO_TO_52;
    match (nearest - TWO_TO_52 - quick).abs() < 0.499 {
        true => (nearest.to_bits() as u32).into(),
        false => (-libm::log(chance) * MILLIONTHS + 0.5) as i64,
    }
}

impl Watcher for BeliefWatcher {
    fn wants_beliefs(&self) -> bool {
        true
    }

    fn wants_turns(&self) -> bool {
        false
    }

    fn read(&mut self, roles: &[Colour], readings: &[Reading]) {
        self.simd.accelerate(
            #[inline(always)]
            || {
                for reading in readings {
                    self.score(roles, reading);
                }
            },
        );
    }

    fn game_done(&mut self) {
        if let Some(counts) = self.counts.get_mut(self.table) {
            counts.game_done();
        }
    }

    fn select(&mut self, table: usize) {
        if table >= self.deals.len() {
            self.deals.resize_with(table + 1, || vec![None; self.readings.len()]);
            self.counts.resize_with(if self.counts.is_empty() { 0 } else { table + 1 }, DealBeliefs::default);
        }
        self.table = table;
    }

    fn deal_done(&mut self) {
        if let Some(counts) = self.counts.get_mut(self.table) {
            counts.deal_done(&mut self.by_opponent);
        }
        for (sums, readings) in self.deals[self.table].iter_mut().zip(&mut self.readings) {
            let Some(stages) = sums.take().map(|stages| stages.each_ref().map(StageSums::measures)) else { continue };
            readings.resize(STAGES.len() * MEASURES, Moments::default());
            let mut all = [[0; 2]; MEASURES];
            stages.iter().for_each(|stage| all.merge(stage));
            for (moments, &[total, count]) in readings.iter_mut().zip(stages.as_flattened().iter().chain(&all)) {
                moments.add(total, count);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Key, Stream};

    use super::*;

    #[test]
    fn quick_rounding_equals_plain_rounding() {
        let mut stream = Stream::new(Key::from_seed(1));
        let ties = (0..=256).map(|parts| parts as f32 / 256.0);
        let near_ties = ties.flat_map(|tie| [tie.next_down(), tie, tie.next_up()]);
        for belief in near_ties.chain((0..20_000).map(|_| stream.fraction().powi(3))).chain([f32::NAN, f32::INFINITY]) {
            let chance = f64::from(within_bounds(belief.into()).to_array()[0]);
            assert_eq!(chance, f64::from(belief.max(0.0)).min(1.0));
            assert_eq!(in_parts(chance.into(), 10.0)[0], (chance * 10.0 + 0.5) as i64, "{belief}");
            assert_eq!(in_parts(chance.into(), MILLIONTHS)[0], (chance * MILLIONTHS + 0.5) as i64, "{belief}");
            let chance = chance.max(LEAST_CHANCE);
            assert_eq!(loss(chance), (-libm::log(chance) * MILLIONTHS + 0.5) as i64, "{belief}");
        }
    }
}
