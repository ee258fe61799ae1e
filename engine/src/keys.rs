//! The table of rule keys. Parsing, messages, JSON, rules files and reports all come from it.

use std::ops::RangeInclusive;

use crate::rules::{Arrow, Order};
use crate::{Rules, RulesError, TURTLES, suggestion};

const MAX_POINTS: u16 = 100;

/// One key of a rules file, other than the deck and the tables of cards and stones.
///
/// ```
/// use shell_sprint_engine::{RuleKey, Rules};
///
/// let stones = RuleKey::named("stones").unwrap();
/// assert_eq!(stones.value(&Rules::sprint()), "8");
/// assert_eq!(stones.choices(), "1 to 24");
/// ```
#[derive(Debug)]
pub struct RuleKey {
    name: &'static str,
    meaning: &'static str,
    pub(crate) form: Form,
}

/// The values that a key takes, and where the rules keep it.
#[derive(Debug)]
pub(crate) enum Form {
    Number {
        range: RangeInclusive<u16>,
        get: fn(&Rules) -> u16,
        set: fn(&mut Rules, u16),
    },
    /// A value is a place in `words`.
    Word {
        words: &'static [&'static str],
        get: fn(&Rules) -> usize,
        set: fn(&mut Rules, usize),
    },
    Points,
}

/// The form of a field of the rules that is a number in a range.
macro_rules! number_in {
    ($field:ident, $range:expr) => {
        Form::Number { range: $range, get: |rules| rules.$field as _, set: |rules, number| rules.$field = number as _ }
    };
}

/// The form of a field of the rules that has a word for each of its values, in the order of their discriminants.
macro_rules! word_in {
    ($field:ident, $($word:literal => $value:expr),*) => {
        Form::Word {
            words: &[$($word),*],
            get: |rules| rules.$field as usize,
            set: |rules, place| rules.$field = [$($value),*][place],
        }
    };
}

impl RuleKey {
    /// Every key, in the order of a rules file. Later versions may add to its end.
    pub const ALL: &[Self] = &[
        Self { name: "stones", meaning: "fields between the start and the cabbage", form: number_in!(stones, 1..=24) },
        Self { name: "hand", meaning: "cards that each player holds", form: number_in!(hand, 1..=8) },
        Self {
            name: "finishers",
            meaning: "turtles on the cabbage that end the game",
            form: number_in!(finishers, 1..=5),
        },
        Self { name: "points", meaning: "points by place", form: Form::Points },
        Self {
            name: "cabbage_order",
            meaning: "who ranks first on the cabbage",
            form: word_in!(cabbage_order, "top" => Order::Top, "bottom" => Order::Bottom),
        },
        Self {
            name: "stone_order",
            meaning: "who ranks first on a stone",
            form: word_in!(stone_order, "top" => Order::Top, "bottom" => Order::Bottom),
        },
        Self {
            name: "arrow",
            meaning: "which last turtle an arrow may move",
            form: word_in!(arrow, "any" => Arrow::Any, "trailing" => Arrow::Trailing),
        },
        Self { name: "max_turns", meaning: "turns after which a game stalls", form: number_in!(max_turns, 1..=10_000) },
        Self {
            name: "roles",
            meaning: "whether all know each turtle's owner",
            form: word_in!(roles_are_open, "secret" => false, "open" => true),
        },
        Self {
            name: "cabbage",
            meaning: "whether a turtle there can be moved",
            form: word_in!(cabbage_is_locked, "open" => false, "locked" => true),
        },
    ];

    /// The key with exactly this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|key| key.name == name)
    }

    /// Its name in rules files, `--set` and JSON.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it decides, in a few words.
    pub fn meaning(&self) -> &'static str {
        self.meaning
    }

    /// The values that it takes, in a few words.
    pub fn choices(&self) -> String {
        match &self.form {
            Form::Number { range, .. } => format!("{} to {}", range.start(), range.end()),
            Form::Word { words, .. } => words.join(" or "),
            Form::Points => format!("1 to {TURTLES} numbers, each 0 to {MAX_POINTS}"),
        }
    }

    /// Its value in these rules, as `--set` takes it.
    pub fn value(&self, rules: &Rules) -> String {
        match &self.form {
            Form::Number { get, .. } => get(rules).to_string(),
            Form::Word { words, get, .. } => words[get(rules)].to_owned(),
            Form::Points => format!("{:?}", rules.scoring_places()).replace(' ', ""),
        }
    }

    pub(crate) fn set(&self, rules: &mut Rules, value: &str) -> Result<(), RulesError> {
        match &self.form {
            Form::Number { range, set, .. } => set(rules, number(self.name, value, range.clone())?),
            Form::Word { words, set, .. } => set(rules, word(self.name, value, words)?),
            Form::Points => rules.points = points(value)?,
        }
        Ok(())
    }
}

pub(crate) fn number(key: &str, value: &str, range: RangeInclusive<u16>) -> Result<u16, RulesError> {
    let scientific = value.replace(',', ".").parse::<f64>().ok().filter(|_| value.contains('e'));
    let digits = scientific.map_or_else(|| value.to_owned(), |number| number.to_string());
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((&digits, ""));
    let is_whole = fraction.bytes().all(|digit| digit == b'0');
    let problem = match whole.parse() {
        Ok(number) if number != 0 && fraction == "000" => format!("`{value}`, which could be {whole} or {whole}000"),
        Ok(number) if is_whole && range.contains(&number) => return Ok(number),
        _ if value.is_empty() => "empty".to_owned(),
        _ => format!("`{value}`"),
    };
    let (least, most) = range.into_inner();
    Err(RulesError(format!("`{key}` cannot be {problem}. Give a whole number from {least} to {most}.")))
}

fn points(value: &str) -> Result<[u8; TURTLES], RulesError> {
    let list = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(value).trim();
    let places: Vec<&str> = list.split_terminator(if list.contains(';') { ';' } else { ',' }).collect();
    if !(1..=TURTLES).contains(&places.len()) {
        return Err(RulesError(format!("`points` cannot be `{value}`. Give 1 to {TURTLES} numbers, such as [3,2,1].")));
    }
    let mut points = [0; TURTLES];
    for (place, text) in points.iter_mut().zip(places) {
        *place = number("points", text.trim(), 0..=MAX_POINTS)? as u8;
    }
    Ok(points)
}

pub(crate) fn word(key: &str, value: &str, words: &[&str]) -> Result<usize, RulesError> {
    let unknown = || RulesError(format!("`{key}` cannot be `{value}`. {}", suggestion(value, words)));
    words.iter().position(|word| *word == value).ok_or_else(unknown)
}
