//! What makes a run that run, and how two differ.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use shell_sprint_bots::Identity;
use shell_sprint_sim::Shard;

/// The field of a job that a resumed run may change.
const BUDGET: &str = "games";
const MOST_DIFFERENCES_NAMED: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub command: String,
    pub job: Value,
    pub seed: u64,
    pub bots: Vec<Identity>,
    pub shard: Shard,
    /// The words that repeat the whole run.
    pub command_line: Vec<String>,
}

/// One thing in which two plans differ.
pub struct Discrepancy {
    what: String,
    values: [String; 2],
}

impl Discrepancy {
    pub fn of<T: PartialEq + ToString>(what: &str, values: [T; 2]) -> Option<Self> {
        (values[0] != values[1]).then(|| Self { what: what.to_owned(), values: values.map(|value| value.to_string()) })
    }

    /// An indented line for each. `places` say where each of the two values stands, such as `in a`.
    pub fn list(differences: &[Self], [first, second]: [&str; 2]) -> String {
        let line = |Self { what, values: [one, other] }: &Self| format!("  {what}: {one} {first}, {other} {second}\n");
        let mut lines: String = differences.iter().take(MOST_DIFFERENCES_NAMED).map(line).collect();
        if differences.len() > MOST_DIFFERENCES_NAMED {
            lines += &format!("  and {} more\n", differences.len() - MOST_DIFFERENCES_NAMED);
        }
        lines
    }
}

impl Plan {
    pub fn budget(&self) -> &Value {
        &self.job[BUDGET]
    }

    /// Who plays every seat, if the job has such a bot.
    pub fn study_bot(&self) -> Option<&str> {
        self.job["bot"].as_str()
    }

    /// Leaves out the budget, the shard and the bots' versions.
    pub fn differences(&self, other: &Self) -> Vec<Discrepancy> {
        if let Some(command) = Discrepancy::of("the command", [&self.command, &other.command]) {
            return vec![command];
        }
        let mut differences = Vec::from_iter(Discrepancy::of("seed", [self.seed, other.seed]));
        compare("", [&self.job, &other.job], &mut differences);
        differences
    }

    /// The bots that are named alike in `others` but may play otherwise.
    pub fn changed_bots<'a>(&'a self, others: &'a [Identity]) -> impl Iterator<Item = (&'a Identity, Discrepancy)> {
        self.bots.iter().filter_map(|bot| {
            let other = others.iter().find(|other| other.name == bot.name && other.bot == bot.bot)?;
            let cause = match (bot.is_outside(), bot.has_files()) {
                (true, _) => " (its program or script was edited)",
                (_, true) => " (the file that it reads has changed)",
                _ => "",
            };
            let what = format!("the version of bot `{}`{cause}", bot.name);
            Some((bot, Discrepancy::of(&what, [&bot.version, &other.version])?))
        })
    }
}

fn compare(path: &str, values: [&Value; 2], differences: &mut Vec<Discrepancy>) {
    let within = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    match values {
        _ if path == BUDGET => {}
        [Value::Object(ours), Value::Object(theirs)] => {
            for key in ours.keys().chain(theirs.keys().filter(|key| !ours.contains_key(*key))) {
                compare(&within(key), values.map(|value| &value[key]), differences);
            }
        }
        [Value::Array(ours), Value::Array(theirs)] if ours.len() == theirs.len() && ours.iter().any(is_compound) => {
            for place in 0..ours.len() {
                compare(&within(&place.to_string()), values.map(|value| &value[place]), differences);
            }
        }
        [ours, theirs] if ours != theirs => {
            differences.push(Discrepancy { what: path.to_owned(), values: values.map(shown) });
        }
        _ => {}
    }
}

fn is_compound(value: &Value) -> bool {
    value.is_object() || value.is_array()
}

pub fn shown(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => format!("`{text}`"),
        Value::Array(items) if items.is_empty() => "none".into(),
        Value::Array(items) if items.iter().any(is_compound) => format!("a list of {}", items.len()),
        Value::Array(items) => items.iter().map(shown).collect::<Vec<_>>().join(" "),
        Value::Object(_) => "given".into(),
        _ => value.to_string(),
    }
}
