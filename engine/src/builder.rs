//! From what people write to valid [`Rules`].

use unicode_normalization::UnicodeNormalization;

use crate::drafts::{Drafts, check_name, split_colour};
use crate::keys::number;
use crate::{Cards, RuleKey, Rules, RulesError, suggestion};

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
#[derive(Clone, Debug, Default)]
pub struct RulesBuilder {
    /// These have standard cards alone, and no tables.
    rules: Rules,
    drafts: Drafts,
}

impl From<Rules> for RulesBuilder {
    fn from(whole: Rules) -> Self {
        let mut rules = Rules { expansion: None, ..whole };
        whole.cards().filter(|card| card.definition().is_some()).for_each(|card| rules.deck.set(card, 0));
        Self { rules, drafts: Drafts::of(&whole) }
    }
}

impl RulesBuilder {
    /// A key or a card's name in our own spelling: `Deck.Color −` is `deck.colour-`, and `Max turns` is `max_turns`.
    pub fn spelling(key: &str) -> String {
        let part = |part: &str| {
            let part = part.trim_matches([' ', '"', '\'']);
            let words: Vec<&str> = part.split([' ', '-', '_']).filter(|word| !word.is_empty()).collect();
            let is_name = |word: &&str| {
                word.starts_with(char::is_alphabetic) && !word.contains(|it: char| it.is_ascii_punctuation())
            };
            let is_words = !part.ends_with('-') && words.iter().all(is_name);
            let part = if is_words { words.join("_") } else { part.replace([' ', '"', '\''], "") };
            let is_american = part.strip_prefix("color").is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
            if is_american { part.replacen("color", "colour", 1) } else { part }
        };
        plain(key).split('.').map(part).collect::<Vec<_>>().join(".")
    }

    /// Changes one key, such as `stones`, `deck.red++`, `card.dive.steps` or `stone.4.stop`. Both key and value may be
    /// in any [`Self::spelling`]. A custom card's table must have begun before the deck can name it.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), RulesError> {
        let key = &*Self::spelling(key);
        let value = &*plain(value);
        match key.splitn(3, '.').collect::<Vec<_>>()[..] {
            ["card", name, key] => self.drafts.set_card(name, key, value),
            ["stone", stone, key] => self.drafts.set_stone(stone, key, value),
            ["deck", _, ..] => self.set_copies(&key["deck.".len()..], value),
            _ => RuleKey::named(key).ok_or_else(|| self.unknown_key(key))?.set(&mut self.rules, value),
        }
    }

    /// Begins a table such as `card.dive` or `stone.4`, which then counts even if none of its keys is set.
    pub fn begin_table(&mut self, table: &str) -> Result<(), RulesError> {
        let table = &*Self::spelling(table);
        match table.split_once('.') {
            Some(("card", name)) => self.drafts.begin_card(name),
            Some(("stone", stone)) => self.drafts.begin_stone(stone).map(drop),
            _ => Err(self.unknown_key(table)),
        }
    }

    /// Whether a key belongs to a card's table. Such keys are set first, so that the deck can name the card.
    pub fn is_of_a_card(key: &str) -> bool {
        Self::spelling(key).starts_with("card.")
    }

    /// Checks a setting as far as that can be done without knowing which custom cards the rules define.
    pub fn check_alone(key: &str, value: &str) -> Result<(), RulesError> {
        let mut builder = Self::default();
        if let Some((_, name)) = Self::spelling(key).strip_prefix("deck.").map(split_colour)
            && check_name(name).is_ok()
        {
            builder.drafts.begin_card(name)?;
        }
        builder.set(key, value)
    }

    fn set_copies(&mut self, name: &str, value: &str) -> Result<(), RulesError> {
        if name.contains('—') {
            // Editors turn `--` into this dash, and people also type it for one minus.
            return Err(RulesError(format!("the long dash in `{name}` could be `-` or `--`. Write one of those.")));
        }
        let count = number(name, value, 0..=MAX_DECK as u16).map(|count| count as u8);
        match self.rules.cards_named(name) {
            Ok(cards) => count.map(|count| cards.into_iter().for_each(|card| self.rules.deck.set(card, count))),
            Err(_) => self.drafts.copies_of(name).and_then(|copies| count.map(|count| copies.fill(count))),
        }
    }

    /// Replaces the whole deck by these names and counts. A named colour overrides its family, wherever it stands.
    pub fn set_deck<S: AsRef<str>>(&mut self, counts: &[(S, S)]) -> Result<(), RulesError> {
        self.rules.deck = Cards::EMPTY;
        self.drafts.empty_the_deck();
        let is_family = |name: String| name.starts_with("colour") || self.defines(&name);
        let (general, named): (Vec<_>, Vec<_>) =
            counts.iter().partition(|(name, _)| is_family(Self::spelling(name.as_ref())));
        let mut in_order = general.into_iter().chain(named);
        in_order.try_for_each(|(name, count)| self.set(&format!("deck.{}", name.as_ref()), count.as_ref()))
    }

    /// Whether a custom card with this name, in our own spelling, has a table.
    pub fn defines(&self, name: &str) -> bool {
        self.drafts.defines(name)
    }

    /// The rules, unless a table is not valid or the deck has grown too large.
    pub fn finish(self) -> Result<Rules, RulesError> {
        let Self { mut rules, drafts } = self;
        drafts.add_to(&mut rules)?;
        match rules.deck.len() {
            ..=MAX_DECK => Ok(rules),
            cards => Err(RulesError(format!("the deck has {cards} cards, and the most is {MAX_DECK}. Take some out."))),
        }
    }

    fn unknown_key(&self, key: &str) -> RulesError {
        let remedy = match key.split_once('.') {
            _ if self.rules.cards_named(key).is_ok() || self.defines(split_colour(key).1) => {
                format!("Did you mean `deck.{key}`?")
            }
            Some(("card" | "stone", _)) => format!("Name one of its keys, as in `{key}.steps`."),
            Some(("cards", rest)) => format!("Did you mean `card.{rest}`?"),
            Some(("stones", rest)) => format!("Did you mean `stone.{rest}`?"),
            _ => suggestion(
                key,
                RuleKey::ALL.iter().map(RuleKey::name).chain(["deck.CARD", "card.NAME.KEY", "stone.N.KEY"]),
            ),
        };
        RulesError(format!("there is no rule `{key}`. {remedy}"))
    }
}

/// Text in lower case, without the quotes, odd spaces and typographic signs that editors and spreadsheets add.
fn plain(text: &str) -> String {
    // A letter with an accent may be typed as one character or as two.
    let text = text.to_lowercase();
    let letters = text.nfc().filter_map(|letter| match letter {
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
        let (cards, others): (Vec<_>, Vec<_>) = changes.iter().partition(|(key, _)| RulesBuilder::is_of_a_card(key));
        cards.into_iter().chain(others).try_for_each(|(key, value)| builder.set(key, value))?;
        builder.finish()
    }
}
