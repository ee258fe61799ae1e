//! Kinds of card, and moves.

use std::fmt;

use crate::{Colour, Effect, TURTLES, tabulate};

/// How far a standard card can move a turtle, in the order that cards sort in.
pub(crate) const STEPS: [i8; 5] = [3, 2, 1, -1, -2];
pub(crate) const SIGNS: [&str; 5] = ["+++", "++", "+", "-", "--"];
pub(crate) const RAINBOW: usize = TURTLES;
pub(crate) const ARROW: usize = TURTLES + 1;
pub(crate) const LEADER: usize = TURTLES + 2;
/// No standard card has the last target.
const STANDARD_KINDS: usize = LEADER * STEPS.len();
const TARGETS: usize = LEADER + 1;
/// The most cards that a rules file may define.
pub const MAX_DEFINITIONS: usize = 8;

/// Which turtles a card can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The turtle of this colour alone.
    Colour(Colour),
    /// Any turtle.
    Rainbow,
    /// A last turtle.
    Arrow,
    /// A turtle on the foremost occupied field.
    Leader,
}

impl Target {
    const ALL: [Self; TARGETS] = tabulate!(|index| match index {
        RAINBOW => Self::Rainbow,
        ARROW => Self::Arrow,
        LEADER => Self::Leader,
        colour => Self::Colour(Colour::ALL[colour]),
    });

    /// Such as `red` or `rainbow`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Colour(colour) => colour.name(),
            Self::Rainbow => "rainbow",
            Self::Arrow => "arrow",
            Self::Leader => "leader",
        }
    }

    /// Its [name](Self::name), or `colour` for any of the five.
    pub const fn family(self) -> &'static str {
        if let Self::Colour(_) = self { "colour" } else { self.name() }
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Colour(colour) => colour.index(),
            Self::Rainbow => RAINBOW,
            Self::Arrow => ARROW,
            Self::Leader => LEADER,
        }
    }
}

/// A kind of card. The rules give its [name](crate::Rules::name_of) and its [effect](crate::Rules::effect).
///
/// The *standard* cards come first, by target and then from `+++` to `--`. The *custom* cards, which a rules file
/// defines, follow in the order of their names. So a custom card means nothing under other rules than its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(crate) u8);

impl Card {
    /// The number of values that [`Self::index`] can have.
    pub const KINDS: usize = STANDARD_KINDS + MAX_DEFINITIONS * TARGETS;

    /// Fills the unused places of a hand, and sorts after every card.
    pub(crate) const NONE: Self = Self(0x7f);

    /// The cards that any rules have, in the order that they sort in.
    pub const STANDARD: [Self; STANDARD_KINDS] = tabulate!(|index| Self(index as u8));

    /// Every index, for tables. Under one set of rules, only [some](crate::Rules::cards) are cards.
    pub const ALL: [Self; Self::KINDS] = tabulate!(|index| Self(index as u8));

    /// The standard card that moves `target` by `steps`, if there is one.
    pub fn standard(target: Target, steps: i8) -> Option<Self> {
        let sign = STEPS.iter().position(|&known| known == steps)?;
        Self::STANDARD.get(target.index() * STEPS.len() + sign).copied()
    }

    /// The card that the definition with this number has for a target.
    #[inline]
    pub const fn custom(definition: usize, target: Target) -> Self {
        Self::ALL[STANDARD_KINDS + definition * TARGETS + target.index()]
    }

    /// A small number to look things up by.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The card with this index, or else the last. Unlike a lookup in [`Self::ALL`], a vector can work it out.
    #[doc(hidden)]
    #[inline(always)]
    pub fn nearest_to(index: u8) -> Self {
        Self(index.min(Self::KINDS as u8 - 1))
    }

    /// For a custom card, the place of its definition among [those of the rules](crate::Rules::definitions).
    #[inline]
    pub const fn definition(self) -> Option<usize> {
        if self.index() < STANDARD_KINDS { None } else { Some((self.index() - STANDARD_KINDS) / TARGETS) }
    }

    /// Which turtles it can move.
    #[inline]
    pub const fn target(self) -> Target {
        Target::ALL[match self.definition() {
            None => self.index() / STEPS.len(),
            Some(_) => (self.index() - STANDARD_KINDS) % TARGETS,
        }]
    }

    /// The colour that it moves, if it moves just one.
    #[inline]
    pub const fn colour(self) -> Option<Colour> {
        if let Target::Colour(colour) = self.target() { Some(colour) } else { None }
    }

    /// The same card in another colour. One that has no colour stays as it is.
    #[inline]
    #[must_use]
    pub const fn in_colour(self, colour: Colour) -> Self {
        match (self.colour(), self.definition()) {
            (None, _) => self,
            (Some(_), None) => Self::ALL[colour.index() * STEPS.len() + self.index() % STEPS.len()],
            (Some(_), Some(definition)) => Self::custom(definition, Target::Colour(colour)),
        }
    }

    /// The five colours of a coloured card, or else the card alone.
    pub fn family(self) -> impl Iterator<Item = Self> + Clone {
        let size = if self.colour().is_some() { TURTLES } else { 1 };
        Colour::ALL.into_iter().take(size).map(move |colour| self.in_colour(colour))
    }

    /// What a standard card does. Only the rules know that of a custom card.
    #[inline]
    pub const fn standard_effect(self) -> Option<Effect> {
        const BY_CARD: [i8; STANDARD_KINDS] = tabulate!(|index| STEPS[index % STEPS.len()]);
        if self.index() < STANDARD_KINDS { Some(Effect::standard(BY_CARD[self.index()])) } else { None }
    }

    /// The place of a standard card's sign among the five, or five more than a custom card's definition.
    #[inline]
    pub(crate) const fn effect_index(self) -> usize {
        match self.definition() {
            None => self.index() % STEPS.len(),
            Some(definition) => STEPS.len() + definition,
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.definition() {
            None => write!(f, "{}{}", self.target().name(), SIGNS[self.effect_index()]),
            Some(definition) => write!(f, "{}#{definition}", self.target().name()),
        }
    }
}

/// A card, and the turtle that it is played on. [`Rules::named`](crate::Rules::named) puts it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The card that is played.
    pub card: Card,
    /// The turtle that it moves.
    pub turtle: Colour,
}
