//! How good a bot's beliefs about its opponents' roles are.

use serde::Serialize;
use shell_sprint_bots::{Beliefs, Player};
use shell_sprint_engine::{Record, SHARE, TURTLES};

use super::inference_by_opponent::{DealBeliefs, OpponentReadings};
use crate::race_stage::race_stage;
use crate::stats::MILLIONTHS;
use crate::{Estimate, Moments, PlayedGame, Scale, Tally, Watcher};

/// The leading turtle is in the first, second or last third of the track; the game is over; and all of those.
const STAGES: [&str; 5] = ["early", "middle", "late", "end", "all"];
const END: usize = 3;
const ALL: usize = 4;
/// Claims are grouped by their nearest tenth.
const BINS: usize = 11;
const ABOUT_80: usize = 8;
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

/// For one stage of one deal, each measure's total and its number of observations.
type StageSums = [[i64; 2]; MEASURES];

/// A bin's true claims, and all its claims. While a deal is under way, only `CLAIMED` counts the latter.
#[inline(always)]
fn claims(sums: &StageSums, bin: usize) -> [i64; 2] {
    [sums[TRUE_CLAIMS + bin][0], sums[CLAIMED + bin][1]]
}

/// Asks bots for their beliefs as games go by.
pub(super) struct BeliefWatcher {
    /// For each table and bot, the stages of the deal that is under way, if the bot has had a belief in it.
    deals: Vec<Vec<Option<[StageSums; ALL]>>>,
    table: usize,
    pub readings: Vec<Readings>,
    /// The counts by opponent at each table. The list is empty if one bot has every seat.
    counts: Vec<DealBeliefs>,
    pub by_opponent: Vec<OpponentReadings>,
}

impl BeliefWatcher {
    pub fn new(bots: usize) -> Self {
        Self {
            deals: vec![vec![None; bots]],
            table: 0,
            readings: vec![Readings::default(); bots],
            counts: vec![DealBeliefs::default(); usize::from(bots > 1)],
            by_opponent: vec![Vec::new(); bots],
        }
    }

    #[inline(always)]
    fn ask(&mut self, record: &Record, seat: usize, bot: usize, player: &mut Player) {
        if let Some(counts) = self.counts.get_mut(self.table) {
            counts.bots[seat] = Some(bot);
        }
        if let Some(beliefs) = &player.beliefs(record, seat) {
            self.read(record, seat, bot, beliefs);
        }
    }

    #[inline(never)]
    fn read(&mut self, record: &Record, seat: usize, bot: usize, beliefs: &Beliefs) {
        let game = record.game();
        let roles = game.roles();
        let stage = if game.is_over() { END } else { race_stage(game.rules(), game.board()) };
        let sums = &mut self.deals[self.table][bot].get_or_insert_default()[stage];
        let possible = [0, 1, 2, 3].map(|other| other + usize::from(other >= roles[seat].index()));
        for (opponent, role) in roles.iter().enumerate().filter(|&(opponent, _)| opponent != seat) {
            let truth = within_bounds(beliefs[opponent][role.index()]);
            let (mut ahead, mut level) = (0, 0);
            let before = claims(sums, ABOUT_80);
            for colour in possible {
                let chance = within_bounds(beliefs[opponent][colour]);
                ahead += usize::from(chance > truth);
                level += usize::from(chance >= truth);
                let bin = in_parts(chance, 10.0) as usize;
                sums[CLAIMED + bin].merge(&[in_parts(chance, MILLIONTHS), 1]);
            }
            sums[TRUE_CLAIMS + in_parts(truth, 10.0) as usize][0] += 1;
            let hits = [i64::from(ahead == 0) * SHARED_HITS[level], 1];
            sums[HITS].merge(&hits);
            sums[LOSS].merge(&[loss(truth.max(LEAST_CHANCE)), 1]);
            if let Some(counts) = self.counts.get_mut(self.table) {
                let after = claims(sums, ABOUT_80);
                counts.game[seat][opponent].merge(&[hits, [after[0] - before[0], after[1] - before[1]]]);
            }
        }
    }
}

/// A belief that is not a number counts as 0.
#[inline]
fn within_bounds(belief: f32) -> f64 {
    let chance = if belief > 0.0 { belief } else { 0.0 };
    (if chance < 1.0 { chance } else { 1.0 }).into()
}

/// Adding this leaves the nearest whole number in the lowest bits, which is quicker than a cast.
const TWO_TO_52: f64 = (1_u64 << 52) as f64;

/// A belief in so many parts of 1, with a half rounded up: the factor is nudged by less than any belief's last bit.
#[inline]
fn in_parts(chance: f64, parts: f64) -> i64 {
    ((chance * (parts + parts * 4.0 * f64::EPSILON) + TWO_TO_52).to_bits() as u32).into()
}

/// The platform's logarithm is quicker, but its last bits vary. They matter only near a half, where `libm` decides.
#[inline]
fn loss(chance: f64) -> i64 {
    let quick = -chance.ln() * MILLIONTHS;
    let nearest = quick + TWO_TO_52;
    match (nearest - TWO_TO_52 - quick).abs() < 0.499 {
        true => (nearest.to_bits() as u32).into(),
        false => (-libm::log(chance) * MILLIONTHS + 0.5) as i64,
    }
}

impl Watcher for BeliefWatcher {
    fn turn(&mut self, record: &Record, bot: usize, player: &mut Player) {
        self.ask(record, record.game().mover(), bot, player);
    }

    fn seat_done(&mut self, record: &Record, seat: usize, bot: usize, player: &mut Player) {
        self.ask(record, seat, bot, player);
    }

    fn game_done(&mut self, _game: &PlayedGame) {
        if let Some(counts) = self.counts.get_mut(self.table) {
            counts.game_done();
        }
    }

    fn select(&mut self, table: usize) {
        self.deals.resize_with(self.deals.len().max(table + 1), || vec![None; self.readings.len()]);
        if !self.counts.is_empty() {
            self.counts.resize_with(self.deals.len(), DealBeliefs::default);
        }
        self.table = table;
    }

    fn deal_done(&mut self) {
        if let Some(counts) = self.counts.get_mut(self.table) {
            counts.deal_done(&mut self.by_opponent);
        }
        for (sums, readings) in self.deals[self.table].iter_mut().zip(&mut self.readings) {
            let Some(mut stages) = sums.take() else { continue };
            for stage in &mut stages {
                (0..BINS).for_each(|bin| stage[TRUE_CLAIMS + bin] = claims(stage, bin));
            }
            readings.resize(STAGES.len() * MEASURES, Moments::default());
            let mut all = StageSums::default();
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
            let chance = within_bounds(belief);
            assert_eq!(chance, f64::from(belief.max(0.0)).min(1.0));
            assert_eq!(in_parts(chance, 10.0), (chance * 10.0 + 0.5) as i64, "{belief}");
            assert_eq!(in_parts(chance, MILLIONTHS), (chance * MILLIONTHS + 0.5) as i64, "{belief}");
            let chance = chance.max(LEAST_CHANCE);
            assert_eq!(loss(chance), (-libm::log(chance) * MILLIONTHS + 0.5) as i64, "{belief}");
        }
    }
}
