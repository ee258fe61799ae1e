//! The games of a `VectorEnv`, as arrays.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use shell_sprint::{BotContext, BotKind, Error, Monitor, Registry, Rules};
use shell_sprint_bots::Cache;
use shell_sprint_engine::Simd;
use shell_sprint_sim::comparison::MAX_FIELD;

use crate::action::refusal;
use crate::classes::PyView;
use crate::errors::{self, bad_input, raised, whole};
use crate::lanes::Batches;
use crate::rows::Rows;
use crate::rules::{self, Keyword};
use crate::setting::Setting;
use crate::step::{Engine, Step};
use crate::table::Table;
use crate::watching::watch;

/// Each takes some kilobytes.
const MOST_GAMES: usize = 1 << 20;

struct State {
    setting: Setting,
    simd: Simd,
    /// `None` before a reset, and after a failure halfway, which leaves the games out of step.
    engine: Option<Box<dyn Engine>>,
}

impl State {
    fn reset(&mut self, seed: u64) -> Result<Rows, Error> {
        self.setting.set_seed(seed);
        let setting = &self.setting;
        self.engine = Some(match Batches::new(setting, self.simd) {
            Some(batches) => Box::new(batches),
            None => Box::new(Table::for_each_game(setting)?),
        });
        Ok(self.step(&vec![0; self.setting.games])?.next)
    }

    fn step(&mut self, actions: &[i64]) -> Result<Step, Error> {
        let engine = self.engine.as_mut();
        let engine = engine.ok_or_else(|| Error::Failed("no game has begun. Call `reset` first.".into()))?;
        if let Some((game, role)) = engine.find_illegal(actions) {
            let refusal = refusal(role, actions[game]);
            return Err(Error::BadInput(format!("in game {game}, {refusal} No game has changed.")));
        }
        let mut step = Step::new(self.setting.games);
        engine.play(&mut self.setting, actions, &mut step).inspect_err(|_| self.engine = None)?;
        if !self.setting.restarts_at_once {
            // The next action is ignored, but a learner still needs one to choose.
            step.next.masks.iter_mut().zip(&step.ended).for_each(|(mask, &ended)| mask[0] |= u8::from(ended));
        }
        Ok(step)
    }

    fn view(&mut self, game: i64) -> Result<Option<PyView>, Error> {
        let game = usize::try_from(game).ok().filter(|&game| game < self.setting.games);
        let found = self.engine.as_ref().zip(game).map(|(engine, game)| engine.record(&mut self.setting, game));
        Ok(found.transpose()?.map(|(record, seat)| PyView::of(&record.view(seat), None)))
    }
}

/// The native part of a `VectorEnv`.
#[pyclass(module = "shell_sprint._native", frozen)]
pub struct Games(Mutex<State>);

fn prepare(rules: Rules, players: usize, opponents: &[String], monitor: Monitor) -> Result<Setting, Error> {
    if !(1..=MAX_FIELD).contains(&opponents.len()) {
        return Err(Error::BadInput(format!("`opponents` names {} bots. Name 1 to {MAX_FIELD}.", opponents.len())));
    }
    let (specs, places) = Registry::builtin().specs(opponents)?;
    if let Some(outside) = specs.iter().find(|spec| spec.kind().is_none()) {
        return Err(Error::BadInput(format!(
            "`{}` would need a process for each seat of each game. Choose built-in opponents.",
            outside.name()
        )));
    }
    let context = BotContext::new(&rules, players).with_cache(Cache::of_the_user()).with_monitor(monitor);
    let bots = specs.iter().map(|spec| spec.prepare(&context)).collect::<Result<_, _>>()?;
    let quick: Vec<bool> = specs.iter().map(|spec| spec.kind().is_some_and(BotKind::is_quick)).collect();
    Ok(Setting::new(rules, players, bots, &quick, places))
}

impl Games {
    /// Other Python threads run meanwhile.
    fn with<T: Send>(&self, py: Python, work: impl FnOnce(&mut State) -> Result<T, Error> + Send) -> PyResult<T> {
        py.detach(|| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))).map_err(raised)
    }
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// The fields of a [`Step`].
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
        let simd = simd.parse::<Simd>().map_err(|error| bad_input(error.to_string()))?;
        let (rules, players) = rules::load(players, source.0, source.1, source.2)?;
        let (setting, exception) = watch(display, |monitor, _| prepare(rules, players, &opponents, monitor))?;
        let mut setting = exception.map_or(setting.map_err(raised), Err)?;
        (setting.games, setting.restarts_at_once) = (games, restarts_at_once);
        Ok(Self(Mutex::new(State { setting, simd, engine: None })))
    }

    fn reset<'py>(&self, py: Python<'py>, seed: i128) -> PyResult<Bound<'py, PyDict>> {
        let seed = errors::seed(py, Some(seed))?;
        self.with(py, |state| state.reset(seed))?.into_dict(py)
    }

    /// There must be an action for each game.
    fn step<'py>(&self, py: Python<'py>, actions: PyReadonlyArray1<i64>) -> PyResult<Arrays<'py>> {
        let actions = actions.as_array().to_vec();
        let Step { next, last, points, wins, ended, stalled } = self.with(py, |state| state.step(&actions))?;
        let (points, wins) = (points.into_pyarray(py), wins.into_pyarray(py));
        Ok((next.into_dict(py)?, last.into_dict(py)?, points, wins, ended.into_pyarray(py), stalled.into_pyarray(py)))
    }

    fn view(&self, py: Python, game: i64) -> PyResult<PyView> {
        self.with(py, |state| state.view(game))?.ok_or_else(|| {
            bad_input(format!("there is no game {game}. They are numbered from 0, and begin with `reset`."))
        })
    }
}
