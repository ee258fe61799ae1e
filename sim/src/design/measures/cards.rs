//! What each card is worth, and whether it can be played.

use super::definition::*;
use crate::design::stages::card_values;
use crate::notation::percent;

pub const MEASURES: &[Definition] = &[
    Definition {
        name: "card_value",
        label: "{} value",
        quantity: Points,
        needs: GamesNeeded::Stage(&card_values::STAGE),
        read: Reading::EachCard(|it| it.value),
        change: Some(|it| format!("{} is worth {} points", it.who, it.number)),
        finding: Some(FindingRule {
            kind: "card_value",
            tail: Tail::Either,
            threshold: |standards| standards.card_value,
            threshold_text: |_| {
                "a card that gains or loses a twentieth of the points between first place and last".into()
            },
            text: |it @ Wording { who, with_margin, .. }| {
                let strong = it.up_or_down("strong", "weak");
                format!(
                    "{who} is a {strong} card: being dealt it in place of a random one is worth {with_margin} points."
                )
            },
            brief: ["{} strong", "{} weak"],
        }),
        meaning: Some(|_| "the points gained by being dealt the card in place of a random one".into()),
        goal: goal("card-value", 0.02),
        ..Definition::of(CardValues)
    },
    Definition {
        name: "card_unplayable",
        label: "{} unplayable",
        quantity: Rate(NoLevel),
        needs: GamesNeeded::Watched,
        read: Reading::EachCard(|it| it.unplayable),
        change: Some(|it| format!("{} is unplayable {} of the time", it.who, it.number)),
        finding: Some(FindingRule {
            kind: "card",
            tail: Tail::Above,
            threshold: |standards| standards.unplayable,
            threshold_text: |standards| {
                format!("a card that is unplayable over {} of the time", percent(standards.unplayable))
            },
            text: |Wording { who, with_margin, .. }| {
                format!(
                    "{who} is often stuck in the hand: it cannot be played on {with_margin} of the turns on which it is held."
                )
            },
            brief: ["{} stuck"; 2],
        }),
        goal: goal("card-unplayable", 0.01),
        ..Definition::of(CardUse)
    },
];
