//! What one seat can see, for Python.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use shell_sprint::{Card, Colour, Key, Rules, Stream, View};
use shell_sprint_bots::encoding::action::{action_of, move_of, refusal};
use shell_sprint_engine::{Record, SavedRecord};
use shell_sprint_reports::game::board;

use crate::classes::{PyGame, PyView};
use crate::errors::{self, bad_input, whole};
use crate::moves::{PyMove, wrapped};
use crate::pickling::{Pickled, Reduced, damaged, reduced, restored, unpickled};
use crate::{rows, rules, sampling};

pub fn card_names(rules: &Rules, cards: &[Card]) -> Vec<&'static str> {
    cards.iter().map(|&card| rules.name_of(card)).collect()
}

pub fn colour_names(colours: &[Colour]) -> Vec<&'static str> {
    colours.iter().map(|colour| colour.name()).collect()
}

pub fn towers(record: &Record) -> Vec<Vec<&'static str>> {
    record.game().board().towers(record.game().rules()).iter().map(|tower| colour_names(tower)).collect()
}

pub fn history(record: &Record) -> Vec<(u8, Option<PyMove>)> {
    record
        .history()
        .iter()
        .map(|turn| (turn.seat, turn.play.map(|play| PyMove::of(record.game().rules(), play))))
        .collect()
}

impl PyView {
    pub fn of(view: &View, seed: Option<u64>) -> Self {
        Self { record: Record::stand_in(view), seat: view.seat(), seed }
    }

    fn view(&self) -> View<'_> {
        self.record.view(self.seat)
    }
}

#[pymethods]
impl PyView {
    /// The seats at the table.
    #[getter]
    fn players(&self) -> usize {
        self.view().players()
    }

    /// Every key of the rules, as results hold them.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        rules::as_python(py, self.view().rules())
    }

    /// This seat's turtle.
    #[getter]
    fn role(&self) -> &'static str {
        self.view().role().name()
    }

    /// Every seat's turtle if the roles are open, and else `None`.
    #[getter]
    fn roles(&self) -> Option<Vec<&'static str>> {
        self.view().roles().map(colour_names)
    }

    /// This seat's cards.
    #[getter]
    fn hand(&self) -> Vec<&'static str> {
        card_names(self.view().rules(), self.view().hand())
    }

    /// The fields from the start to the cabbage, each a tower from the bottom up.
    #[getter]
    fn board(&self) -> Vec<Vec<&'static str>> {
        towers(&self.record)
    }

    /// The turns so far: each is a seat, and its move or `None` for a pass.
    #[getter]
    fn history(&self) -> Vec<(u8, Option<PyMove>)> {
        history(&self.record)
    }

    /// `None` outside a series. In one, its "game" counted from 0, the games that it is "of", and the "points" so far
    /// by this game's seats.
    #[getter]
    fn series<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        rules::as_python(py, &self.view().series())
    }

    /// How many of each card have been played since the last shuffle.
    #[getter]
    fn discards(&self) -> BTreeMap<&'static str, u8> {
        self.view().rules().named_counts(self.view().discards()).collect()
    }

    /// How many of each card are in the pile and the other hands.
    #[getter]
    fn unseen(&self) -> BTreeMap<&'static str, u8> {
        self.view().rules().named_counts(&self.view().unseen()).collect()
    }

    /// This seat's moves. There are none on another seat's turn.
    fn legal_moves(&self) -> Vec<PyMove> {
        wrapped(self.view().rules(), self.view().legal_moves())
    }

    /// The arrays `observation` and `action_mask`, as the environments give them.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        rows::of_one(py, &self.view())
    }

    /// The number that this seat's actions have for a move.
    fn action_of(&self, r#move: PyMove) -> PyResult<usize> {
        Ok(action_of(self.view().role(), r#move.under(self.view().rules())?))
    }

    /// The move that an action of this seat stands for, legal or not.
    fn move_of(&self, action: i64) -> PyResult<PyMove> {
        let (rules, role) = (self.view().rules(), self.view().role());
        let play = move_of(rules, role, action).ok_or_else(|| bad_input(refusal(rules, role, action)))?;
        Ok(PyMove::of(rules, play))
    }

    /// A whole game that fits this view, with the other roles, the other hands and the pile made up at random.
    ///
    /// `roles` maps seats to the turtles that you suppose them to own. Without a `seed`, one is drawn from `random`.
    #[pyo3(signature = (seed=None, *, roles=None))]
    fn sample(&self, py: Python, seed: Option<i128>, roles: Option<BTreeMap<i64, String>>) -> PyResult<PyGame> {
        let view = &self.view();
        let mut known = view.known_roles();
        for (seat, name) in roles.unwrap_or_default() {
            let (seat, role) = (whole("a seat", seat, 0, view.players() - 1)?, Some(name.parse().map_err(bad_input)?));
            if known[seat] != role && (known[seat].is_some() || known.contains(&role)) {
                return Err(bad_input(format!(
                    "seat {seat} cannot own {name}. Give each seat another turtle, and none that this view rules out."
                )));
            }
            known[seat] = role;
        }
        let stream = &mut Stream::new(Key::from_seed(errors::seed(py, seed)?));
        Ok(PyGame::of(Record::supposing(view, sampling::sample(view, known, stream))))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.view() == other.view()
    }

    fn __hash__(&self) -> u64 {
        let view = self.view();
        BuildHasherDefault::<DefaultHasher>::new().hash_one((self.seat, view.role(), view.hand(), view.history()))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduced::<Self>(py, &(SavedRecord::of(&self.record), self.seat, self.seed))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, pickled: Pickled) -> PyResult<Self> {
        let (saved, seat, seed) = unpickled(&pickled)?;
        let record = restored(&saved)?;
        if seat < record.game().players() {
            Ok(Self { record, seat, seed })
        } else {
            Err(damaged("it has no such seat"))
        }
    }

    fn __str__(&self) -> String {
        let view = self.view();
        let owned: Vec<Colour> = view.known_roles().into_iter().flatten().collect();
        let drawn = board(view.rules(), view.board(), &owned);
        format!("{drawn}Seat {} owns {}, and holds {}.", self.seat, view.role(), self.hand().join(" "))
    }
}
