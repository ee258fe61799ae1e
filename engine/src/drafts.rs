//! The `[card.NAME]` and `[stone.N]` tables of rules that are being edited, and the checks that they must pass.

use std::collections::BTreeMap;

use unicode_normalization::char::is_combining_mark;

use crate::card::MAX_DEFINITIONS;
use crate::expansion::{CardDefinition, Expansion, MAX_FIELDS, StoneTables};
use crate::keys::{number, word};
use crate::names::unknown_card;
use crate::words::is_reserved;
use crate::{
    Board, Card, Colour, Effect, Land, Move, Riders, Rules, RulesError, Spot, Stone, TURTLES, Target, suggestion,
};

const MAX_NAME: usize = 16;
const MAX_STEPS: u16 = 3;
pub(crate) const CARD_KEYS: [&str; 4] = ["target", "steps", "riders", "land"];
pub(crate) const STONE_KEYS: [&str; 3] = ["steps", "land", "stop"];
/// The `land` of a stone that leaves it to the card.
pub(crate) const CARDS_OWN: &str = "card";

#[derive(Clone, Copy, Debug, Default)]
struct CardDraft {
    target: Option<Target>,
    steps: Option<i8>,
    riders: Riders,
    land: Land,
    /// The copies of each colour. A card that has no colour has its copies in all five.
    copies: [u8; TURTLES],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drafts {
    cards: BTreeMap<String, CardDraft>,
    stones: StoneTables,
}

impl Drafts {
    pub fn of(rules: &Rules) -> Self {
        let draft = |CardDefinition { name, card, effect, .. }: &CardDefinition| {
            let Effect { steps, riders, land } = *effect;
            let copies = Colour::ALL.map(|colour| rules.deck.count(card.in_colour(colour)));
            (name.clone(), CardDraft { target: Some(card.target()), steps: Some(steps), riders, land, copies })
        };
        let stones = rules.expansion.map(|expansion| expansion.stones).unwrap_or_default();
        Self { cards: rules.definitions().iter().map(draft).collect(), stones }
    }

    /// Begins the table of a card, unless it has begun.
    pub fn begin_card(&mut self, name: &str) -> Result<(), RulesError> {
        check_name(name)?;
        if self.cards.len() == MAX_DEFINITIONS && !self.cards.contains_key(name) {
            return Err(RulesError(format!(
                "`{name}` would be a ninth card of your own, and the most is {MAX_DEFINITIONS}. Take one out."
            )));
        }
        self.cards.entry(name.to_owned()).or_default();
        Ok(())
    }

    /// The table of a stone, which begins now unless it has.
    pub fn begin_stone(&mut self, stone: &str) -> Result<&mut Stone, RulesError> {
        let off_the_track = |_| {
            RulesError(format!("there is no stone `{stone}`. Stones are numbered from 1, as in [stone.4], up to 24."))
        };
        let field = number("stone", stone, 1..=MAX_FIELDS as u16 - 2).map_err(off_the_track)?;
        Ok(self.stones[usize::from(field)].get_or_insert_default())
    }

    pub fn set_card(&mut self, name: &str, key: &str, value: &str) -> Result<(), RulesError> {
        self.begin_card(name)?;
        let (draft, path) = (self.cards.entry(name.to_owned()).or_default(), &format!("card.{name}.{key}"));
        match key {
            "target" => {
                let value = &value.replace("color", "colour");
                draft.target = Some(choice(path, value, Target::OF_DEFINITIONS, Target::family)?);
            }
            "steps" => draft.steps = Some(steps(path, value)?),
            "riders" => draft.riders = choice(path, value, Riders::ALL, Riders::name)?,
            "land" => draft.land = choice(path, value, Land::ALL, Land::name)?,
            "count" | "copies" => {
                return Err(RulesError(format!(
                    "a card's copies belong in the deck, as `{name} = {value}` under [deck]."
                )));
            }
            _ => return Err(RulesError(format!("a card has no key `{key}`. {}", suggestion(key, CARD_KEYS)))),
        }
        Ok(())
    }

    pub fn set_stone(&mut self, stone: &str, key: &str, value: &str) -> Result<(), RulesError> {
        let (path, stone) = (&format!("stone.{stone}.{key}"), self.begin_stone(stone)?);
        match key {
            "steps" => stone.steps = steps(path, value)?,
            "land" => {
                let lands = [Some(Land::Top), Some(Land::Under), Some(Land::Push), None];
                stone.land = choice(path, value, lands, |land| land.map_or(CARDS_OWN, Land::name))?;
            }
            "stop" => stone.stop = word(path, value, &["false", "true"])? == 1,
            _ => return Err(RulesError(format!("a stone has no key `{key}`. {}", suggestion(key, STONE_KEYS)))),
        }
        Ok(())
    }

    /// Whether this is the name of a definition, and so may stand for five cards.
    pub fn defines(&self, name: &str) -> bool {
        self.cards.contains_key(name)
    }

    /// The counts that a name such as `dive` or `red_dive` stands for.
    pub fn copies_of(&mut self, name: &str) -> Result<&mut [u8], RulesError> {
        let (colour, family) = split_colour(name);
        if !self.cards.contains_key(family) {
            return Err(unknown_card(name, self.cards.keys().map(String::as_str)));
        }
        let draft = self.cards.get_mut(family).expect("it was just found");
        match (colour, draft.target) {
            (None, _) => Ok(&mut draft.copies),
            (Some(colour), None | Some(Target::Colour(_))) => Ok(&mut draft.copies[colour.index()..=colour.index()]),
            (Some(_), Some(target)) => Err(RulesError(format!(
                "there is no card `{name}`: the target of `{family}` is {}, so it has no colours. Write `{family}`.",
                target.name()
            ))),
        }
    }

    pub fn empty_the_deck(&mut self) {
        self.cards.values_mut().for_each(|draft| draft.copies = [0; TURTLES]);
    }

    /// Adds the tables to rules that have none, and the custom cards to their deck.
    pub fn add_to(&self, rules: &mut Rules) -> Result<(), RulesError> {
        if let Some(field) = self.stones.iter().rposition(Option::is_some).filter(|&it| it > rules.stones.into()) {
            return Err(RulesError(format!(
                "stone {field} lies off the track, which has {} stones. Choose an earlier one, or raise `stones`.",
                rules.stones
            )));
        }
        let mut definitions = Vec::new();
        for (name, draft) in &self.cards {
            let definition = draft.finish(name, definitions.len())?;
            definition.card.family().zip(draft.copies).for_each(|(card, copies)| rules.deck.set(card, copies));
            definitions.push(definition);
        }
        rules.expansion = Expansion { definitions, stones: self.stones }.interned();
        rules.definitions().iter().try_for_each(|definition| check_playable(rules, definition))
    }
}

impl CardDraft {
    fn finish(&self, name: &str, number: usize) -> Result<CardDefinition, RulesError> {
        let missing =
            |key, values| RulesError(format!("the card `{name}` is incomplete. Give `card.{name}.{key}`: {values}."));
        let target = self.target.ok_or_else(|| missing("target", "colour, rainbow, arrow or leader"))?;
        let steps = self.steps.ok_or_else(|| missing("steps", "a whole number from -3 to 3"))?;
        if !matches!(target, Target::Colour(_)) && self.copies.iter().any(|&copies| copies != self.copies[0]) {
            return Err(RulesError(format!(
                "the deck counts `{name}` by colour, but its target is {}. Give one count, as `deck.{name}`.",
                target.name()
            )));
        }
        let effect = Effect { steps, riders: self.riders, land: self.land };
        Ok(CardDefinition::new(name, Card::custom(number, target), effect))
    }
}

/// A card that can move no turtle of a full tower can move none on any board.
fn check_playable(rules: &Rules, CardDefinition { name, card, effect, .. }: &CardDefinition) -> Result<(), RulesError> {
    let tower = Board::new(std::array::from_fn(|height| Spot { field: 1, height: height as u8 }));
    if Colour::ALL.into_iter().any(|turtle| tower.allows(rules, Move { card: card.in_colour(turtle), turtle })) {
        return Ok(());
    }
    let cause = if *effect == Effect::standard(0) {
        "with 0 steps, carrying its riders and landing on top, it changes nothing"
    } else {
        "with 0 steps it changes nothing for the one turtle that `arrow = \"trailing\"` lets it move"
    };
    Err(RulesError(format!("the card `{name}` can never be played: {cause}. Change its `steps`, `riders` or `land`.")))
}

/// Checks that a custom card may have this name, which is in lower case.
pub fn check_name(name: &str) -> Result<(), RulesError> {
    let is_word =
        name.starts_with(char::is_alphabetic) && name.chars().all(|it| it.is_alphanumeric() || is_combining_mark(it));
    if !is_word || name.chars().count() > MAX_NAME {
        return Err(RulesError(format!(
            "a card cannot be named `{name}`. Give 1 to {MAX_NAME} letters or digits, and begin with a letter."
        )));
    }
    if is_reserved(name) {
        return Err(RulesError(format!(
            "a card cannot be named `{name}`, since decks and move sheets give that word a meaning. Choose another name."
        )));
    }
    Ok(())
}

/// The colour that a custom card's name begins with, if any, and the name of its definition.
pub fn split_colour(name: &str) -> (Option<Colour>, &str) {
    let coloured = name.split_once('_').and_then(|(colour, family)| Some((Some(colour.parse().ok()?), family)));
    coloured.unwrap_or((None, name))
}

fn choice<T: Copy, const N: usize>(
    key: &str,
    value: &str,
    choices: [T; N],
    name: impl Fn(T) -> &'static str,
) -> Result<T, RulesError> {
    Ok(choices[word(key, value, &choices.map(name))?])
}

fn steps(key: &str, value: &str) -> Result<i8, RulesError> {
    let (sign, size) = value.strip_prefix('-').map_or((1, value), |size| (-1, size.trim_start()));
    let size = number(key, size, 0..=MAX_STEPS).ok().filter(|_| sign > 0 || !size.starts_with('+'));
    let value = if value.is_empty() { "empty".into() } else { format!("`{value}`") };
    let refusal =
        || RulesError(format!("`{key}` cannot be {value}. Give a whole number from -{MAX_STEPS} to {MAX_STEPS}."));
    Ok(sign * size.ok_or_else(refusal)? as i8)
}
