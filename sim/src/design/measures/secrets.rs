//! What the roles are worth, and how well they can be read.

use shell_sprint_bots::BotKind;
use shell_sprint_engine::Rules;

use super::definition::*;
use crate::design::stages::guesses::{self, GUESS};
use crate::design::stages::lone_player;
use crate::design::stages::watching::GameCount;

pub const MEASURES: &[Definition] = &[
    Definition {
        name: "roles_worth",
        label: "knowing the roles gains",
        quantity: Points,
        needs: GamesNeeded::Stage(&lone_player::TOLD_THE_ROLES),
        read: Reading::Optional(|it| Some(it.told_the_roles.as_ref()?.gain)),
        why_not: with_open_roles,
        meaning: Some(|_| "the points a game that one player gains by being told every role".into()),
        change: Some(|it| format!("To know the roles is worth {} points", it.number)),
        goal: goal("roles-worth", 0.02),
        can_be_measured_by: |bot| bot.told_place.is_some(),
        ..Definition::of(Secrets)
    },
    Definition {
        name: "roles_read",
        label: "roles the bot reads by half time",
        quantity: Rate(BlindGuess),
        read: Reading::Counted(GameCount {
            stored_as: "roles_read_at_half_time",
            scale: |_, _| GUESS,
            count: |game| guesses::at_half_time(game.guesses, game.record.game().players()),
            ..GameCount::SHARE
        }),
        why_not: with_open_roles,
        meaning: Some(|_| "how often this bot's best guess at an opponent's turtle is right at half time".into()),
        change: Some(|it| format!("The bot reads {} of the roles by half time", it.number)),
        goal: goal("roles-read", 0.01),
        can_be_measured_by: |bot| !bot.all_declare(BotKind::is_table),
        ..Definition::of(Secrets)
    },
];

fn with_open_roles(rules: &Rules, _: usize) -> Option<&'static str> {
    rules.roles_are_open().then_some("the roles are open")
}
