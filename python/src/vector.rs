//! The games of a `VectorEnv`, as arrays.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use shell_sprint::bots::Cache;
use shell_sprint::engine::SHARE;
use shell_sprint::sim::comparison::MAX_FIELD;
use shell_sprint::{BotContext, Error, Monitor, Registry, Rules, View};

use crate::action::{ACTIONS, Actions, refusal, write_mask};
use crate::errors::{self, bad_input, raised, whole};
use crate::learners::{Setting, Table};
use crate::observation::{Observer, SIZE};
use crate::rules::{self, Keyword};
use crate::view::PyView;
use crate::watching::watch;

/// Each takes some kilobytes.
const MOST_GAMES: usize = 1 << 20;

/// Observations and action masks, with a row for each game.
pub struct Batch {
    observations: Vec<u8>,
    masks: Vec<i8>,
}

fn rows<T: Element>(py: Python<'_>, values: Vec<T>, width: usize) -> Bound<'_, PyArray2<T>> {
    Array2::from_shape_vec((values.len() / width, width), values).expect("the rows are whole").into_pyarray(py)
}

impl Batch {
    pub fn with_room(games: usize) -> Self {
        Self { observations: Vec::with_capacity(games * SIZE), masks: Vec::with_capacity(games * ACTIONS) }
    }

    /// Adds a row, and returns its legal actions.
    #[inline]
    pub fn push(&mut self, observer: &mut Observer, view: &View) -> Actions {
        let (observation, mask) = (self.observations.len(), self.masks.len());
        self.observations.extend_from_slice(&[0; SIZE]);
        self.masks.extend_from_slice(&[0; ACTIONS]);
        observer.write(view, &mut self.observations[observation..]);
        write_mask(view, &mut self.masks[mask..])
    }

    #[inline]
    fn push_table(&mut self, table: &mut Table) -> Actions {
        let (observer, view) = table.sight();
        self.push(observer, &view)
    }

    pub fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let arrays = PyDict::new(py);
        arrays.set_item("observation", rows(py, self.observations, SIZE))?;
        arrays.set_item("action_mask", rows(py, self.masks, ACTIONS))?;
        Ok(arrays)
    }
}

/// What one step gives, with a row for each game.
struct Step {
    next: Batch,
    /// Only of the games that ended and were begun again.
    last: Batch,
    points: Vec<f32>,
    wins: Vec<f32>,
    ended: Vec<bool>,
    stalled: Vec<bool>,
}

struct State {
    setting: Setting,
    tables: Vec<Table>,
    /// By table. They are kept apart, so that checking a step reads little memory.
    legal: Vec<Actions>,
    restarts_at_once: bool,
}

impl State {
    fn reset(&mut self, seed: u64) -> Result<Batch, Error> {
        self.tables = self.setting.start(seed)?;
        let mut batch = Batch::with_room(self.tables.len());
        self.legal = self.tables.iter_mut().map(|table| batch.push_table(table)).collect();
        Ok(batch)
    }

    fn check(&self, actions: &[i64]) -> Result<(), Error> {
        if self.tables.is_empty() {
            return Err(Error::Failed("no game has begun. Call `reset` first.".into()));
        }
        let is_illegal = |(&legal, &action): (&Actions, &i64)| {
            legal != 0 && !((0..ACTIONS as i64).contains(&action) && legal >> action & 1 == 1)
        };
        self.legal.iter().zip(actions).position(is_illegal).map_or(Ok(()), |game| {
            let refusal = refusal(self.tables[game].role(), actions[game]);
            Err(Error::BadInput(format!("in game {game}, {refusal} No game has changed.")))
        })
    }

    fn step(&mut self, actions: &[i64]) -> Result<Step, Error> {
        self.check(actions)?;
        // After a failure halfway the games are out of step, and only a reset may follow.
        self.play(actions).inspect_err(|_| self.tables.clear())
    }

    fn play(&mut self, actions: &[i64]) -> Result<Step, Error> {
        let games = self.tables.len();
        let mut step = Step {
            next: Batch::with_room(games),
            last: Batch::with_room(games / 8),
            points: vec![0.0; games],
            wins: vec![0.0; games],
            ended: vec![false; games],
            stalled: vec![false; games],
        };
        for (game, (table, &action)) in self.tables.iter_mut().zip(actions).enumerate() {
            if table.is_over() {
                table.restart(&mut self.setting)?
            } else {
                table.act(&mut self.setting, action)?
            }
            if table.is_over() {
                let outcome = table.outcome();
                let standing = outcome.standings[table.seat()];
                step.points[game] = standing.points(self.setting.rules()) as f32;
                step.wins[game] = standing.share_of(0) as f32 / SHARE as f32;
                step.ended[game] = true;
                step.stalled[game] = outcome.stalled;
                if self.restarts_at_once {
                    step.last.push_table(table);
                    table.restart(&mut self.setting)?;
                }
            }
            self.legal[game] = step.next.push_table(table);
            if table.is_over() {
                // The action is ignored, but a learner still needs one to choose.
                step.next.masks[game * ACTIONS] = 1;
            }
        }
        Ok(step)
    }
}

/// The native part of a `VectorEnv`.
#[pyclass(module = "shell_sprint._native", frozen)]
pub struct Games(Mutex<State>);

fn prepare(
    rules: Rules,
    players: usize,
    opponents: &[String],
    games: usize,
    monitor: Monitor,
) -> Result<Setting, Error> {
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
    Ok(Setting::new(rules, players, bots, places, games))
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
        display: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let games = whole("the number of games", games, 1, MOST_GAMES)?;
        let (rules, players) = rules::load(players, source.0, source.1, source.2)?;
        let (setting, exception) = watch(display, |monitor, _| prepare(rules, players, &opponents, games, monitor))?;
        let setting = exception.map_or(setting.map_err(raised), Err)?;
        Ok(Self(Mutex::new(State { setting, tables: Vec::new(), legal: Vec::new(), restarts_at_once })))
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
        let table =
            |state: &mut State| Some(PyView::of(&state.tables.get_mut(usize::try_from(game).ok()?)?.sight().1, None));
        let view = self.with(py, |state| Ok(table(state)))?;
        view.ok_or_else(|| {
            bad_input(format!("there is no game {game}. They are numbered from 0, and begin with `reset`."))
        })
    }
}
