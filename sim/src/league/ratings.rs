//! A league's ratings, with a sandwich estimate of their covariance that takes each sitting as one observation.

use super::ledger::Ledger;
use crate::Estimate;
use crate::stats::bradley_terry::{BradleyTerry, ELO, PairScore};
use crate::stats::student::{MOST_FREEDOM, t_quantile, t_quantile_975};

/// Entrants that have left stay in the fit, so that games against them still count. To bound its cost, only this many
/// do.
const MOST_DEPARTED: usize = 300;

type Matrix = Vec<Vec<f64>>;

/// The ratings of a list of entrants, in Elo points. An entrant is named here by its place in that list.
pub(super) struct Ratings {
    means: Vec<f64>,
    covariance: Matrix,
    /// How many sittings each has played.
    sittings: Vec<u64>,
}

impl Ratings {
    /// The ratings have a mean of 0, or else the entrant at the place `anchor` has the rating 0.
    pub fn fit(ledger: &Ledger, rated: &[usize], anchor: Option<usize>) -> Self {
        let seats = ledger.seats();
        let departed = (0..seats.len()).rev().filter(|entrant| seats[*entrant] > 0 && !rated.contains(entrant));
        let fitted: Vec<usize> = rated.iter().copied().chain(departed.take(MOST_DEPARTED)).collect();
        let mut places = vec![None; seats.len()];
        fitted.iter().enumerate().for_each(|(place, &entrant)| places[entrant] = Some(place));
        let observations = Observations { ledger, places, size: fitted.len() };
        let sittings: Vec<u64> = fitted.iter().map(|&entrant| seats[entrant] / ledger.format.games() as u64).collect();

        let fit = observations.fit();
        let residuals = observations.covariance_of_residuals(&fit, &sittings);
        let baseline = anchor.map_or(0..rated.len(), |anchor| anchor..anchor + 1);
        let influences: Matrix = (0..rated.len()).map(|place| fit.influence(place, baseline.clone())).collect();
        let row = |influence: &Vec<f64>| {
            let product: Vec<f64> = residuals.iter().map(|row| dot(row, influence)).collect();
            influences.iter().map(|other| ELO * ELO * dot(other, &product)).collect()
        };
        let means = (0..rated.len()).map(|place| ELO * fit.lead(place, baseline.clone())).collect();
        Self { means, covariance: influences.iter().map(row).collect(), sittings }
    }

    pub fn estimate(&self, place: usize) -> Estimate {
        let margin = t_quantile_975(self.sittings[place].saturating_sub(1)) * self.covariance[place][place].sqrt();
        Estimate::around(self.means[place], margin)
    }

    /// An entrant's lead over each of the others, in standard errors.
    fn leads(&self, place: usize) -> impl Iterator<Item = f64> + Clone {
        let covariance = &self.covariance;
        (0..self.means.len()).filter(move |&rival| rival != place).map(move |rival| {
            let variance = covariance[place][place] + covariance[rival][rival] - 2.0 * covariance[place][rival];
            (self.means[place] - self.means[rival]) / variance.max(f64::EPSILON).sqrt()
        })
    }

    /// The best and the worst rank that an entrant could hold, from 1. All its comparisons share one error rate of 5%.
    pub fn ranks(&self, place: usize) -> [usize; 2] {
        let count = self.means.len();
        let freedom = self.sittings[place].saturating_sub(1).clamp(1, MOST_FREEDOM.into()) as u32;
        let critical = t_quantile(0.05 / (count - 1).max(1) as f64, freedom);
        let surely_ahead = self.leads(place).filter(|&lead| lead < -critical).count();
        let surely_behind = self.leads(place).filter(|&lead| lead > critical).count();
        [1 + surely_ahead, count - surely_behind]
    }

    /// The expected number of entrants that are on the wrong side of this one in the table.
    pub fn misordered(&self, place: usize) -> f64 {
        self.leads(place).map(|lead| libm::erfc(lead.abs() / std::f64::consts::SQRT_2) / 2.0).sum()
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(ours, theirs)| ours * theirs).sum()
}

/// The sittings that count, among the entrants that are in the fit.
struct Observations<'a> {
    ledger: &'a Ledger,
    /// Each entrant's place in the fit.
    places: Vec<Option<usize>>,
    size: usize,
}

impl Observations<'_> {
    /// Hands over each sitting's scores. Each pair of chairs comes both ways round, and those of one chair together.
    fn for_each_sitting(&self, mut take: impl FnMut(&[PairScore])) {
        let games = self.ledger.format.games() as f64;
        let mut scores = Vec::new();
        for sitting in self.ledger.counted() {
            let seated = sitting.chairs().filter_map(|(chair, entrant)| Some((chair, self.places[entrant]?)));
            scores.clear();
            for (chair, bot) in seated.clone() {
                scores.extend(seated.clone().filter(|&(_, rival)| rival != bot).map(|(other, rival)| {
                    let won = f64::from(sitting.halves(chair, other)) / 2.0;
                    PairScore { bot, rival, won, lost: games - won }
                }));
            }
            take(&scores);
        }
    }

    fn fit(&self) -> BradleyTerry {
        let mut won = vec![vec![0.0; self.size]; self.size];
        self.for_each_sitting(|scores| scores.iter().for_each(|it| won[it.bot][it.rival] += it.won));
        let pairs = (0..self.size).flat_map(|rival| (0..rival).map(move |bot| (bot, rival)));
        let pairs = pairs.map(|(bot, rival)| PairScore { bot, rival, won: won[bot][rival], lost: won[rival][bot] });
        // The prior is one tie for each entrant with a further bot, whose strength is 0.
        let prior = (0..self.size).map(|bot| PairScore { bot, rival: self.size, won: 0.5, lost: 0.5 });
        let pairs: Vec<PairScore> = pairs.filter(|it| it.won + it.lost > 0.0).chain(prior).collect();
        BradleyTerry::fit(&pairs, vec![0.0; self.size + 1])
    }

    /// A residual is an entrant's wins in a sitting less those that the fit expects.
    fn covariance_of_residuals(&self, fit: &BradleyTerry, sittings: &[u64]) -> Matrix {
        let (games, rivals) = (self.ledger.format.games() as f64, (self.ledger.format.players - 1) as f64);
        let mut covariance = vec![vec![0.0; self.size]; self.size];
        // The prior is one sitting that varies as widely as any could, so that no short or perfect record is certain.
        (0..self.size).for_each(|place| covariance[place][place] = games * rivals * rivals / 4.0);
        // A strength is fitted to its own sittings, so its residuals need Bessel's correction.
        let corrections: Vec<f64> =
            sittings.iter().map(|&count| (count as f64 / (count.max(2) - 1) as f64).sqrt()).collect();
        let residual = |it: &PairScore| corrections[it.bot] * (it.won - games * fit.chance(it.bot, it.rival));
        let mut residuals = Vec::new();
        self.for_each_sitting(|scores| {
            let by_bot = scores.chunk_by(|a, b| a.bot == b.bot);
            residuals.clear();
            residuals.extend(by_bot.map(|own| (own[0].bot, own.iter().map(residual).sum::<f64>())));
            for &(row, ours) in &residuals {
                residuals.iter().for_each(|&(column, theirs)| covariance[row][column] += ours * theirs);
            }
        });
        covariance
    }
}
