//! What a card does to a tower, and what a stone does to a group that arrives on it.

use serde::Serialize;

/// What becomes of the turtles above the one that a card is played on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Riders {
    /// They go with it.
    #[default]
    Carry,
    /// They stay, and close the gap.
    Leave,
    /// They go one field back.
    Shed,
}

/// How a group joins the turtles on the field that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Land {
    /// On top of them.
    #[default]
    Top,
    /// Beneath them.
    Under,
    /// In their place: they go one field back. On the cabbage it is [`Self::Top`].
    Push,
}

impl Riders {
    pub(crate) const ALL: [Self; 3] = [Self::Carry, Self::Leave, Self::Shed];

    /// Its word in a rules file.
    pub const fn name(self) -> &'static str {
        ["carry", "leave", "shed"][self as usize]
    }
}

impl Land {
    pub(crate) const ALL: [Self; 3] = [Self::Top, Self::Under, Self::Push];

    /// Its word in a rules file.
    pub const fn name(self) -> &'static str {
        ["top", "under", "push"][self as usize]
    }
}

/// What a card does, whichever turtle it is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Effect {
    /// Fields forward, which are negative for a backward card.
    pub steps: i8,
    /// What becomes of the turtles above.
    pub riders: Riders,
    /// How the group lands, unless a stone decides.
    pub land: Land,
}

impl Effect {
    /// That of a standard card, which carries its riders and lands on top.
    #[inline]
    pub const fn standard(steps: i8) -> Self {
        Self { steps, riders: Riders::Carry, land: Land::Top }
    }

    /// The turtles on which a card with this effect is legal, whatever its target. It spares the fast paths from
    /// making a move of 0 steps to see whether the board changes.
    pub(crate) fn needs(self) -> Needs {
        let Self { steps, riders, land } = self;
        let drops_riders = riders == Riders::Shed || riders == Riders::Leave && land != Land::Under;
        Needs {
            forward: steps > 0,
            backward: steps < 0,
            ridden: steps == 0 && drops_riders,
            riding_on_a_stone: steps == 0 && land != Land::Top,
            riding_on_the_cabbage: steps == 0 && land == Land::Under,
        }
    }
}

/// A card is legal on a turtle that is in any of the states that are set here.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    /// It is not on the cabbage.
    pub forward: bool,
    /// It is not on the start.
    pub backward: bool,
    /// Another turtle is on top of it.
    pub ridden: bool,
    pub riding_on_a_stone: bool,
    pub riding_on_the_cabbage: bool,
}

/// What a stone does. The default is an ordinary stone, which does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Stone {
    /// A group that arrives here goes on by this many fields.
    pub steps: i8,
    /// How that group lands, in place of the card's way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub land: Option<Land>,
    /// Whether a group that would pass over it arrives here.
    pub stop: bool,
}

impl Stone {
    /// Whether it differs from an ordinary stone.
    pub fn has_effect(self) -> bool {
        self != Self::default()
    }
}
