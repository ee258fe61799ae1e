//! What each card is worth, and whether it can be played.

use super::definition::Chance::*;
use super::definition::MeasureGroup::*;
use super::definition::Quantity::*;
use super::definition::*;
use crate::design::figures::verdict::Tail;
use crate::design::stages::card_values;
use crate::notation::percent;

pub const MEASURES: &[Definition] = &[
    Definition {
        name: "card_value",
        label: "{} value",
        quantity: Points,
        needs: GamesNeeded::Stage(&card_values::STAGE),
        read: Reading::EachCard(|it| it.value),
        change: Some(|it| format!("{} is worth {} points", it.who(), it.number())),
        finding: Some(FindingRule {
            kind: "card_value",
            tail: Tail::Either,
            threshold: |standards| standards.card_value,
            threshold_text: |_| {
                "a card that gains or loses a twentieth of the points between first place and last".into()
            },
            text: |it| {
                format!(
                    "{} is a {} card: being dealt it in place of a random one is worth {} points.",
                    it.who(),
                    it.up_or_down("strong", "weak"),
                    it.with_margin()
                )
            },
            brief: ["{} strong", "{} weak"],
        }),
        meaning: Some(|_| "the points gained by being dealt the card in place of a random one".into()),
        goal: goal("card-value", POINTS, 0.02),
        ..Definition::of(CardValues)
    },
    Definition {
        name: "card_unplayable",
        label: "{} unplayable",
        quantity: Rate(NoLevel),
        needs: GamesNeeded::Watched,
        read: Reading::EachCard(|it| it.unplayable),
        change: Some(|it| format!("{} is unplayable {} of the time", it.who(), it.number())),
        finding: Some(FindingRule {
            kind: "card",
            tail: Tail::Above,
            threshold: |standards| standards.unplayable,
            threshold_text: |standards| {
                format!("a card that is unplayable over {} of the time", percent(standards.unplayable))
            },
            text: |it| {
                format!(
                    "{} is often stuck in the hand: it cannot be played on {} of the turns on which it is held.",
                    it.who(),
                    it.with_margin()
                )
            },
            brief: ["{} stuck"; 2],
        }),
        goal: goal("card-unplayable", SHARE, 0.01),
        ..Definition::of(CardUse)
    },
];
