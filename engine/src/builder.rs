//! From what people write to valid [`Rules`].

use crate::keys::number;
use crate::{Card, Cards, RuleKey, Rules, RulesError, suggestion};

const MAX_DECK: usize = 255;
/// Longer than any key or value. Messages quote no more than this.
const MAX_TEXT: usize = 80;

/// Rules that are being edited. The deck may be of any size until [`Self::finish`].
///
/// ```
/// use shell_sprint_engine::{Rules, RulesBuilder};
///
/// let mut builder = RulesBuilder::from(Rules::classic());
/// builder.set("stones", "10")?;
/// builder.set("deck.red++", "3")?;
/// let rules = builder.finish()?;
/// assert_eq!((rules.stones(), rules.deck().len()), (10, 54));
/// # Ok::<(), shell_sprint_engine::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct RulesBuilder(Rules);

impl From<Rules> for RulesBuilder {
    fn from(rules: Rules) -> Self {
        Self(rules)
    }
}

impl RulesBuilder {
    /// A key or a card's name in our own spelling: `Deck.Color −` is `deck.colour-`, and `Max turns` is `max_turns`.
    pub fn spelling(key: &str) -> String {
        let key = plain(key).replace("color", "colour");
        let words: Vec<&str> = key.split([' ', '-', '_']).filter(|word| !word.is_empty()).collect();
        let is_rule = !key.ends_with('-') && words.iter().all(|word| word.chars().all(char::is_alphabetic));
        if is_rule { words.join("_") } else { key.replace([' ', '"', '\''], "") }
    }

    /// Changes one key, such as `stones` or `deck.red++`. Both key and value may be in any [`Self::spelling`].
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), RulesError> {
        let key = &*Self::spelling(key);
        let value = &*plain(value);
        if let Some(rule) = RuleKey::named(key) {
            return rule.set(&mut self.0, value);
        }
        let name = key.strip_prefix("deck.").ok_or_else(|| unknown_key(key))?;
        if name.contains('—') {
            // Editors turn `--` into this dash, and people also type it for one minus.
            return Err(RulesError(format!("the long dash in `{name}` could be `-` or `--`. Write one of those.")));
        }
        let cards = Card::named(name)?;
        let count = number(name, value, 0..=MAX_DECK as u16)?;
        cards.into_iter().for_each(|card| self.0.deck.set(card, count as u8));
        Ok(())
    }

    /// Replaces the whole deck by these names and counts. A named colour overrides `colour`, wherever it stands.
    pub fn set_deck<S: AsRef<str>>(&mut self, counts: &[(S, S)]) -> Result<(), RulesError> {
        self.0.deck = Cards::EMPTY;
        let (general, named): (Vec<_>, Vec<_>) =
            counts.iter().partition(|(name, _)| Self::spelling(name.as_ref()).starts_with("colour"));
        let mut in_order = general.into_iter().chain(named);
        in_order.try_for_each(|(name, count)| self.set(&format!("deck.{}", name.as_ref()), count.as_ref()))
    }

    /// The rules, unless the deck has grown too large.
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
        suggestion(key, RuleKey::ALL.iter().map(RuleKey::name).chain(["deck.CARD"]))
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

impl Rules {
    /// These rules with some keys changed, as by `--set`.
    pub fn with(&self, changes: &[(&str, &str)]) -> Result<Self, RulesError> {
        let mut builder = RulesBuilder::from(*self);
        changes.iter().try_for_each(|(key, value)| builder.set(key, value))?;
        builder.finish()
    }
}
