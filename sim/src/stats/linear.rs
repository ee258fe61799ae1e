//! Systems of linear equations, solved by Gauss-Jordan elimination.
//!
//! `search` chooses among equally good decks by the last bits of a solution. So another order of the arithmetic would
//! change what a seed gives.

/// A positive definite matrix, factored so that it can solve for any number of right-hand sides.
pub(crate) struct LinearSystem {
    /// Each column as it stood when its turn came to be eliminated.
    columns: Vec<Vec<f64>>,
}

impl LinearSystem {
    pub fn new(mut columns: Vec<Vec<f64>>) -> Self {
        // The matrix is positive definite, so the diagonal always serves as the pivot.
        for pivot in 0..columns.len() {
            let (done, later) = columns.split_at_mut(pivot + 1);
            later.iter_mut().for_each(|column| eliminate(pivot, &done[pivot], column));
        }
        Self { columns }
    }

    /// Replaces a right-hand side by its solution.
    pub fn solve(&self, values: &mut [f64]) {
        self.columns.iter().enumerate().for_each(|(pivot, column)| eliminate(pivot, column, values));
    }
}

/// Applies to `values` the row operations that turn the pivot's `column` into a unit vector.
fn eliminate(pivot: usize, column: &[f64], values: &mut [f64]) {
    let scaled = values[pivot] / column[pivot].max(f64::EPSILON);
    values.iter_mut().zip(column).for_each(|(value, factor)| *value -= factor * scaled);
    values[pivot] = scaled;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_matrix_solves_several_right_hand_sides() {
        let system = LinearSystem::new(vec![vec![4.0, 2.0, 0.0], vec![2.0, 5.0, 2.0], vec![0.0, 2.0, 5.0]]);
        for (mut values, solution) in [([8.0, 18.0, 19.0], [1.0, 2.0, 3.0]), ([4.0, 0.0, -5.0], [1.0, 0.0, -1.0])] {
            system.solve(&mut values);
            assert_eq!(values, solution);
        }
    }
}
