//! What the rules say of custom cards, stones and a locked cabbage, as pages that lanes look up.

use super::layout::{ALL_TURTLES, BIAS};
use crate::table::Page;
use crate::{Effect, Land, Policies, Riders};

/// The `land` of a stone that leaves it to the card.
pub(super) const CARDS_OWN: u8 = 3;

/// A byte for each field.
pub(super) type FieldPages = [Page; 2];

/// The first pages are looked up by a card's effect index, in which `NO_CARD` has an entry that moves nothing.
#[derive(Default)]
pub(super) struct ExpansionPages {
    pub steps: Page,
    pub riders: Page,
    pub land: Page,
    /// The number that a table's row has for the effect.
    pub numbers: Page,
    /// For each state of a turtle that [`Needs`](crate::effect::Needs) names: all turtles if it will do, and else none.
    pub needs: [Page; 5],

    /// The nearest `stop` stone or end of the track, behind a field and ahead of it.
    pub stops: [FieldPages; 2],
    /// The place at the bottom of the field that a stone sends a group on to, and how the group lands there.
    pub ends: FieldPages,
    pub stone_land: FieldPages,
    pub has_long_track: bool,
    pub is_locked: bool,
    /// Steps that no card or stone calls for are left out.
    pub has_zero_steps: bool,
    pub sheds: bool,
    pub pushes: bool,
}

impl ExpansionPages {
    pub fn new(Policies { rules, effects, .. }: &Policies) -> Self {
        let mut pages =
            Self { has_long_track: rules.cabbage() > 15, is_locked: rules.cabbage_is_locked, ..Self::default() };
        for (card, _) in rules.deck.kinds() {
            let (index, effect @ Effect { steps, riders, land }) = (card.effect_index(), rules.effect(card));
            (pages.steps[index], pages.riders[index], pages.land[index]) = (steps as u8, riders as u8, land as u8);
            pages.numbers[index] = effects.number(card) as u8;
            let it = effect.needs();
            let needs = [it.forward, it.backward, it.ridden, it.riding_on_a_stone, it.riding_on_the_cabbage];
            pages.needs.iter_mut().zip(needs).for_each(|(page, is)| page[index] = ALL_TURTLES * u8::from(is));
            pages.has_zero_steps |= steps == 0;
            pages.sheds |= riders == Riders::Shed;
            pages.pushes |= land == Land::Push;
        }
        for field in 0..=rules.cabbage() {
            let set = |pages: &mut FieldPages, byte| pages.as_flattened_mut()[usize::from(field)] = byte;
            let (stone, is_stop) = (rules.stone(field), |other: &u8| rules.stone(*other).stop);
            set(&mut pages.stops[0], (0..field).rfind(is_stop).unwrap_or(0));
            set(&mut pages.stops[1], (field + 1..rules.cabbage()).find(is_stop).unwrap_or(rules.cabbage()));
            set(&mut pages.ends, BIAS.wrapping_add(8 * rules.along(field, stone.steps)));
            set(&mut pages.stone_land, stone.land.map_or(CARDS_OWN, |land| land as u8));
            pages.pushes |= stone.land == Some(Land::Push);
        }
        pages
    }
}
