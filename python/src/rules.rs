//! The keywords `rules`, `deck` and `set`.

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyString, PyTuple};
use serde::Serialize;
use shell_sprint::input::RulesSource;
use shell_sprint::{Monitor, Rules};
use shell_sprint_engine::TURTLES;

use crate::errors::{bad_input, raised, whole};

pub type Keyword<'py> = Option<Bound<'py, PyAny>>;

/// A value as `--set` takes it.
fn text(value: &Bound<PyAny>) -> PyResult<String> {
    if !value.is_instance_of::<PyList>() && !value.is_instance_of::<PyTuple>() {
        return Ok(value.str()?.to_string());
    }
    let items: Vec<String> = value.try_iter()?.map(|item| text(&item?)).collect::<PyResult<_>>()?;
    Ok(format!("[{}]", items.join(",")))
}

fn settings(set: &Bound<PyAny>) -> PyResult<Vec<String>> {
    if let Ok(changes) = set.cast::<PyMapping>() {
        let setting = |item: Bound<PyAny>| Ok(format!("{}={}", item.get_item(0)?, text(&item.get_item(1)?)?));
        return changes.items()?.iter().map(setting).collect();
    }
    if set.is_instance_of::<PyString>() { Ok(vec![set.extract()?]) } else { set.extract() }
}

fn source(rules: Keyword, deck: Option<PathBuf>, set: Keyword) -> PyResult<RulesSource> {
    let mut source = RulesSource::default();
    match rules {
        Some(rules) if rules.cast::<PyMapping>().is_ok() => {
            let json: String = rules.py().import("json")?.call_method1("dumps", (rules,))?.extract()?;
            let rules: Rules = serde_json::from_str(&json).map_err(|error| bad_input(format!("rules: {error}")))?;
            let mut changes = rules.changes_from(&Rules::sprint());
            changes.retain(|(key, _)| deck.is_none() || !key.starts_with("deck."));
            source.set.extend(changes.iter().map(|(key, value)| format!("{key}={value}")));
        }
        Some(path) => source.rules = Some(path.extract()?),
        None => {}
    }
    source.deck = deck;
    source.set.extend(set.as_ref().map(settings).transpose()?.unwrap_or_default());
    Ok(source)
}

/// The rules, and a table size that they can seat.
pub fn load(players: i64, rules: Keyword, deck: Option<PathBuf>, set: Keyword) -> PyResult<(Rules, usize)> {
    let players = whole("players", players, 2, TURTLES)?;
    let rules = source(rules, deck, set)?.load(&Monitor::new()).map_err(raised)?;
    rules.seat(players).map_err(bad_input)?;
    Ok((rules, players))
}

/// Rules or the like, as results hold them.
pub fn as_python<'py>(py: Python<'py>, data: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (serde_json::json!(data).to_string(),))
}

/// A job's arguments for these keywords.
#[pyfunction]
pub fn rule_arguments(rules: Keyword, deck: Option<PathBuf>, set: Keyword) -> PyResult<Vec<(&'static str, OsString)>> {
    let RulesSource { rules, deck, set } = source(rules, deck, set)?;
    let files = [("rules", rules), ("deck", deck)].into_iter().filter_map(|(name, path)| Some((name, path?.into())));
    Ok(files.chain(set.into_iter().map(|setting| ("set", setting.into()))).collect())
}
