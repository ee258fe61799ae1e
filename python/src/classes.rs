//! `Game` and `View`, each of which can make the other. Their methods are in `game` and `view`.

use pyo3::prelude::*;
use shell_sprint_engine::{Card, Record};

/// A game, with its secrets. `rules`, `deck` and `set` are as for any experiment.
///
/// The seed decides the roles and every card. Without one, one is drawn from `random`.
#[pyclass(name = "Game", module = "shell_sprint")]
#[derive(Clone)]
pub struct PyGame {
    pub record: Record,
    /// In a game from a log: the cards that were drawn there from now on, with the next one last.
    pub logged_draws: Vec<Card>,
}

impl PyGame {
    pub fn of(record: Record) -> Self {
        Self { record, logged_draws: Vec::new() }
    }
}

/// A game as one seat sees it. It holds no secret, and does not change when the game goes on.
#[pyclass(name = "View", module = "shell_sprint", frozen)]
pub struct PyView {
    /// Of a game whose secrets are made up.
    pub record: Record,
    /// This seat's number. Seat 0 moved first.
    #[pyo3(get)]
    pub seat: usize,
    /// In a view that a `Policy` is given, its source of randomness for this turn. Otherwise `None`.
    #[pyo3(get)]
    pub seed: Option<u64>,
}
