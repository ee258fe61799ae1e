//! How much the deal counts, and how much better play does.

use super::definition::*;
use crate::design::stages::{lone_player, luck};
use crate::notation::percent;

pub const MEASURES: &[Definition] = &[
    Definition {
        name: "deal_decides",
        label: "the deal decides",
        quantity: Rate(NoLevel),
        needs: GamesNeeded::Stage(&luck::STAGE),
        read: Reading::Named,
        change: Some(|it| format!("The deal decides {} of the result", it.number)),
        finding: Some(FindingRule {
            kind: "luck",
            tail: Tail::Above,
            threshold: |standards| standards.deal_decides,
            threshold_text: |standards| format!("a deal that decides over {}", percent(standards.deal_decides)),
            text: |Wording { with_margin, .. }| {
                format!(
                    "The deal counts for a lot: seats, turtles and opening hands decide {with_margin} of the result."
                )
            },
            brief: ["much luck"; 2],
        }),
        meaning: Some(|_| "the share of the result that seats, turtles and opening hands decide".into()),
        goal: goal("luck", 0.01),
        chart: chart("How much of the result the deal decides"),
        why_not: with_equal_points,
        ..Definition::of(LuckAndSkill)
    },
    Definition {
        name: "skill_gain",
        label: "gain among {}",
        quantity: Points,
        needs: GamesNeeded::Stage(&luck::STAGE),
        read: Reading::EachSkill(|it| it.gain),
        change: Some(|it| format!("{} gains {} points", it.who, it.number)),
        meaning: Some(|_| "the points a game above par of one better player among weaker ones".into()),
        goal: goal("skill", 0.02),
        ..Definition::of(LuckAndSkill)
    },
    Definition {
        name: "child_wins",
        label: "a child wins",
        quantity: Rate(OneSeat),
        needs: GamesNeeded::Stage(&lone_player::CHILD),
        read: Reading::Optional(|it| Some(it.child.as_ref()?.win_rate)),
        meaning: Some(|it| {
            let among = it.child.as_ref().map_or("the bot", |child| &child.among);
            format!("how often one `child`, a model of a young player, wins with {among} in every other seat")
        }),
        goal: goal("child-wins", 0.005),
        ..Definition::of(LuckAndSkill)
    },
];
