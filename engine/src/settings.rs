//! From what people write to valid [`Rules`]: every key is checked here, and nowhere else.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

use serde::{Deserialize, Deserializer};

use crate::{Arrow, Card, Cards, Order, Rules, TURTLES, suggestion};

const MAX_DECK: usize = 255;
/// Longer than any key or value. Messages quote no more than this.
const MAX_TEXT: usize = 80;

/// Why something is not a rule, card or colour, with the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesError(String);

impl RulesError {
    pub(crate) fn new(message: String) -> Self {
        Self(message)
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RulesError {}

/// Rules that are being edited. The deck may be of any size until [`Self::finish`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings(Rules);

impl From<Rules> for Settings {
    fn from(rules: Rules) -> Self {
        Self(rules)
    }
}

impl Settings {
    /// A key or a card's name in our own spelling: `Deck.Color −` is `deck.colour-`, and `Max turns` is `max_turns`.
    pub fn spelling(key: &str) -> String {
        let key = plain(key).replace("color", "colour");
        let words: Vec<&str> = key.split([' ', '-', '_']).filter(|word| !word.is_empty()).collect();
        let is_rule = !key.ends_with('-') && words.iter().all(|word| word.chars().all(char::is_alphabetic));
        if is_rule { words.join("_") } else { key.replace([' ', '"', '\''], "") }
    }

    /// Changes one key, such as `stones` or `deck.red++`. Both key and value may be in any [`Self::spelling`].
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), RulesError> {
        let rules = &mut self.0;
        let (key, value) = (&*Self::spelling(key), &*plain(value));
        let orders = [("top", Order::Top), ("bottom", Order::Bottom)];
        match key {
            "stones" => rules.stones = number(key, value, 1..=24)? as u8,
            "hand" => rules.hand = number(key, value, 1..=8)? as u8,
            "finishers" => rules.finishers = number(key, value, 1..=5)? as u8,
            "points" => rules.points = points(value)?,
            "cabbage_order" => rules.cabbage_order = word(key, value, orders)?,
            "stone_order" => rules.stone_order = word(key, value, orders)?,
            "arrow" => rules.arrow = word(key, value, [("any", Arrow::Any), ("trailing", Arrow::Trailing)])?,
            "max_turns" => rules.max_turns = number(key, value, 1..=10_000)?,
            _ => {
                let name = key.strip_prefix("deck.").ok_or_else(|| unknown_key(key))?;
                if name.contains('—') {
                    // Editors turn `--` into this dash, and people also type it for one minus.
                    return Err(RulesError(format!(
                        "the long dash in `{name}` could be `-` or `--`. Write one of those."
                    )));
                }
                let (cards, count) = (Card::named(name)?, number(name, value, 0..=MAX_DECK as u16)?);
                cards.into_iter().for_each(|card| rules.deck.set(card, count as u8));
            }
        }
        Ok(())
    }

    /// Replaces the whole deck by these names and counts. A named colour overrides `colour`, wherever it stands.
    pub fn set_deck<S: AsRef<str>>(&mut self, counts: &[(S, S)]) -> Result<(), RulesError> {
        self.0.deck = Cards::EMPTY;
        let (general, named): (Vec<_>, Vec<_>) =
            counts.iter().partition(|(name, _)| Self::spelling(name.as_ref()).starts_with("colour"));
        general
            .into_iter()
            .chain(named)
            .try_for_each(|(name, count)| self.set(&format!("deck.{}", name.as_ref()), count.as_ref()))
    }

    pub fn finish(self) -> Result<Rules, RulesError> {
        match self.0.deck.len() {
            ..=MAX_DECK => Ok(self.0),
            cards => Err(RulesError(format!("the deck has {cards} cards, and the most is {MAX_DECK}. Take some out."))),
        }
    }
}

fn unknown_key(key: &str) -> RulesError {
    let remedy = if Card::named(key).is_ok() {
        format!("Did you mean `deck.{key}`?")
    } else {
        suggestion(key, Rules::sprint().keys().map(|(key, _)| key).into_iter().chain(["deck.CARD"]))
    };
    RulesError(format!("there is no rule `{key}`. {remedy}"))
}

/// Text in lower case, without the quotes, odd spaces and typographic signs that editors and spreadsheets add.
fn plain(text: &str) -> String {
    let letters = text.chars().flat_map(char::to_lowercase).filter_map(|letter| match letter {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '−' | '\u{2010}'..='\u{2013}' => Some('-'),
        '‘' | '’' | '“' | '”' | '„' | '«' | '»' => Some('"'),
        '！'..='～' => char::from_u32(u32::from(letter) - u32::from('！') + u32::from('!')),
        _ => Some(letter),
    });
    let text = letters.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    let text = text.trim_matches([' ', '"', '\'']);
    text.char_indices().nth(MAX_TEXT).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn number(key: &str, value: &str, range: RangeInclusive<u16>) -> Result<u16, RulesError> {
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

fn word<T: Copy>(key: &str, value: &str, words: [(&str, T); 2]) -> Result<T, RulesError> {
    words.iter().find(|(word, _)| *word == value).map(|&(_, meaning)| meaning).ok_or_else(|| {
        RulesError(format!("`{key}` cannot be `{value}`. {}", suggestion(value, words.map(|(word, _)| word))))
    })
}

fn points(value: &str) -> Result<[u8; TURTLES], RulesError> {
    let list = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(value).trim();
    let places: Vec<&str> = list.split_terminator(if list.contains(';') { ';' } else { ',' }).collect();
    if !(1..=TURTLES).contains(&places.len()) {
        return Err(RulesError(format!("`points` cannot be `{value}`. Give 1 to {TURTLES} numbers, such as [3,2,1].")));
    }
    let mut points = [0; TURTLES];
    for (place, text) in points.iter_mut().zip(places) {
        *place = number("points", text.trim(), 0..=100)? as u8;
    }
    Ok(points)
}

/// Rules as logs and results hold them. Keys that are left out have their defaults, and unknown ones are ignored.
#[derive(Deserialize)]
struct Stored {
    stones: Option<f64>,
    hand: Option<f64>,
    finishers: Option<f64>,
    points: Option<Vec<f64>>,
    cabbage_order: Option<String>,
    stone_order: Option<String>,
    arrow: Option<String>,
    max_turns: Option<f64>,
    deck: Option<BTreeMap<String, f64>>,
}

impl Stored {
    fn check(self) -> Result<Rules, RulesError> {
        let text = |number: Option<f64>| number.map(|number| number.to_string());
        let mut settings = Settings::default();
        for (key, value) in [
            ("stones", text(self.stones)),
            ("hand", text(self.hand)),
            ("finishers", text(self.finishers)),
            ("points", self.points.map(|points| format!("{points:?}"))),
            ("cabbage_order", self.cabbage_order),
            ("stone_order", self.stone_order),
            ("arrow", self.arrow),
            ("max_turns", text(self.max_turns)),
        ] {
            value.map_or(Ok(()), |value| settings.set(key, &value))?;
        }
        if let Some(deck) = self.deck {
            settings.set_deck(&deck.into_iter().map(|(name, count)| (name, count.to_string())).collect::<Vec<_>>())?;
        }
        settings.finish()
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.check().map_err(serde::de::Error::custom)
    }
}
