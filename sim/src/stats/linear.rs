//! Systems of linear equations whose matrix is symmetric and positive definite.

/// A matrix as its Cholesky factor.
pub(crate) struct LinearSystem(Vec<Vec<f64>>);

impl LinearSystem {
    /// Only the entries on and below the diagonal are read.
    pub fn new(mut matrix: Vec<Vec<f64>>) -> Self {
        for row in 0..matrix.len() {
            for column in 0..=row {
                let known: f64 = (0..column).map(|place| matrix[row][place] * matrix[column][place]).sum();
                let rest = matrix[row][column] - known;
                matrix[row][column] =
                    if row == column { rest.max(f64::EPSILON).sqrt() } else { rest / matrix[column][column] };
            }
        }
        Self(matrix)
    }

    /// Replaces a right-hand side by its solution.
    pub fn solve(&self, values: &mut [f64]) {
        let factor = &self.0;
        for row in 0..factor.len() {
            let known: f64 = (0..row).map(|column| factor[row][column] * values[column]).sum();
            values[row] = (values[row] - known) / factor[row][row];
        }
        for row in (0..factor.len()).rev() {
            let known: f64 = (row + 1..factor.len()).map(|later| factor[later][row] * values[later]).sum();
            values[row] = (values[row] - known) / factor[row][row];
        }
    }
}

/// Solves one system, whose right-hand side is the last column of `rows`.
///
/// It rounds otherwise than [`LinearSystem`]. `search` picks among equally good decks by those last bits, so the two
/// cannot stand in for each other without changing what a seed gives. New code should take [`LinearSystem`].
pub(crate) fn eliminate(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let size = rows.len();
    // The matrix is positive definite, so no pivot needs choosing.
    for term in 0..size {
        let pivot: Vec<f64> = rows[term].iter().map(|entry| entry / rows[term][term]).collect();
        for row in &mut rows {
            let factor = row[term];
            row.iter_mut().zip(&pivot).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        rows[term] = pivot;
    }
    rows.iter().map(|row| row[size]).collect()
}
