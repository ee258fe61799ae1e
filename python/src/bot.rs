//! A built-in bot that Python can ask.

use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};
use shell_sprint::{BotContext, Colour, Dice, Fault, Game, Move, Registry, Rules};
use shell_sprint_bots::{Cache, Player, PreparedBot};
use shell_sprint_engine::Record;
use shell_sprint_sim::locked;

use crate::classes::PyView;
use crate::errors::{self, bad_input, raised};
use crate::moves::PyMove;
use crate::pickling::{Pickled, Reduced, reduced, unpickled};
use crate::rules::{self, Keyword};
use crate::watching::watch;

/// A built-in bot or an `onnx:` model, prepared for one table size and one set of rules, that can be asked about a view.
///
/// Its randomness comes from `seed`, or else from the view's own, or else from `random`.
#[pyclass(name = "Bot", module = "shell_sprint", frozen)]
pub struct PyBot {
    /// As it was given.
    #[pyo3(get)]
    name: String,
    /// The seats at its table.
    #[pyo3(get)]
    players: usize,
    rules: Rules,
    bot: PreparedBot,
    /// The players that no thread is asking.
    idle: Mutex<Vec<Player>>,
}

impl PyBot {
    fn prepare(py: Python, name: String, rules: Rules, players: usize) -> PyResult<Self> {
        rules.seat(players).map_err(bad_input)?;
        let spec = Registry::builtin().spec(&name).map_err(bad_input)?;
        if spec.kind().is_none_or(|kind| kind.is_cheat()) {
            return Err(bad_input(format!(
                "`{name}` is a program or a cheat. Name an honest built-in bot, or a model."
            )));
        }
        let context = BotContext::new(&rules, players).with_cache(Cache::of_the_user());
        let display = py.import("shell_sprint._display")?.call_method1("Display", (false,))?;
        let (bot, exception) = watch(&display, |monitor, _| spec.prepare(&context.with_monitor(monitor)))?;
        Ok(Self { bot: exception.map_or(bot.map_err(bad_input), Err)?, name, players, rules, idle: Mutex::default() })
    }

    /// The bot of this name for a game's rules and table size. The last few are kept, since a search asks again and again.
    pub fn named<'py>(py: Python<'py>, name: &str, game: &Game) -> PyResult<Bound<'py, Self>> {
        const KEPT: usize = 16;
        static RECENT: Mutex<Vec<Py<PyBot>>> = Mutex::new(Vec::new());
        let fits = |bot: &&Py<Self>| bot.get().name == name && bot.get().plays(game);
        if let Some(bot) = locked(&RECENT).iter().find(fits) {
            return Ok(bot.bind(py).clone());
        }
        let bot = Bound::new(py, Self::prepare(py, name.to_owned(), *game.rules(), game.players())?)?;
        // A file may have changed by the next time that it is named.
        if !bot.get().bot.identity().has_files() {
            let mut recent = locked(&RECENT);
            recent.insert(0, bot.clone().unbind());
            recent.truncate(KEPT);
        }
        Ok(bot)
    }

    fn plays(&self, game: &Game) -> bool {
        (self.players, &self.rules) == (game.players(), game.rules())
    }

    pub fn check(&self, game: &Game) -> PyResult<()> {
        if self.plays(game) {
            return Ok(());
        }
        let what =
            if self.players == game.players() { "other rules".into() } else { format!("{} players", self.players) };
        Err(bad_input(format!(
            "this `{}` is for {what}. Make one for this game, with Bot(name, view.players, rules=view.rules).",
            self.name
        )))
    }

    /// A player that is ready for a game.
    pub fn take_player(&self) -> Player {
        let mut player = locked(&self.idle).pop().unwrap_or_else(|| self.bot.player());
        player.new_game();
        player
    }

    pub fn give_back(&self, player: Player) {
        locked(&self.idle).push(player);
    }

    pub fn faulted(&self, fault: Fault) -> PyErr {
        raised(shell_sprint::Error::Failed(format!("bot `{}` faulted: {fault}", self.name)))
    }

    /// Other Python threads run meanwhile.
    fn ask<T: Send>(&self, py: Python, record: &Record, ask: impl FnOnce(&mut Player) -> T + Send) -> PyResult<T> {
        self.check(record.game())?;
        let mut player = self.take_player();
        let answer = py.detach(|| ask(&mut player));
        player.panic().map_or(Ok(()), |fault| Err(self.faulted(fault.clone())))?;
        self.give_back(player);
        Ok(answer)
    }
}

/// The dice for the turn of a view, which must be its seat's.
fn dice(py: Python, view: &PyView, seed: Option<i128>) -> PyResult<Dice> {
    let (game, seat) = (view.record.game(), view.seat);
    if game.is_over() || game.mover() != seat {
        return Err(bad_input(format!(
            "seat {seat} is not to move. Ask about the mover's view of a game that goes on."
        )));
    }
    Ok(Dice::from_seed(errors::seed(py, seed.or(view.seed.map(i128::from)))?))
}

#[pymethods]
impl PyBot {
    #[new]
    #[pyo3(signature = (name, players=4, *, rules=None, deck=None, set=None))]
    fn new(
        py: Python,
        name: String,
        players: i64,
        rules: Keyword,
        deck: Option<PathBuf>,
        set: Keyword,
    ) -> PyResult<Self> {
        let (rules, players) = rules::load(players, rules, deck, set)?;
        Self::prepare(py, name, rules, players)
    }

    /// Its move, or `None` if the seat must pass.
    #[pyo3(signature = (view, seed=None))]
    fn choose(&self, py: Python, view: &PyView, seed: Option<i128>) -> PyResult<Option<PyMove>> {
        let dice = dice(py, view, seed)?;
        let choice = self.ask(py, &view.record, |player| player.choose(&view.record, dice))?;
        Ok(choice.map_err(|fault| self.faulted(fault))?.map(|play| PyMove::of(&self.rules, play)))
    }

    /// The points that it expects after each of `view.legal_moves()`, in their order.
    #[pyo3(signature = (view, seed=None))]
    fn values(&self, py: Python, view: &PyView, seed: Option<i128>) -> PyResult<Vec<f32>> {
        let (dice, legal) = (dice(py, view, seed)?, view.record.game().legal_moves());
        let rate = |player: &mut Player| if legal.is_empty() { None } else { player.rate_moves(&view.record, dice) };
        let rated = self.ask(py, &view.record, rate)?.unwrap_or_default();
        let value = |play: &Move| rated.iter().find(|(it, _)| it == play).map(|&(_, value)| value);
        let values: Option<Vec<f32>> = legal.iter().map(value).collect();
        values.ok_or_else(|| bad_input(format!("`{}` gives no values. Ask `neural` or `mc`.", self.name)))
    }

    /// For each seat, the chance that it owns each turtle.
    fn beliefs<'py>(&self, py: Python<'py>, view: &PyView) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let beliefs = self.ask(py, &view.record, |player| player.beliefs(&view.record, view.seat))?;
        let beliefs =
            beliefs.ok_or_else(|| bad_input(format!("`{}` has no beliefs. Ask `neural` or `mc`.", self.name)))?;
        let by_colour = |chances: &[f32; _]| Colour::ALL.map(|it| (it.name(), chances[it.index()])).into_py_dict(py);
        beliefs[..self.players].iter().map(by_colour).collect()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Bot({}, players={})", self.name.as_str().into_pyobject(py)?.repr()?, self.players))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduced::<Self>(py, &(&self.name, self.rules, self.players))
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, pickled: Pickled) -> PyResult<Self> {
        let (name, rules, players) = unpickled(&pickled)?;
        Self::prepare(class.py(), name, rules, players)
    }
}
