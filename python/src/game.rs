//! One game, secrets and all, for Python.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use shell_sprint::{Game, Key, Stream};
use shell_sprint_engine::{Record, SHARE};
use shell_sprint_reports::game::board;
use shell_sprint_sim::environment::action::{move_of, refusal};

use crate::classes::{PyGame, PyView};
use crate::errors::{self, bad_input, whole};
use crate::moves::{PyMove, wrapped};
use crate::rules::{self, Keyword};
use crate::view;

#[derive(FromPyObject)]
enum Turn {
    #[pyo3(annotation = "Move")]
    Move(PyMove),
    #[pyo3(annotation = "int")]
    Action(i64),
}

impl PyGame {
    fn game(&self) -> &Game {
        self.0.game()
    }

    fn seat(&self, seat: Option<i64>) -> PyResult<usize> {
        seat.map_or(Ok(self.mover()), |seat| whole("a seat", seat, 0, self.players() - 1))
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (players=4, *, seed=None, rules=None, deck=None, set=None))]
    fn new(
        py: Python,
        players: i64,
        seed: Option<i128>,
        rules: Keyword,
        deck: Option<PathBuf>,
        set: Keyword,
    ) -> PyResult<Self> {
        let (rules, players) = rules::load(players, rules, deck, set)?;
        Ok(Self(Record::new(Game::deal(&rules, players, Key::from_seed(errors::seed(py, seed)?)))))
    }

    /// Deals a new game by the same rules, in place of this one.
    #[pyo3(signature = (seed=None))]
    fn deal(&mut self, py: Python, seed: Option<i128>) -> PyResult<()> {
        let opening = Game::deal(self.game().rules(), self.players(), Key::from_seed(errors::seed(py, seed)?));
        self.0.restart(opening);
        Ok(())
    }

    /// The seats at the table.
    #[getter]
    fn players(&self) -> usize {
        self.game().players()
    }

    /// Every key of the rules, as results hold them.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        rules::as_dict(py, self.game().rules())
    }

    /// The seat whose turn it is.
    #[getter]
    fn mover(&self) -> usize {
        self.game().mover()
    }

    /// Whether the race has ended, or the game has stalled.
    #[getter]
    fn is_over(&self) -> bool {
        self.game().is_over()
    }

    /// Whether it stopped before the race was over. It is then ranked as it stands.
    #[getter]
    fn stalled(&self) -> bool {
        self.game().outcome().stalled
    }

    /// Each seat's turtle.
    #[getter]
    fn roles(&self) -> Vec<&'static str> {
        view::colour_names(self.game().roles())
    }

    /// Each seat's cards.
    #[getter]
    fn hands(&self) -> Vec<Vec<&'static str>> {
        (0..self.players()).map(|seat| view::card_names(self.game().rules(), self.game().hand(seat))).collect()
    }

    /// The fields from the start to the cabbage, each a tower from the bottom up.
    #[getter]
    fn board(&self) -> Vec<Vec<&'static str>> {
        view::towers(&self.0)
    }

    /// The turns so far: each is a seat, and its move or `None` for a pass.
    #[getter]
    fn history(&self) -> Vec<(u8, Option<PyMove>)> {
        view::history(&self.0)
    }

    /// Each seat's points. Before the end, they are what it would get if the game stopped here.
    #[getter]
    fn points(&self) -> Vec<f64> {
        self.game().outcome().standings[..self.players()].iter().map(|it| it.points(self.game().rules())).collect()
    }

    /// Each seat's share of the win, counted as the points are.
    #[getter]
    fn wins(&self) -> Vec<f64> {
        let standings = self.game().outcome().standings;
        standings[..self.players()].iter().map(|it| f64::from(it.share_of(0)) / f64::from(SHARE)).collect()
    }

    /// The mover's moves. If there are none and the game is not over, the mover passes with `play(None)`.
    fn legal_moves(&self) -> Vec<PyMove> {
        wrapped(self.game().rules(), self.0.view(self.mover()).legal_moves())
    }

    /// Takes the mover's turn: a move, its action number, or `None` for a forced pass.
    ///
    /// A turn that is not legal raises `ValueError`, and changes nothing.
    fn play(&mut self, r#move: Option<Turn>) -> PyResult<()> {
        let (rules, role) = (self.game().rules(), self.game().roles()[self.mover()]);
        let play = match r#move {
            Some(Turn::Move(play)) => Some(play.under(rules)?),
            Some(Turn::Action(action)) => {
                Some(move_of(rules, role, action).ok_or_else(|| bad_input(refusal(rules, role, action)))?)
            }
            None => None,
        };
        self.game().check(play).map_err(|breach| bad_input(format!("{breach}. Choose from the legal moves.")))?;
        self.0.play(play);
        Ok(())
    }

    /// Plays to the end, with every move at random, and returns the points.
    #[pyo3(signature = (seed=None))]
    fn play_out(&mut self, py: Python, seed: Option<i128>) -> PyResult<Vec<f64>> {
        let mut stream = Stream::new(Key::from_seed(errors::seed(py, seed)?));
        while !self.is_over() {
            let legal = self.game().legal_moves();
            self.0.play(legal.get(stream.below(legal.len())).copied());
        }
        Ok(self.points())
    }

    /// The same game, which goes on by itself. It will draw the same cards.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// What a seat can see. The default is the mover.
    #[pyo3(signature = (seat=None))]
    fn view(&self, seat: Option<i64>) -> PyResult<PyView> {
        Ok(PyView::of(&self.0.view(self.seat(seat)?), None))
    }

    /// The same as `view(seat).observation()`, but quicker.
    #[pyo3(signature = (seat=None))]
    fn observation<'py>(&self, py: Python<'py>, seat: Option<i64>) -> PyResult<Bound<'py, PyDict>> {
        crate::rows::of_one(py, &self.0.view(self.seat(seat)?))
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.copy()
    }

    fn __str__(&self) -> String {
        let (game, hands, points) = (self.game(), self.hands(), self.points());
        let seat = |(seat, role): (usize, _)| match self.is_over() {
            true => format!("Seat {seat} owns {role}, and scores {}.", (points[seat] * 100.0).round() / 100.0),
            false => {
                let mark = if seat == self.mover() { ", to move," } else { "" };
                format!("Seat {seat}{mark} owns {role}, and holds {}.", hands[seat].join(" "))
            }
        };
        let seats: Vec<String> = game.roles().iter().enumerate().map(seat).collect();
        board(game.rules(), game.board(), game.roles()) + &seats.join("\n")
    }
}
