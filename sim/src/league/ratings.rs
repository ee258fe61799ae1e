//! Bradley-Terry strengths from who finished ahead of whom, with a covariance that takes each sitting as one observation.

use super::ledger::Ledger;
use crate::Estimate;
use crate::stats::linear::LinearSystem;
use crate::stats::strengths::{ELO, logistic, newton_step};
use crate::stats::student::{MOST_FREEDOM, t_quantile, t_quantile_975};

/// Entrants that have left stay in the fit, so that games against them still count. Only the latest do, to bound its cost.
const MOST_DEPARTED: usize = 300;

type Matrix = Vec<Vec<f64>>;

/// The ratings of some entrants, in Elo points. They are named here by their places in that list.
pub(super) struct Ratings {
    means: Vec<f64>,
    covariance: Matrix,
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
        let model = Model { ledger, places, size: fitted.len() };
        let sittings: Vec<u64> =
            fitted.iter().map(|&entrant| seats[entrant] / ledger.seating().games() as u64).collect();

        let (strengths, curvature) = model.maximise();
        let scatter = model.scatter(&strengths, &sittings);
        let count = rated.len();
        let centred = anchor.map_or(0..count, |anchor| anchor..anchor + 1);
        let pull = |place: usize| {
            let mut contrast = vec![0.0; model.size];
            contrast[centred.clone()].fill(-ELO / centred.len() as f64);
            contrast[place] += ELO;
            curvature.solve(&mut contrast);
            contrast
        };
        let pulls: Matrix = (0..count).map(pull).collect();
        let row = |pull: &Vec<f64>| {
            let scattered: Vec<f64> = scatter.iter().map(|row| dot(row, pull)).collect();
            pulls.iter().map(|other| dot(other, &scattered)).collect()
        };
        let centre = strengths[centred.clone()].iter().sum::<f64>() / centred.len() as f64;
        let means = strengths[..count].iter().map(|strength| ELO * (strength - centre)).collect();
        Self { means, covariance: pulls.iter().map(row).collect(), sittings }
    }

    pub fn estimate(&self, place: usize) -> Estimate {
        let mean = self.means[place];
        let margin = t_quantile_975(self.sittings[place].saturating_sub(1)) * self.covariance[place][place].sqrt();
        Estimate { mean, low: mean - margin, high: mean + margin }
    }

    /// Its lead over each of the others, in standard errors.
    fn leads(&self, place: usize) -> impl Iterator<Item = f64> + Clone {
        let covariance = &self.covariance;
        (0..self.means.len()).filter(move |&rival| rival != place).map(move |rival| {
            let variance = covariance[place][place] + covariance[rival][rival] - 2.0 * covariance[place][rival];
            (self.means[place] - self.means[rival]) / variance.max(f64::EPSILON).sqrt()
        })
    }

    /// The best and the worst rank that it could hold, from 1. All its comparisons share one error rate of 5%.
    pub fn ranks(&self, place: usize) -> [usize; 2] {
        let count = self.means.len();
        let freedom = self.sittings[place].saturating_sub(1).clamp(1, MOST_FREEDOM.into()) as u32;
        let reach = t_quantile(0.05 / (count - 1).max(1) as f64, freedom);
        let leads = self.leads(place);
        [1 + leads.clone().filter(|&lead| lead < -reach).count(), count - leads.filter(|&lead| lead > reach).count()]
    }

    /// About how many entrants are on the wrong side of it in the table.
    pub fn doubt(&self, place: usize) -> f64 {
        self.leads(place).map(|lead| libm::erfc(lead.abs() / std::f64::consts::SQRT_2) / 2.0).sum()
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(ours, theirs)| ours * theirs).sum()
}

struct Model<'a> {
    ledger: &'a Ledger,
    /// By entrant: its place among the strengths.
    places: Vec<Option<usize>>,
    size: usize,
}

impl Model<'_> {
    /// Hands over each sitting's meetings: two places, and the games in which the first was ahead, a tie being half.
    fn for_each_sitting(&self, mut take: impl FnMut(&[(usize, usize, f64)])) {
        let mut meetings = Vec::new();
        for sitting in self.ledger.counted() {
            let seated = sitting.chairs().filter_map(|(chair, entrant)| Some((chair, self.places[entrant]?)));
            meetings.clear();
            for (chair, place) in seated.clone() {
                let rivals = seated.clone().filter(|&(_, rival)| rival != place);
                meetings
                    .extend(rivals.map(|(other, rival)| (place, rival, f64::from(sitting.halves(chair, other)) / 2.0)));
            }
            take(&meetings);
        }
    }

    /// The likeliest strengths in log-odds, and the curvature there.
    fn maximise(&self) -> (Vec<f64>, LinearSystem) {
        let mut won = vec![vec![0.0; self.size]; self.size];
        self.for_each_sitting(|meetings| meetings.iter().for_each(|&(place, rival, ahead)| won[place][rival] += ahead));
        let mut strengths = vec![0.0; self.size];
        for steps in 1.. {
            let mut slope = vec![0.0; self.size];
            let mut matrix = vec![vec![0.0; self.size]; self.size];
            for place in 0..self.size {
                // One imagined tie with a bot of strength 0 keeps every strength finite.
                let ahead = logistic(strengths[place]);
                slope[place] = 0.5 - ahead;
                matrix[place][place] = ahead * (1.0 - ahead);
                for rival in (0..self.size).filter(|&rival| won[place][rival] + won[rival][place] > 0.0) {
                    let met = won[place][rival] + won[rival][place];
                    let ahead = logistic(strengths[place] - strengths[rival]);
                    slope[place] += won[place][rival] - met * ahead;
                    matrix[place][rival] = -met * ahead * (1.0 - ahead);
                    matrix[place][place] -= matrix[place][rival];
                }
            }
            let curvature = LinearSystem::new(matrix);
            curvature.solve(&mut slope);
            if !newton_step(&mut strengths, &slope, steps) {
                return (strengths, curvature);
            }
        }
        unreachable!("the steps are limited")
    }

    /// The covariance of the likelihood's slope, as the sittings show it.
    fn scatter(&self, strengths: &[f64], sittings: &[u64]) -> Matrix {
        let (games, rivals) = (self.ledger.seating().games() as f64, (self.ledger.players - 1) as f64);
        let mut scatter = vec![vec![0.0; self.size]; self.size];
        // One imagined sitting that varies as widely as any could keeps a short or perfect record from claiming certainty.
        (0..self.size).for_each(|place| scatter[place][place] = games * rivals * rivals / 4.0);
        // A strength is fitted to its own sittings, which makes them look more alike than they are.
        let widening: Vec<f64> =
            sittings.iter().map(|&count| (count as f64 / (count.max(2) - 1) as f64).sqrt()).collect();
        let mut surprises = Vec::new();
        self.for_each_sitting(|meetings| {
            let surprise = |&(place, rival, ahead): &(usize, usize, f64)| {
                widening[place] * (ahead - games * logistic(strengths[place] - strengths[rival]))
            };
            surprises.clear();
            surprises.extend(
                meetings.chunk_by(|a, b| a.0 == b.0).map(|own| (own[0].0, own.iter().map(surprise).sum::<f64>())),
            );
            for &(row, ours) in &surprises {
                surprises.iter().for_each(|&(column, theirs)| scatter[row][column] += ours * theirs);
            }
        });
        scatter
    }
}
