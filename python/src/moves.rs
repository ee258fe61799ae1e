//! A move, for Python.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use pyo3::prelude::*;
use pyo3::types::PyType;
use shell_sprint::{Card, Colour, Move, Rules};
use shell_sprint_engine::{check_name, split_colour};

use crate::errors::bad_input;

static STANDARD_RULES: LazyLock<Rules> = LazyLock::new(Rules::sprint);

/// A card and the turtle that it is played on, such as `Move("rainbow+", "red")`.
#[pyclass(name = "Move", module = "shell_sprint", frozen, eq, ord, hash, from_py_object)]
#[derive(Clone)]
pub struct PyMove {
    card: CardByName,
    turtle: Colour,
    /// A custom card has none if the move was made by hand, and so knows no rules.
    steps: Option<i8>,
}

/// A card that means the same under any rules.
#[derive(Clone)]
enum CardByName {
    Standard(Card),
    Custom(Cow<'static, str>),
}

impl PyMove {
    pub fn of(rules: &Rules, Move { card, turtle }: Move) -> Self {
        let by_name =
            card.definition().map_or(CardByName::Standard(card), |_| CardByName::Custom(rules.name_of(card).into()));
        Self { card: by_name, turtle, steps: Some(rules.effect(card).steps) }
    }

    /// The move that it stands for under these rules.
    pub fn under(&self, rules: &Rules) -> PyResult<Move> {
        let card = match &self.card {
            CardByName::Standard(card) => *card,
            CardByName::Custom(name) => rules.card(name).map_err(bad_input)?,
        };
        Ok(Move { card, turtle: self.turtle })
    }

    /// Moves sort as `legal_moves` lists them: by the standard card or the definition, and then by the turtle.
    fn key(&self) -> (bool, Option<Card>, &str, Colour, &str) {
        match &self.card {
            CardByName::Standard(card) => (false, Some(*card), "", self.turtle, ""),
            CardByName::Custom(name) => (true, None, split_colour(name).1, self.turtle, name),
        }
    }
}

impl PartialEq for PyMove {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl PartialOrd for PyMove {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.key().partial_cmp(&other.key())
    }
}

impl Hash for PyMove {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (card, turtle, _steps=None))]
    fn new(card: &str, turtle: &str, _steps: Option<i8>) -> PyResult<Self> {
        let (rules, turtle) = (&*STANDARD_RULES, turtle.parse().map_err(bad_input)?);
        let (play, colour) = match (rules.card(card), split_colour(card)) {
            (Ok(card), _) => (Self::of(rules, Move { card, turtle }), card.colour()),
            (Err(_), (colour, name)) if check_name(name).is_ok() => {
                (Self { card: CardByName::Custom(card.to_lowercase().into()), turtle, steps: _steps }, colour)
            }
            (Err(error), _) => return Err(bad_input(error)),
        };
        match colour {
            Some(colour) if colour != turtle => Err(bad_input(format!("{card} moves {colour}, not {turtle}."))),
            _ => Ok(play),
        }
    }

    /// Such as `red++`.
    #[getter]
    fn card(&self) -> &str {
        match &self.card {
            CardByName::Standard(card) => STANDARD_RULES.name_of(*card),
            CardByName::Custom(name) => name,
        }
    }

    /// The colour of the turtle that it is played on.
    #[getter]
    fn turtle(&self) -> &'static str {
        self.turtle.name()
    }

    /// Fields forward, which are negative for a backward card.
    #[getter]
    fn steps(&self) -> PyResult<i8> {
        let card = self.card();
        self.steps.ok_or_else(|| {
            bad_input(format!("only the rules know the steps of `{card}`. Take the move from `legal_moves()`."))
        })
    }

    fn __repr__(&self) -> String {
        format!("Move('{}', '{}')", self.card(), self.turtle)
    }

    fn __str__(&self) -> String {
        format!("{} on {}", self.card(), self.turtle)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, &'static str, Option<i8>)) {
        (py.get_type::<Self>(), (self.card().to_owned(), self.turtle(), self.steps))
    }
}

pub fn wrapped(rules: &Rules, moves: &[Move]) -> Vec<PyMove> {
    moves.iter().map(|&play| PyMove::of(rules, play)).collect()
}
