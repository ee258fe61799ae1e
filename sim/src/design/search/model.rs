//! A guess at an untried deck's figure from those of the decks that were tried near it.

use crate::stats::linear::LinearSystem;

/// The squared distance, with each axis 1 long, at which a trial has a quarter of the weight of one at the centre.
const BANDWIDTH: f64 = 0.1;
/// This ridge penalty holds at 0 the slopes that the trials say nothing about.
const RIDGE: f64 = 1e-5;

/// A plane, fitted by least squares in which the trials near its centre count the most.
pub(super) struct LinearModel {
    centre: Vec<f64>,
    /// The height at the centre, and then the slope along each axis.
    terms: Vec<f64>,
}

fn offsets(point: &[f64], centre: &[f64]) -> Vec<f64> {
    std::iter::once(1.0).chain(point.iter().zip(centre).map(|(at, centre)| at - centre)).collect()
}

impl LinearModel {
    pub fn fit<'a>(centre: &[f64], trials: impl Iterator<Item = (&'a [f64], f64)>) -> Self {
        let size = centre.len() + 1;
        // The normal equations, with the right-hand side as the last column.
        let mut columns = vec![vec![0.0; size]; size + 1];
        (1..size).for_each(|term| columns[term][term] = RIDGE);
        for (point, value) in trials {
            let mut terms = offsets(point, centre);
            let nearness = BANDWIDTH / (BANDWIDTH + terms[1..].iter().map(|offset| offset * offset).sum::<f64>());
            terms.push(value);
            for (column, other) in columns.iter_mut().zip(&terms) {
                column.iter_mut().zip(&terms).for_each(|(sum, own)| *sum += nearness * nearness * own * other);
            }
        }
        let mut terms = columns.remove(size);
        LinearSystem::new(columns).solve(&mut terms);
        Self { centre: centre.to_vec(), terms }
    }

    pub fn at(&self, point: &[f64]) -> f64 {
        offsets(point, &self.centre).iter().zip(&self.terms).map(|(offset, term)| offset * term).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plane_is_recovered_and_an_untried_axis_is_flat() {
        let points = [[0.0, 0.0, 0.5], [1.0, 0.0, 0.5], [0.5, 0.5, 0.5], [0.25, 1.0, 0.5]];
        let trials = points.iter().map(|point| (&point[..], 30.0 + 8.0 * point[0] - 4.0 * point[1]));
        let model = LinearModel::fit(&points[2], trials);
        assert!((model.at(&[0.75, 0.25, 1.0]) - 35.0).abs() < 0.02);
    }
}
