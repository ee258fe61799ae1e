//! The sparse inputs for a designer's own cards and stones.

use arrayvec::ArrayVec;
use shell_sprint_engine::{Card, Colour, MAX_HAND, Rules, TURTLES};

use super::afterstates::Afterstates;
use super::layout::{HELD_ROWS, STONE_ROWS, TURTLE_BLOCKS};

/// The rows of [`CUSTOM_ROWS`](super::layout::CUSTOM_ROWS) that are on for one afterstate.
pub type CustomRows = ArrayVec<u16, { TURTLES + MAX_HAND }>;

pub struct CustomInputs {
    has_stones: bool,
}

impl CustomInputs {
    /// Gives `None` for rules that have no use for them.
    pub fn of(rules: &Rules) -> Option<Self> {
        let has_stones = rules.special_stones().next().is_some();
        (has_stones || rules.deck().kinds().any(|(card, _)| card.definition().is_some())).then_some(Self { has_stones })
    }

    /// The rows once the owner of `own` has `played` a card of the hand, which led to the afterstate in this `lane`.
    #[inline(never)]
    pub fn rows<const LANES: usize>(
        &self,
        afterstates: &Afterstates<LANES>,
        lane: usize,
        own: Colour,
        hand: &[Card],
        played: Card,
    ) -> CustomRows {
        let (sparse, fields) = (afterstates.sparse(lane), afterstates.fields(lane));
        let mut rows = CustomRows::new();
        if self.has_stones {
            for (field, field_row) in fields.into_iter().zip(sparse.field_rows) {
                // A field row ends in whether the turtle rides, and whether it is the player's.
                rows.push((STONE_ROWS.start + 4 * usize::from(field) + usize::from(field_row % 4)) as u16);
            }
        }
        let mut played = Some(played);
        for &card in hand.iter().filter(|&card| played.take_if(|played| played == card).is_none()) {
            let block = usize::from(sparse.blocks[card.colour().unwrap_or(own).index()]);
            rows.extend(card.definition().map(|it| (HELD_ROWS.start + it * TURTLE_BLOCKS + block) as u16));
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_on_for_each_custom_card_that_stays_in_the_hand_and_each_turtle_among_stones() {
        let cards = [("card.dive.target", "rainbow"), ("card.dive.steps", "1"), ("deck.dive", "4")];
        let rules = Rules::sprint().with(&cards).unwrap();
        let [dive, plain] = ["dive", "red+"].map(|name| rules.card(name).unwrap());
        let afterstates = Afterstates::<1>::BLANK;
        let count = |rules: &Rules, played| {
            CustomInputs::of(rules).unwrap().rows(&afterstates, 0, Colour::Red, &[dive, plain, dive], played).len()
        };
        assert_eq!([dive, plain].map(|played| count(&rules, played)), [1, 2]);
        assert_eq!(count(&rules.with(&[("stone.3.steps", "1")]).unwrap(), dive), TURTLES + 1);
        assert!(CustomInputs::of(&Rules::sprint()).is_none());
    }
}
