//! A valid set of rules.

use std::ops::RangeInclusive;

use crate::expansion::{CardDefinition, Expansion};
use crate::{Card, Cards, Effect, RulesError, Stone, TURTLES, Target};

/// Who ranks first in a tower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Order {
    /// The turtle on top.
    Top,
    /// The turtle at the bottom.
    Bottom,
}

/// Which turtles an arrow card may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arrow {
    /// Any turtle on the rearmost occupied field.
    Any,
    /// Only the one there that ranks last.
    Trailing,
}

/// Everything that a rules file decides. Make other rules than the presets through [`RulesBuilder`](crate::RulesBuilder).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) stones: u8,
    pub(crate) hand: u8,
    pub(crate) finishers: u8,
    pub(crate) points: [u8; TURTLES],
    pub(crate) cabbage_order: Order,
    pub(crate) stone_order: Order,
    pub(crate) arrow: Arrow,
    pub(crate) max_turns: u16,
    pub(crate) roles_are_open: bool,
    pub(crate) cabbage_is_locked: bool,
    pub(crate) deck: Cards,
    pub(crate) expansion: Option<&'static Expansion>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::sprint()
    }
}

impl Rules {
    /// The names that [`Self::preset`] knows.
    pub const PRESETS: [&str; 2] = ["sprint", "classic"];

    /// The default rules.
    pub fn sprint() -> Self {
        let mut deck = Cards::EMPTY;
        for card in Card::STANDARD {
            let copies = match (card.target(), card.standard_effect().map_or(0, |effect| effect.steps)) {
                (Target::Colour(_) | Target::Rainbow, 1) => 5,
                (Target::Colour(_) | Target::Rainbow, -1) | (Target::Arrow, 2) => 2,
                (Target::Colour(_), 2) => 1,
                (Target::Arrow, 1) => 3,
                _ => 0,
            };
            deck.set(card, copies);
        }
        Self {
            stones: 8,
            hand: 5,
            finishers: 2,
            points: [3, 2, 1, 0, 0],
            cabbage_order: Order::Top,
            stone_order: Order::Bottom,
            arrow: Arrow::Any,
            max_turns: 1000,
            roles_are_open: false,
            cabbage_is_locked: false,
            deck,
            expansion: None,
        }
    }

    /// The published game: the first turtle on the cabbage ends it, and the bottom one wins.
    pub fn classic() -> Self {
        Self { finishers: 1, cabbage_order: Order::Bottom, ..Self::sprint() }
    }

    /// The preset with this name.
    pub fn preset(name: &str) -> Option<Self> {
        Self::PRESETS.iter().position(|&preset| preset == name).map(|index| [Self::sprint, Self::classic][index]())
    }

    /// The fields between the start and the cabbage.
    #[inline]
    pub fn stones(&self) -> u8 {
        self.stones
    }

    /// The last field. The start is field 0.
    #[inline]
    pub fn cabbage(&self) -> u8 {
        self.stones + 1
    }

    /// The cards that each player holds.
    #[inline]
    pub fn hand(&self) -> usize {
        self.hand.into()
    }

    /// How many turtles on the cabbage end the game.
    #[inline]
    pub fn finishers(&self) -> usize {
        self.finishers.into()
    }

    /// The points for each place.
    #[inline]
    pub fn points(&self) -> [u8; TURTLES] {
        self.points
    }

    /// The turns after which a game stalls.
    #[inline]
    pub fn max_turns(&self) -> usize {
        self.max_turns.into()
    }

    /// Whether everybody knows who owns which turtle.
    #[inline]
    pub fn roles_are_open(&self) -> bool {
        self.roles_are_open
    }

    /// Whether no card can be played on a turtle that stands on the cabbage.
    #[inline]
    pub fn cabbage_is_locked(&self) -> bool {
        self.cabbage_is_locked
    }

    /// Every card of the game.
    #[inline]
    pub fn deck(&self) -> &Cards {
        &self.deck
    }

    /// The points a game of each player when all play equally well.
    pub fn par(&self, players: usize) -> f64 {
        self.points[..players].iter().map(|&points| f64::from(points)).sum::<f64>() / players as f64
    }

    /// The points of the worst place at a table of `players`, and of the best.
    pub fn points_range(&self, players: usize) -> RangeInclusive<u8> {
        let points = self.points[..players].iter().copied();
        points.clone().min().unwrap_or(0)..=points.max().unwrap_or(0)
    }

    /// The points between the best place at a table of `players` and the worst, or 1 if all score alike.
    pub fn stakes(&self, players: usize) -> u8 {
        let (least, most) = self.points_range(players).into_inner();
        (most - least).max(1)
    }

    /// Checks that a table of `players` can play by these rules.
    pub fn seat(&self, players: usize) -> Result<(), RulesError> {
        if !(2..=TURTLES).contains(&players) {
            return Err(RulesError(format!("a table seats 2 to {TURTLES} players, not {players}.")));
        }
        let cards = self.deck.len();
        let needed = self.hand() * players;
        if cards < needed {
            return Err(RulesError(format!(
                "the deck has {cards} card{}, but {players} hands of {} need {needed}. Add cards, or lower `hand` or \
                 the number of players. A [deck] in a rules file is the whole deck, not a change to it.",
                if cards == 1 { "" } else { "s" },
                self.hand
            )));
        }
        Ok(())
    }

    pub(crate) fn scoring_places(&self) -> &[u8] {
        &self.points[..=self.points.iter().rposition(|&points| points > 0).unwrap_or(0)]
    }
}

/// What the rules say of any card or stone.
impl Rules {
    /// The custom cards, whether or not the deck has any copies.
    #[inline]
    pub fn definitions(&self) -> &'static [CardDefinition] {
        self.expansion.map_or(&[], |expansion| &expansion.definitions)
    }

    /// Every kind of card that the deck could hold, in the order that they sort in.
    pub fn cards(&self) -> impl Iterator<Item = Card> + Clone + use<> {
        Card::STANDARD.into_iter().chain(self.definitions().iter().flat_map(|definition| definition.card.family()))
    }

    /// Whether the deck holds this card in any colour.
    pub fn deals_family_of(&self, card: Card) -> bool {
        card.family().any(|card| self.deck.count(card) > 0)
    }

    /// What one of these rules' cards does.
    #[inline(always)]
    pub fn effect(&self, card: Card) -> Effect {
        card.standard_effect().unwrap_or_else(|| self.definitions()[card.definition().unwrap_or(0)].effect)
    }

    /// What a field does. The start, the cabbage and ordinary stones do nothing.
    #[inline(always)]
    pub fn stone(&self, field: u8) -> Stone {
        self.expansion.and_then(|expansion| *expansion.stones.get(usize::from(field))?).unwrap_or_default()
    }

    /// Each `[stone.N]` of the rules, from the start on, even if it changes nothing.
    pub fn stone_tables(&self) -> impl Iterator<Item = (u8, Stone)> + Clone + use<> {
        let tables = self.expansion.map_or(&[][..], |expansion| &expansion.stones);
        (0..).zip(tables).filter_map(|(field, stone)| Some((field, (*stone)?)))
    }

    /// The stones that have an effect, from the start on.
    pub fn special_stones(&self) -> impl Iterator<Item = (u8, Stone)> + Clone + use<> {
        self.stone_tables().filter(|(_, stone)| stone.has_effect())
    }

    /// Whether the rules define no card and no stone, and leave the cabbage open. Fast paths need less for those.
    #[inline(always)]
    pub fn has_standard_movement(&self) -> bool {
        self.expansion.is_none() && !self.cabbage_is_locked
    }

    /// The same game, without the tables that play no part in it. The cards of the deck keep their meaning.
    #[must_use]
    pub fn without_idle_tables(&self) -> Self {
        let Some(Expansion { definitions, stones }) = self.expansion else { return *self };
        let is_dealt = self.deck.kinds().any(|(card, _)| card.definition().is_some());
        let definitions = if is_dealt { definitions.clone() } else { Vec::new() };
        let stones = stones.map(|stone| stone.filter(|stone| stone.has_effect()));
        Self { expansion: Expansion { definitions, stones }.interned(), ..*self }
    }
}
