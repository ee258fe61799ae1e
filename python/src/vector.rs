//! The games of an environment, as arrays.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, TryLockError};

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use shell_sprint::{BotContext, Error, Rules, Standing};
use shell_sprint_bots::Cache;
use shell_sprint_bots::encoding::Observations;
use shell_sprint_bots::encoding::action::actions;
use shell_sprint_bots::encoding::layout::hand_size;
use shell_sprint_engine::{SHARE, Simd};
use shell_sprint_jobs::limits::MAX_THREADS;
use shell_sprint_sim::MAX_SERIES;
use shell_sprint_sim::comparison::MAX_FIELD;
use shell_sprint_sim::environment::{EndedGame, Environment, EnvironmentSettings, Secrets, Step};

use crate::classes::PyView;
use crate::errors::{self, bad_input, raised, whole};
use crate::pickling::{Pickled, pickled, unpickled};
use crate::policy::Policies;
use crate::rows;
use crate::rules::{self, Keyword};
use crate::watching::{Listener, on_this_thread, watch};

/// Each takes some kilobytes.
const MOST_GAMES: usize = 1 << 20;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Given<'py> {
    games: i64,
    players: i64,
    series: i64,
    threads: i64,
    restarts_at_once: bool,
    simd: String,
    rules: Keyword<'py>,
    deck: Option<PathBuf>,
    set: Keyword<'py>,
}

/// The native part of the environments that play many games.
#[pyclass(module = "shell_sprint._native", frozen)]
pub struct Games {
    running: Mutex<(Environment, Listener)>,
    policies: Policies,
    settings: EnvironmentSettings,
    rules: Rules,
    players: usize,
    is_self_play: bool,
}

impl Games {
    fn lock(&self) -> PyResult<MutexGuard<'_, (Environment, Listener)>> {
        self.running.try_lock().or_else(|error| match error {
            TryLockError::Poisoned(poisoned) => Ok(poisoned.into_inner()),
            TryLockError::WouldBlock => {
                Err(PyRuntimeError::new_err("the environment is in the middle of a call. Wait for its end."))
            }
        })
    }

    /// Other Python threads run meanwhile, and policies are called on this one.
    fn with<T: Send>(&self, py: Python, work: impl FnOnce(&mut Environment) -> Result<T, Error> + Send) -> PyResult<T> {
        let (environment, listener) = &mut *self.lock()?;
        let (done, exception) = match self.policies.is_empty() || self.settings.threads == 1 {
            true => py.detach(|| on_this_thread(|| work(environment))),
            false => listener.wait_for(py, || work(environment), || Ok(()))?,
        };
        exception.map_or(done.map_err(|error| self.policies.raised(error)), Err)
    }

    fn rows<'py>(&self, py: Python<'py>, mut rows: Observations) -> PyResult<Bound<'py, PyDict>> {
        if !self.settings.restarts_at_once {
            // A game that is not yet begun again ignores its next action, but a learner still needs one to choose.
            let masks = rows.masks.chunks_mut(actions(rows.definitions));
            masks.filter(|mask| !mask.contains(&1)).for_each(|mask| mask[0] = 1);
        }
        rows::of_many(py, rows)
    }

    /// Arrays with a row for each game, which are zeros unless it has ended. In self-play each seat has a column.
    fn results<'py>(&self, py: Python<'py>, ended: &[EndedGame]) -> PyResult<Bound<'py, PyDict>> {
        let (games, arrays) = (self.settings.games, PyDict::new(py));
        let flags = |name: &str, is_set: &dyn Fn(&EndedGame) -> bool| {
            let mut flags = vec![false; games];
            ended.iter().for_each(|it| flags[it.game] = is_set(it));
            arrays.set_item(name, flags.into_pyarray(py))
        };
        let numbers = |name: &str, number: &dyn Fn(&EndedGame, usize) -> f64| {
            let width = if self.is_self_play { self.players } else { 1 };
            let mut numbers = vec![0.0; games * width];
            for (it, column) in ended.iter().flat_map(|it| (0..width).map(move |column| (it, column))) {
                numbers[it.game * width + column] = number(it, if self.is_self_play { column } else { it.seat }) as f32;
            }
            match self.is_self_play {
                true => arrays.set_item(name, rows::array(py, numbers, width)),
                false => arrays.set_item(name, numbers.into_pyarray(py)),
            }
        };
        let win = |standing: Standing| f64::from(standing.share_of(0)) / f64::from(SHARE);
        let series = |it: &EndedGame| it.series_result(&self.rules, self.players);
        flags("ended", &|_| true)?;
        flags("stalled", &|it| it.outcome.stalled)?;
        numbers("points", &|it, seat| it.outcome.standings[seat].points(&self.rules))?;
        numbers("win", &|it, seat| win(it.outcome.standings[seat]))?;
        if self.settings.series > 1 {
            flags("series_ended", &|it| series(it).is_some())?;
            numbers("series_points", &|it, seat| series(it).map_or(0.0, |all| all[seat].0))?;
            numbers("series_win", &|it, seat| series(it).map_or(0.0, |all| win(all[seat].1)))?;
        }
        Ok(arrays)
    }
}

#[pymethods]
impl Games {
    /// Without `opponents`, the caller plays every seat.
    #[new]
    fn new(
        given: Given,
        opponents: Option<Vec<String>>,
        policies: Vec<Bound<PyAny>>,
        display: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let settings = EnvironmentSettings {
            games: whole("the number of games", given.games, 1, MOST_GAMES)?,
            series: whole("series", given.series, 1, MAX_SERIES)?,
            threads: whole("threads", given.threads, 1, MAX_THREADS)?,
            restarts_at_once: given.restarts_at_once,
        };
        let simd = given.simd.parse::<Simd>().map_err(bad_input)?;
        let (rules, players) = rules::load(given.players, given.rules, given.deck, given.set)?;
        if let Some(count) = opponents.as_ref().map(Vec::len).filter(|count| !(1..=MAX_FIELD).contains(count)) {
            return Err(bad_input(format!("`opponents` names {count} bots. Name 1 to {MAX_FIELD}.")));
        }
        let (policies, listener, is_self_play) = (Policies::new(&policies)?, Listener::new(), opponents.is_none());
        let (bots, places) =
            policies.registry(&listener.caller).specs(&opponents.unwrap_or_default()).map_err(bad_input)?;
        let context = BotContext::new(&rules, players).with_simd(simd).with_cache(Cache::of_the_user());
        let (made, exception) =
            watch(display, |monitor, _| Environment::new(settings, &context.with_monitor(monitor), &bots, places))?;
        let running = Mutex::new((exception.map_or(made.map_err(raised), Err)?, listener));
        Ok(Self { running, policies, settings, rules, players, is_self_play })
    }

    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        rules::as_python(py, &self.rules)
    }

    /// It is false before a reset, and after a failure that lost the games.
    #[getter]
    fn has_begun(&self) -> PyResult<bool> {
        Ok(self.lock()?.0.check_begun().is_ok())
    }

    fn reset<'py>(&self, py: Python<'py>, seed: i128) -> PyResult<Bound<'py, PyDict>> {
        let seed = errors::seed(py, Some(seed))?;
        self.rows(py, self.with(py, |environment| environment.reset(seed))?)
    }

    /// There must be a mark for each game.
    fn restart<'py>(&self, py: Python<'py>, marks: Vec<bool>) -> PyResult<Bound<'py, PyDict>> {
        self.rows(py, self.with(py, |environment| environment.restart(&marks))?)
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.rows(py, self.with(py, Environment::observe)?)
    }

    /// The next observations, and the results. Those have the "last" observations too, of the games in "last_of".
    /// There must be an action for each game.
    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyDict>)> {
        let actions = actions.as_array().to_vec();
        let Step { next, ended, last } = self.with(py, |environment| environment.step(&actions))?;
        let results = self.results(py, &ended)?;
        if !last.masks.is_empty() {
            results.set_item("last", rows::of_many(py, last)?)?;
            results.set_item("last_of", ended.iter().map(|it| it.game).collect::<Vec<_>>().into_pyarray(py))?;
        }
        Ok((self.rows(py, next)?, results))
    }

    fn secrets<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Secrets { roles, hands } = self.with(py, |environment| environment.secrets())?;
        let (arrays, cards) = (PyDict::new(py), hand_size(self.rules.definitions().len()));
        arrays.set_item("roles", rows::array(py, roles, self.players))?;
        arrays.set_item("hands", hands.into_pyarray(py).reshape([self.settings.games, self.players, cards])?)?;
        Ok(arrays)
    }

    fn view(&self, py: Python, game: i64) -> PyResult<PyView> {
        let found = self.with(py, |environment| environment.record(game.try_into().unwrap_or(usize::MAX)))?;
        found.map(|(record, seat)| PyView::of(&record.view(seat), None)).ok_or_else(|| {
            bad_input(format!("there is no game {game}. They are numbered from 0, and begin with `reset`."))
        })
    }

    fn save(&self, py: Python) -> PyResult<Pickled> {
        self.with(py, |environment| Ok(pickled(&environment.save())))
    }

    fn load(&self, py: Python, pickled: Pickled) -> PyResult<()> {
        let saved: Option<_> = unpickled(&pickled)?;
        self.with(py, |environment| saved.map_or(Ok(()), |saved| environment.load(&saved)))
    }
}
