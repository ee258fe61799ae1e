//! The games of a `VectorEnv`, as arrays.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use shell_sprint::{BotContext, Error, Registry, Rules};
use shell_sprint_bots::Cache;
use shell_sprint_engine::{SHARE, Simd};
use shell_sprint_sim::comparison::MAX_FIELD;
use shell_sprint_sim::environment::{EndedGame, Environment, Step, action};

use crate::classes::PyView;
use crate::errors::{self, bad_input, raised, whole};
use crate::rows;
use crate::rules::{self, Keyword};
use crate::watching::watch;

/// Each takes some kilobytes.
const MOST_GAMES: usize = 1 << 20;

/// The native part of a `VectorEnv`.
#[pyclass(module = "shell_sprint._native", frozen)]
pub struct Games {
    environment: Mutex<Environment>,
    rules: Rules,
}

impl Games {
    /// Other Python threads run meanwhile.
    fn with<T: Send>(&self, py: Python, work: impl FnOnce(&mut Environment) -> Result<T, Error> + Send) -> PyResult<T> {
        py.detach(|| work(&mut self.environment.lock().unwrap_or_else(PoisonError::into_inner))).map_err(raised)
    }
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// The next observations and the last ones, and each game's points and share of the win, and whether it ended and stalled.
type Arrays<'py> =
    (Bound<'py, PyDict>, Bound<'py, PyDict>, Array<'py, f32>, Array<'py, f32>, Array<'py, bool>, Array<'py, bool>);

#[pymethods]
impl Games {
    #[new]
    fn new(
        games: i64,
        players: i64,
        opponents: Vec<String>,
        source: (Keyword, Option<PathBuf>, Keyword),
        restarts_at_once: bool,
        simd: &str,
        display: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let games = whole("the number of games", games, 1, MOST_GAMES)?;
        let simd = simd.parse::<Simd>().map_err(bad_input)?;
        let (rules, players) = rules::load(players, source.0, source.1, source.2)?;
        if !(1..=MAX_FIELD).contains(&opponents.len()) {
            return Err(bad_input(format!("`opponents` names {} bots. Name 1 to {MAX_FIELD}.", opponents.len())));
        }
        let (bots, places) = Registry::builtin().specs(&opponents).map_err(bad_input)?;
        let context = BotContext::new(&rules, players).with_simd(simd).with_cache(Cache::of_the_user());
        let (made, exception) =
            watch(display, |monitor, _| Environment::new(games, &context.with_monitor(monitor), &bots, places))?;
        let mut environment = exception.map_or(made.map_err(raised), Err)?;
        environment.restarts_at_once = restarts_at_once;
        Ok(Self { environment: Mutex::new(environment), rules })
    }

    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        rules::as_dict(py, &self.rules)
    }

    fn reset<'py>(&self, py: Python<'py>, seed: i128) -> PyResult<Bound<'py, PyDict>> {
        let seed = errors::seed(py, Some(seed))?;
        rows::of_many(py, self.with(py, |environment| environment.reset(seed))?)
    }

    /// There must be an action for each game.
    fn step<'py>(&self, py: Python<'py>, actions: PyReadonlyArray1<i64>) -> PyResult<Arrays<'py>> {
        let actions = actions.as_array().to_vec();
        let Step { mut next, ended: games, last } = self.with(py, |environment| environment.step(&actions))?;
        let (mut points, mut wins) = (vec![0.0; actions.len()], vec![0.0; actions.len()]);
        let (mut ended, mut stalled) = (vec![false; actions.len()], vec![false; actions.len()]);
        for EndedGame { game, seat, outcome } in games {
            let standing = outcome.standings[seat];
            (points[game], wins[game]) =
                (standing.points(&self.rules) as f32, standing.share_of(0) as f32 / SHARE as f32);
            (ended[game], stalled[game]) = (true, outcome.stalled);
            // A game that is not yet begun again ignores its next action, but a learner still needs one to choose.
            next.masks[game * action::actions(next.definitions)] |= i8::from(last.masks.is_empty());
        }
        let (next, last) = (rows::of_many(py, next)?, rows::of_many(py, last)?);
        Ok((
            next,
            last,
            points.into_pyarray(py),
            wins.into_pyarray(py),
            ended.into_pyarray(py),
            stalled.into_pyarray(py),
        ))
    }

    fn view(&self, py: Python, game: i64) -> PyResult<PyView> {
        let found = self.with(py, |environment| environment.record(game.try_into().unwrap_or(usize::MAX)))?;
        found.map(|(record, seat)| PyView::of(&record.view(seat), None)).ok_or_else(|| {
            bad_input(format!("there is no game {game}. They are numbered from 0, and begin with `reset`."))
        })
    }
}
