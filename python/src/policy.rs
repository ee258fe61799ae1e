//! A Python function as a bot.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;
use std::sync::{Arc, Mutex, PoisonError};

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use shell_sprint::{Bot, BotContext, BotKind, BotOption, Decision, Dice, Error, Fault, Move, Registry, View};
use shell_sprint_bots::encoding::action::{move_of, refusal};
use shell_sprint_bots::encoding::{Observations, Observer};
use shell_sprint_bots::exec::BotServer;

use crate::classes::PyView;
use crate::errors::{bad_input, raised};
use crate::rows;
use crate::watching::{Caller, Listener, on_this_thread};

/// A `shell_sprint.Policy`.
struct Policy {
    object: Py<PyAny>,
    name: &'static str,
    version: u32,
    options: Vec<(&'static str, f64)>,
    takes_views: bool,
    batch: usize,
    has_played_illegally: AtomicBool,
}

/// The registry keeps names for good. Each different one is leaked once.
fn lasting(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let name = names.get(&*name).copied().unwrap_or_else(|| name.leak());
    names.insert(name);
    name
}

impl Policy {
    /// Of objects with different names, which Python has checked for their form.
    fn new(object: &Bound<PyAny>) -> PyResult<Arc<Self>> {
        let name: String = object.getattr("name")?.extract()?;
        if Registry::builtin().kind(&name).is_some() || ["exec", "dir"].contains(&&*name) {
            return Err(bad_input(format!("the name `{name}` is taken. Give the Policy another.")));
        }
        let option = |item: PyResult<Bound<PyAny>>| item?.extract().map(|(key, value)| (lasting(key), value));
        Ok(Arc::new(Self {
            object: object.clone().unbind(),
            name: lasting(name),
            version: object.getattr("version")?.extract::<Option<u32>>()?.unwrap_or(1),
            options: object
                .getattr("options")?
                .call_method0("items")?
                .try_iter()?
                .map(option)
                .collect::<PyResult<_>>()?,
            takes_views: object.getattr("views")?.extract()?,
            batch: object.getattr("batch")?.extract()?,
            has_played_illegally: AtomicBool::new(false),
        }))
    }

    fn kind(self: &Arc<Self>, caller: &Caller) -> BotKind {
        let (policy, caller) = (self.clone(), caller.clone());
        let kind = BotKind::prepared(self.name, "A Python function.", move |options, _| {
            let line = Arc::new(Line {
                options: policy.options.iter().map(|&(name, _)| (name, options.number(name))).collect(),
                policy: policy.clone(),
                caller: caller.clone(),
            });
            Ok(move || PolicyBot { line: line.clone(), observer: Observer::default() })
        });
        let option = |kind: BotKind, &(name, usual)| kind.option(BotOption::number(name, usual, -1e15..=1e15, ""));
        self.options.iter().fold(kind, option).with_version(self.version).needing_view().batched_by(self.batch)
    }
}

/// The policies that one call or one environment has been given.
pub struct Policies(Vec<Arc<Policy>>);

impl Policies {
    pub fn new(objects: &[Bound<PyAny>]) -> PyResult<Self> {
        objects.iter().map(Policy::new).collect::<PyResult<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The built-in bots, and these.
    pub fn registry(&self, caller: &Caller) -> Registry {
        self.0.iter().fold(Registry::builtin(), |registry, policy| registry.with(policy.kind(caller)))
    }

    /// A failure is bad input if an illegal action caused it.
    pub fn raised(&self, error: Error) -> PyErr {
        match error {
            Error::Failed(cause) if self.0.iter().any(|it| it.has_played_illegally.swap(false, Ordering::Relaxed)) => {
                bad_input(cause)
            }
            error => raised(error),
        }
    }
}

/// Answers each of the `lines` of the bot protocol that wants an answer, by calling `write` with it.
#[pyfunction]
pub fn serve(policy: Bound<PyAny>, lines: &Bound<PyAny>, write: &Bound<PyAny>) -> PyResult<()> {
    let policies = Policies::new(&[policy])?;
    let spec = policies.registry(&Listener::new().caller).spec(policies.0[0].name).map_err(bad_input)?;
    let mut server = BotServer::new(|rules, players| spec.prepare(&BotContext::new(rules, players)));
    for line in lines.try_iter()? {
        let line: String = line?.extract()?;
        let (answer, exception) = on_this_thread(|| server.answer(&line));
        if let Some(answer) = exception.map_or(answer.map_err(bad_input), Err)? {
            write.call1((answer,))?;
        }
    }
    Ok(())
}

/// The way to one policy's function, with one value of each option.
struct Line {
    policy: Arc<Policy>,
    options: Vec<(&'static str, f64)>,
    caller: Caller,
}

enum Question {
    Observations(Observations),
    Views(Vec<PyView>),
}

impl Line {
    /// An action for each turn. Without an answer the run is over, and no more games count.
    fn ask(self: &Arc<Self>, question: Question) -> Vec<i64> {
        let (sender, answer) = sync_channel(1);
        let line = self.clone();
        self.caller.post(move |py| {
            let turns = match question {
                Question::Observations(batch) => rows::of_many(py, batch)?.into_any(),
                Question::Views(views) => views.into_pyobject(py)?,
            };
            let actions = line.policy.object.bind(py).call_method1("_answer", (turns, &line.options))?;
            drop(sender.send(actions.extract::<PyReadonlyArray1<i64>>()?.as_array().to_vec()));
            Ok(())
        });
        answer.recv().inspect_err(|_| self.caller.cancel()).unwrap_or_default()
    }
}

struct PolicyBot {
    line: Arc<Line>,
    observer: Observer,
}

/// The turns are all of one policy, and there is one at least.
fn answers(turns: &mut [(&mut PolicyBot, &View, Dice)]) -> Vec<Result<Move, Fault>> {
    let line = turns[0].0.line.clone();
    let question = if line.policy.takes_views {
        Question::Views(turns.iter().map(|(_, view, dice)| PyView::of(view, Some(dice.seed()))).collect())
    } else {
        let rules = turns[0].1.rules();
        Question::Observations(Observations::of(
            rules,
            turns.iter_mut().map(|(bot, view, _)| (&mut bot.observer, *view)),
        ))
    };
    let actions = line.ask(question);
    let answer = |(place, (_, view, _)): (usize, &(&mut PolicyBot, &View, Dice))| {
        let action = *actions.get(place).ok_or_else(|| Fault::new("it gave no answer."))?;
        move_of(view.rules(), view.role(), action).filter(|&play| view.is_legal(play)).ok_or_else(|| {
            line.policy.has_played_illegally.store(true, Ordering::Relaxed);
            Fault::new(refusal(view.rules(), view.role(), action))
        })
    };
    turns.iter().enumerate().map(answer).collect()
}

impl Bot for PolicyBot {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        self.try_choose(view, dice).unwrap_or_else(|_| dice.pick(view.legal_moves()))
    }

    fn try_choose(&mut self, view: &View, dice: Dice) -> Result<Move, Fault> {
        answers(&mut [(self, view, dice)]).remove(0)
    }

    fn choose_many(decisions: &mut [Decision<Self>]) {
        let mut turns: Vec<_> = decisions.iter_mut().map(|it| (&mut *it.bot, &it.view, it.dice)).collect();
        for (answer, decision) in answers(&mut turns).into_iter().zip(decisions) {
            decision.answer = Some(answer);
        }
    }

    fn new_game(&mut self) {
        self.observer = Observer::default();
    }
}
