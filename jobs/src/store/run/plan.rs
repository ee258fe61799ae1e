//! What makes a run that run, and how two differ.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use shell_sprint_bots::{Answers, BotSpec, Identity, Monitor};
use shell_sprint_sim::Shard;

/// The field of a job that a resumed run may change.
const BUDGET: &str = "games";
const MOST_DIFFERENCES_NAMED: usize = 6;

/// All that decides the digits of a run, as its checkpoint stores it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// The command's name.
    pub command: String,
    /// The job, with every default filled in.
    pub job: Value,
    /// The seed, whether it was given or drawn.
    pub seed: u64,
    /// The bots that may play, with their versions.
    pub bots: Vec<Identity>,
    /// The version of each outside bot without its interpreter, or nothing where its command names no script.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scripts: BTreeMap<String, Option<String>>,
    /// How each bot that is not built in answered a probe.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, Answers>,
    /// The part of the run that this folder holds.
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

    /// A [list](Self::list) that goes on with some changes of bots that are not harmless, and ends in the advice on
    /// those. It is `None` if nothing differs.
    pub fn list_with_bots<'a>(
        mut differences: Vec<Self>,
        changes: impl IntoIterator<Item = BotChange<'a>>,
        places: [&str; 2],
    ) -> Option<String> {
        let mut advice = "";
        for change in changes {
            if change.is_the_users {
                advice = "If the edit leaves the bot's play as it was, pass --same-bots.\n";
            }
            differences.push(change.difference);
        }
        (!differences.is_empty()).then(|| Self::list(&differences, places) + advice)
    }
}

impl Plan {
    pub(crate) fn budget(&self) -> &Value {
        &self.job[BUDGET]
    }

    /// Who plays every seat, if the job has such a bot.
    pub fn study_bot(&self) -> Option<&str> {
        self.job["bot"].as_str()
    }

    /// What differs between two plans, but for the budget, the shard and the bots' versions.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Discrepancy> {
        if let Some(command) = Discrepancy::of("the command", [&self.command, &other.command]) {
            return vec![command];
        }
        let mut differences = Vec::from_iter(Discrepancy::of("seed", [self.seed, other.seed]));
        compare("", [&self.job, &other.job], &mut differences);
        differences
    }

    /// The same plan with these bots.
    pub(crate) fn with_bots(self, specs: &[BotSpec]) -> Self {
        let outside = specs.iter().filter(|spec| spec.identity().is_outside());
        let scripts = outside.map(|spec| (spec.name().to_owned(), spec.script_version())).collect();
        Self { bots: specs.iter().map(BotSpec::identity).collect(), scripts, ..self }
    }

    /// The bots that are named alike in `other` but may play otherwise.
    pub(crate) fn changed_bots<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = BotChange<'a>> {
        self.bots.iter().filter_map(|bot| {
            let twin = other.bots.iter().find(|twin| twin.name == bot.name && twin.bot == bot.bot)?;
            let answers = self.answers.get(&bot.name).zip(other.answers.get(&bot.name));
            if answers.is_some_and(|(ours, theirs)| ours.differ_from(theirs)) {
                let what = format!("how bot `{}` plays (its code, or something that it reads, has changed)", bot.name);
                let difference = Discrepancy::of(&what, ["one way", "another"])?;
                return Some(BotChange {
                    bot,
                    difference,
                    is_upgrade: false,
                    is_interpreters: false,
                    is_the_users: true,
                });
            }
            let scripts = self.scripts.get(&bot.name).zip(other.scripts.get(&bot.name));
            let is_interpreters = scripts.is_some_and(|(ours, theirs)| ours == theirs);
            let versions = match scripts {
                Some((Some(ours), Some(theirs))) if bot.version == twin.version => [ours, theirs],
                _ => [&bot.version, &twin.version],
            };
            let files = [bot, twin].map(|it| it.version.split_once('+').map(|(_, files)| files));
            let is_upgrade = !bot.is_outside() && files[0] == files[1];
            let cause = match (bot.is_outside(), is_upgrade) {
                (true, _) => " (its program or script was edited)",
                (_, false) => " (the file that it reads has changed)",
                _ => "",
            };
            let difference = Discrepancy::of(&format!("the version of bot `{}`{cause}", bot.name), versions)?;
            Some(BotChange { bot, difference, is_upgrade, is_interpreters, is_the_users: bot.is_outside() })
        })
    }
}

/// A bot that has another version in another plan.
pub struct BotChange<'a> {
    pub bot: &'a Identity,
    pub difference: Discrepancy,
    /// Whether this program has another version of it, while the user's files are as they were.
    pub is_upgrade: bool,
    /// Whether only the interpreter that runs it has changed.
    is_interpreters: bool,
    /// Whether it is one that only the user can call harmless.
    is_the_users: bool,
}

impl BotChange<'_> {
    /// Whether the two are still one bot. `same_bots` is the user's word that their own bots are.
    pub fn is_harmless(&self, same_bots: bool) -> bool {
        self.is_interpreters || same_bots && self.is_the_users
    }

    /// Warns of a harmless change.
    pub fn warn(&self, monitor: &Monitor) {
        let name = &self.bot.name;
        monitor.notify(&match self.is_interpreters {
            true => {
                format!("warning: bot `{name}` has played under two builds of its interpreter. It counts as one bot.")
            }
            false => format!("warning: bot `{name}` has two versions. With --same-bots it counts as one bot."),
        });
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
