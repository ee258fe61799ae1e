//! One game, secrets and all, for Python.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use shell_sprint::{Dice, Error, Game, Key, Move, Stream};
use shell_sprint_bots::encoding::action::{move_of, refusal};
use shell_sprint_engine::{Record, SHARE, SavedRecord};
use shell_sprint_jobs::input;
use shell_sprint_reports::game::board;

use crate::bot::PyBot;
use crate::classes::{PyGame, PyView};
use crate::errors::{self, bad_input, raised, whole};
use crate::moves::{PyMove, wrapped};
use crate::pickling::{Pickled, Reduced, damaged, reduced, restored, unpickled};
use crate::rules::{self, Keyword};
use crate::view;

#[derive(FromPyObject)]
enum Turn {
    #[pyo3(annotation = "Move")]
    Move(PyMove),
    #[pyo3(annotation = "int")]
    Action(i64),
}

#[derive(FromPyObject)]
enum GivenBot<'py> {
    #[pyo3(annotation = "Bot")]
    Made(Bound<'py, PyBot>),
    #[pyo3(annotation = "str")]
    Named(String),
}

#[derive(FromPyObject)]
enum GivenBots<'py> {
    #[pyo3(annotation = "Bot | str")]
    One(GivenBot<'py>),
    #[pyo3(annotation = "list")]
    BySeat(Vec<GivenBot<'py>>),
}

impl PyGame {
    /// Takes a legal turn. It draws the log's next card, if there is one and the pile holds it.
    fn take_turn(&mut self, play: Option<Move>) {
        match self.logged_draws.last() {
            Some(&next) if self.record.replay(play, Some(next)).is_ok() => drop(self.logged_draws.pop()),
            _ => self.record.play(play),
        }
    }

    /// Has these bots play to the end, with a player for each seat.
    fn play_out_with(&mut self, py: Python, given: GivenBots, luck: Key) -> PyResult<()> {
        let prepared = |bot: GivenBot<'_>| match bot {
            GivenBot::Made(bot) => bot.get().check(self.game()).map(|()| bot.unbind()),
            GivenBot::Named(name) => PyBot::named(py, &name, self.game()).map(Bound::unbind),
        };
        let bots: Vec<Py<PyBot>> = match given {
            GivenBots::One(bot) => vec![prepared(bot)?],
            GivenBots::BySeat(bots) if bots.len() == self.players() => {
                bots.into_iter().map(prepared).collect::<PyResult<_>>()?
            }
            GivenBots::BySeat(bots) => {
                return Err(bad_input(format!(
                    "there are {} bots for {} seats. Give one, or one for each.",
                    bots.len(),
                    self.players()
                )));
            }
        };
        let mut seats: Vec<_> =
            bots.iter().cycle().take(self.players()).map(|bot| (bot.get(), bot.get().take_player())).collect();
        py.detach(|| {
            while !self.is_over() {
                let (bot, player) = &mut seats[self.mover()];
                let choice = player.choose(&self.record, Dice::new(luck, self.game().turns()));
                self.take_turn(choice.map_err(|fault| bot.faulted(fault))?);
            }
            seats.drain(..).for_each(|(bot, player)| bot.give_back(player));
            Ok(())
        })
    }

    fn game(&self) -> &Game {
        self.record.game()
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
        Ok(Self::of(Record::new(Game::deal(&rules, players, Key::from_seed(errors::seed(py, seed)?)))))
    }

    /// A game of a log, as it stood before a turn. Turns count from 1, and the default is the game's end.
    ///
    /// `game` is its number in the log, and the default is the first. It goes on to draw the cards that it drew there.
    #[staticmethod]
    #[pyo3(signature = (log, game=None, turn=None))]
    fn from_log(py: Python, log: PathBuf, game: Option<i64>, turn: Option<i64>) -> PyResult<Self> {
        let number = game.map(|game| whole("game", game, 0, i64::MAX as usize)).transpose()?;
        let found = py.detach(|| input::find_game(&log, number.map(|number| number as u64)));
        let (logged, seed) =
            found.map_err(|error| if let Error::Failed(cause) = error { bad_input(cause) } else { raised(error) })?;
        let (whole_game, turns) = (&logged.record, logged.record.history().len());
        let taken = turn.map_or(Ok(turns), |turn| whole("turn", turn, 1, turns + 1).map(|turn| turn - 1))?;
        let shuffle = Key::from_seed(seed.unwrap_or_default()).child(logged.number);
        let mut record = Record::new(whole_game.opening().reshuffled(shuffle));
        record.set_series(whole_game.series().copied());
        let mut game = Self { record, logged_draws: whole_game.draws().iter().rev().flatten().copied().collect() };
        whole_game.history()[..taken].iter().for_each(|turn| game.take_turn(turn.play));
        Ok(game)
    }

    /// Deals a new game by the same rules, in place of this one.
    #[pyo3(signature = (seed=None))]
    fn deal(&mut self, py: Python, seed: Option<i128>) -> PyResult<()> {
        let opening = Game::deal(self.game().rules(), self.players(), Key::from_seed(errors::seed(py, seed)?));
        self.record.restart(opening);
        self.logged_draws.clear();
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
        rules::as_python(py, self.game().rules())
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
        view::towers(&self.record)
    }

    /// The turns so far: each is a seat, and its move or `None` for a pass.
    #[getter]
    fn history(&self) -> Vec<(u8, Option<PyMove>)> {
        view::history(&self.record)
    }

    /// Where its series stood when it began, as a `View` gives it.
    #[getter]
    fn series<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        rules::as_python(py, &self.record.series())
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
        wrapped(self.game().rules(), self.record.view(self.mover()).legal_moves())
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
        self.take_turn(play);
        Ok(())
    }

    /// Plays to the end, and returns the points. `bot` is a `Bot` or its name, or a list with one for each seat.
    /// Without one every move is made at random.
    #[pyo3(signature = (seed=None, *, bot=None))]
    fn play_out(&mut self, py: Python, seed: Option<i128>, bot: Option<GivenBots>) -> PyResult<Vec<f64>> {
        let luck = Key::from_seed(errors::seed(py, seed)?);
        bot.map_or(Ok(()), |bots| self.play_out_with(py, bots, luck))?;
        let mut stream = Stream::new(luck);
        while !self.is_over() {
            let legal = self.game().legal_moves();
            self.take_turn(legal.get(stream.below(legal.len())).copied());
        }
        Ok(self.points())
    }

    /// The same game, which goes on by itself. It will draw the same cards.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// What a seat can see. The default is the mover.
    #[pyo3(signature = (seat=None))]
    fn view(&self, seat: Option<i64>) -> PyResult<PyView> {
        Ok(PyView::of(&self.record.view(self.seat(seat)?), None))
    }

    /// The same as `view(seat).observation()`, but quicker.
    #[pyo3(signature = (seat=None))]
    fn observation<'py>(&self, py: Python<'py>, seat: Option<i64>) -> PyResult<Bound<'py, PyDict>> {
        crate::rows::of_one(py, &self.record.view(self.seat(seat)?))
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let logged_draws = view::card_names(self.game().rules(), &self.logged_draws);
        reduced::<Self>(py, &(SavedRecord::of(&self.record), logged_draws))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, pickled: Pickled) -> PyResult<Self> {
        let (saved, logged_draws): (SavedRecord, Vec<String>) = unpickled(&pickled)?;
        let record = restored(&saved)?;
        let logged_draws = logged_draws.iter().map(|name| record.game().rules().card(name).map_err(damaged));
        Ok(Self { logged_draws: logged_draws.collect::<PyResult<_>>()?, record })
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
