//! How good a bot's beliefs about its opponents' roles are.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::Player;
use shell_sprint_engine::{Colour, Record, SHARE};

use crate::{Estimate, Moments, Scale, Tally, Watcher};

/// The leading turtle is in the first, second or last third of the track; the game is over; and all of those.
const STAGES: [&str; 5] = ["early", "middle", "late", "end", "all"];
const END: usize = 3;
const ALL: usize = 4;
/// Claims are grouped by their nearest tenth.
const BINS: usize = 11;
/// Chances and losses are counted in millionths.
const FINE: f64 = 1e6;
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
    /// In nats. Knowing nothing gives ln 4.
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

/// By stage and then by measure. Empty for a bot without beliefs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Readings(Vec<Moments>);

impl Tally for Readings {
    fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }
}

impl Readings {
    pub fn results(&self) -> Vec<Inference> {
        let loss = Scale { unit: FINE, least: 0.0, most: -libm::log(LEAST_CHANCE), par: libm::log(4.0) };
        let stages = STAGES.into_iter().zip(self.0.chunks(MEASURES)).filter(|(_, measures)| measures[HITS].n > 0);
        stages
            .map(|(stage, measures)| Inference {
                stage,
                readings: measures[HITS].n as u64,
                accuracy: measures[HITS].estimate(Scale::share(4)),
                log_loss: measures[LOSS].estimate(loss),
                calibration: (0..BINS)
                    .map(|bin| (bin, &measures[TRUE_CLAIMS + bin], &measures[CLAIMED + bin]))
                    .filter(|(_, claims, _)| claims.n > 0)
                    .map(|(bin, claims, claimed)| Calibration {
                        about: bin as f64 / 10.0,
                        claims: claims.n as u64,
                        mean_claimed: claimed.x as f64 / claimed.n as f64 / FINE,
                        came_true: claims.estimate(Scale::RATE),
                    })
                    .collect(),
            })
            .collect()
    }
}

/// Asks bots for their beliefs as games go by.
pub(super) struct BeliefWatcher {
    /// By table, bot, stage and measure: the total of the deal that is under way, and its number of observations.
    deals: Vec<Vec<Vec<(i64, i64)>>>,
    table: usize,
    readings: Vec<Readings>,
}

impl BeliefWatcher {
    pub fn new(bots: usize) -> Self {
        Self { deals: vec![vec![Vec::new(); bots]], table: 0, readings: vec![Readings::default(); bots] }
    }

    pub fn empty_into(self, readings: &mut Vec<Readings>) {
        readings.merge(&self.readings);
    }

    fn read(&mut self, record: &Record, seat: usize, stage: usize, bot: usize, player: &mut Player) {
        let Some(beliefs) = player.beliefs(record, seat) else { return };
        let roles = record.game().roles();
        let sums = &mut self.deals[self.table][bot];
        sums.resize(STAGES.len() * MEASURES, (0, 0));
        let mut note = |measure: usize, value: f64| {
            for stage in [stage, ALL] {
                let (total, count) = &mut sums[stage * MEASURES + measure];
                *total += (value + 0.5) as i64;
                *count += 1;
            }
        };
        for (opponent, &role) in roles.iter().enumerate().filter(|&(opponent, _)| opponent != seat) {
            // `max` also turns a belief that is not a number into 0.
            let chance = |colour: Colour| f64::from(beliefs[opponent][colour.index()].max(0.0)).min(1.0);
            let possible = || Colour::ALL.into_iter().filter(|&colour| colour != roles[seat]);
            let named = possible().all(|colour| chance(colour) <= chance(role));
            let level = possible().filter(|&colour| chance(colour) == chance(role)).count();
            note(HITS, if named { f64::from(SHARE) / level as f64 } else { 0.0 });
            note(LOSS, -libm::log(chance(role).max(LEAST_CHANCE)) * FINE);
            for colour in possible() {
                let bin = (chance(colour) * 10.0 + 0.5) as usize;
                note(TRUE_CLAIMS + bin, f64::from(u8::from(colour == role)));
                note(CLAIMED + bin, chance(colour) * FINE);
            }
        }
    }
}

impl Watcher for BeliefWatcher {
    fn turn(&mut self, record: &Record, bot: usize, player: &mut Player) {
        let game = record.game();
        let leader = Colour::ALL.into_iter().map(|turtle| game.board().spot(turtle).field).max().unwrap_or(0);
        let third = 3 * usize::from(leader) / (usize::from(game.rules().cabbage()) + 1);
        self.read(record, game.mover(), third, bot, player);
    }

    fn seat_done(&mut self, record: &Record, seat: usize, bot: usize, player: &mut Player) {
        self.read(record, seat, END, bot, player);
    }

    fn follows_many(&self) -> bool {
        true
    }

    fn select(&mut self, table: usize) {
        self.deals.resize_with(self.deals.len().max(table + 1), || vec![Vec::new(); self.readings.len()]);
        self.table = table;
    }

    fn deal_done(&mut self) {
        for (sums, Readings(readings)) in self.deals[self.table].iter_mut().zip(&mut self.readings) {
            readings.resize(readings.len().max(sums.len()), Moments::default());
            readings.iter_mut().zip(sums.drain(..)).for_each(|(moments, (total, count))| moments.add(total, count));
        }
    }
}
